import json
import os
import re
from urllib.parse import quote

import pytest

from plyground import Connection, Source, load_game
from plyground.address import Local
from plyground.protocol import (
    Analysis,
    Annotate,
    Create,
    Games,
    Import,
    Join,
    Move,
    Resign,
    Verdict,
)
from tests.harness import ServerProcess, next_event, plyground
from tests.server.web.visitors import MARKUP, Visitor, member, play, start


def admit(site, first, second, **more):
    """Import a game of tic-tac-toe that `first` won."""
    record = {
        "game": "tictactoe",
        "version": 1,
        "players": [{"name": first}, {"name": second}],
        "moves": [{"seat": 0, "move": "b2"}],
        "result": {"scores": [1, 0], "reason": "recorded"},
    }
    with Connection(Local(site.db)) as operator:
        [admitted] = operator.call(Import(json.dumps([[record | more, 0]]).encode())).records
    assert admitted.match, admitted.reason
    return admitted.match


def test_each_filter_narrows_the_history_as_a_page_and_as_json(site, stranger):
    ada, bob, cat = (member(site, name) for name in ("ada", "bob", "cat"))
    old = admit(site, "ada", "dan", ended=1e9)
    won, lost, rated = play(ada, bob), play(cat, ada, "othello"), play(ada, cat, rated=True)
    for query, expected in {
        "": [rated, lost, won, old],
        "game=&result=&utm_source=chat": [rated, lost, won, old],
        "game=othello": [lost],
        "opponent=CAT": [rated, lost],
        "result=loss": [lost],
        "ending=recorded": [old],
        "rated=true": [rated],
        "imported=false&rated=false": [lost, won],
        "since=2002": [rated, lost, won],
        "until=Sep+2001": [old],
        "result=draw": [],
    }.items():
        path = f"/history?player=ada&{query}"
        assert stranger.page(path).matches == expected, query
        assert [each["match"] for each in stranger.json(path)["matches"]] == expected, query
    assert "3 wins, 0 draws, 1 loss" in stranger.page("/history?player=ada").text


def test_older_pages_keep_the_search_and_miss_nothing(site, stranger):
    matches = [admit(site, "pat & co", "pam", ended=-1e6 + 1e6 * n) for n in range(5)]
    seen, more = [], ["/history?player=pat+%26+co&limit=2"]
    while more:
        page = stranger.page(more[0])
        seen += page.matches
        more = [each["href"] for each in page.all("a") if each.get("rel") == "next"]
    assert seen == matches[::-1]


def test_a_slip_in_the_search_keeps_what_was_typed(stranger):
    page = stranger.page("/history?player=ada&since=whenever", 400)
    assert "A date is such as" in page.text
    assert {"ada", "whenever"} <= {each["value"] for each in page.all("input")}


def test_a_player_has_a_record_a_plot_and_a_place_on_the_ladder(site, stranger):
    eve, fay = member(site, "Eve"), member(site, "fay")
    for pair in [(eve, fay), (eve, fay), (fay, eve)]:
        play(*pair, "checkers", rated=True)
    player = stranger.json("/players/eve")
    [game] = player["games"]
    assert (player["name"], game["score"]["wins"], game["score"]["losses"]) == ("Eve", 2, 1)
    page = stranger.page("/players/eve")
    [line] = page.all("polyline")
    start, first, second, third = (float(each.split(",")[1]) for each in line["points"].split())
    assert 100 >= start > first > second >= 0
    assert third > second
    ladder = stranger.json("/ratings/checkers")["ratings"]
    assert {each["name"]: each["rating"] for each in ladder}["Eve"] == game["rating"]
    for path in ("/players/eve", "/ratings", "/ratings/checkers"):
        assert f"{game['rating']:.0f}?" in stranger.page(path).text


def test_a_solo_game_has_a_score_table_for_each_set_of_options(site, stranger):
    sol = member(site, "sol")
    match = sol.call(Create("minesweeper", options={"level": "expert"})).match
    while not (state := next_event(sol)).result:
        sol.call(Move(match, state.seq, state.legal[0]))
    assert stranger.page("/ratings/minesweeper?level=expert").matches == [match]
    assert stranger.page("/ratings/minesweeper").matches == []


@pytest.mark.parametrize("name", [MARKUP, "a/b?c#d%2F e", "..", "Zoë 象"])
def test_any_name_stays_text_and_its_link_leads_to_its_page(site, stranger, name):
    play(member(site, name), member(site, "gus"), "othello", rated=True)
    history = f"/history?player={quote(name, safe='')}"
    link = next(each for each in stranger.page(history).links if each.startswith("/players"))
    for path in (history, link, "/ratings/othello"):
        page = Visitor(site.pages, name).page(path)
        assert name in page.text
        assert all("src" in each for each in page.all("script"))
        assert not any(page.all("b"))


def test_markup_in_an_imported_file_or_in_an_address_stays_text(site, stranger):
    match = admit(site, f"{MARKUP}!", "hal", tags={MARKUP: MARKUP})
    quoted = quote(MARKUP, safe="")
    for path in (
        "/history?player=hal",
        f"/players/{quoted}!",
        f"/players/{quoted}x",
        f"/match/{quoted}",
        f"/history?game={quoted}&since={quoted}&{quoted}=1",
    ):
        body = stranger.ask(path).body.decode()
        assert "&lt;script&gt;" in body
        assert "<script>" not in body
    assert stranger.json(f"/match/{match}")["origin"]["tags"] == {MARKUP: MARKUP}
    for path in (f"/api/match/{match}", f"/match/{match}/download"):
        assert "html" not in stranger.ask(path).getheader("Content-Type")


def test_a_match_is_downloaded_in_its_games_format_or_as_json_lines(site, stranger):
    ida = member(site, "ida")
    match = play(ida, member(site, "jon"), "checkers")
    analysis = Analysis("engine", (Verdict(ply=1, score=0.1, best_score=0.2, line=("11-15",)),))
    ida.call(Annotate(match, analysis))
    data = stranger.json(f"/match/{match}")
    assert (data["formats"], data["analysis"]["agent"]) == (["pdn", "jsonl"], "engine")
    response = stranger.ask(f"/match/{match}/download")
    assert response.getheader("Content-Disposition").endswith(f'"checkers-{match}.pdn"')
    [record] = load_game("checkers").formats()[0].read(Source(response.body), lambda name: None)
    assert [each.move for each in record.moves] == [each["move"] for each in data["moves"]]
    exported = plyground("export", match, "--format", "jsonl", "--db", site.db).stdout
    assert stranger.read(f"/match/{match}/download?format=JSONL") == exported
    assert "pdn" in stranger.page(f"/match/{match}/download?format=doc", 404).text


@pytest.mark.slow
def test_every_game_has_its_pages_and_downloads_without_the_server_loading_numba(tmp_path):
    env = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    with ServerProcess(tmp_path / "a.db", "web_port = 0", env) as site:
        ada, visitor = member(site, "ada"), Visitor(site.pages)
        others = [member(site, f"seat{n}") for n in range(1, 6)]
        for game in ada.call(Games()).games:
            match = ada.call(Create(game.name)).match
            for other in others[: len(game.sides) - 1]:
                other.call(Join(match))
            ada.call(Resign(match))
            assert game.title in visitor.page(f"/ratings/{game.name}").text
            assert visitor.read(f"/match/{match}/download").strip()
            for kind in visitor.json(f"/match/{match}")["formats"]:
                response = visitor.ask(f"/match/{match}/download?format={kind}")
                assert response.status == 200 or b"jsonl holds any match" in response.body
            assert match in visitor.page("/players/ada").matches
    assert not re.search(r"\| +(numba|numpy|pygame)$", site.log.read_text(), re.MULTILINE)


def test_a_private_match_is_shown_only_to_its_players(site, stranger):
    match = play(member(site, "kim"), member(site, "lee"), private=True, rated=True)
    member(site, "max")
    listings = ["/history?player=kim", "/players/kim", "/api/history", "/api/players/lee"]
    contents = [f"/api/match/{match}", f"/match/{match}/download"]
    for outsider in (stranger, Visitor(site.pages, "max")):
        assert not any(match in outsider.read(path) for path in listings)
        assert [outsider.ask(path).status for path in contents] == [403, 403]
        assert "kim" not in outsider.read(f"/match/{match}")
    assert all(match in Visitor(site.pages, "lee").read(path) for path in listings + contents)


def test_a_live_match_shows_each_viewer_only_their_own_cards(site, stranger):
    ned, ola = member(site, "ned"), member(site, "ola")
    match = start(ned, ola, "kuhn")

    def deal(visitor):
        data = visitor.json(f"/match/{match}")
        return [each["move"] for each in data["moves"]], data["key"]

    live = [deal(each) for each in (stranger, Visitor(site.pages, "ned"))]
    assert live[1][0] == [each.move for each in ned.record(match).moves]
    assert "once it is over" in stranger.page(f"/match/{match}/download", 400).text
    ola.call(Resign(match))
    whole, key = deal(stranger)
    assert key
    assert live[0][1] is live[1][1] is None
    assert whole != live[1][0] != live[0][0] != whole
