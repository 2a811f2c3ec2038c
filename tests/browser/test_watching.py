"""Review, and the projector."""

import json
import re

import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground.protocol import Analysis, Annotate, Resign, Verdict, Who
from tests.browser.tables import alternate, play, seated, turn
from tests.browser.visitor import PHONE, expect

pytestmark = pytest.mark.slow


def test_a_finished_match_is_stepped_through_linked_to_and_downloaded(visit, person):
    ada, bob = person(), person()
    match = seated("tictactoe", ada, bob)
    for number, move in enumerate(["a1", "b1", "a2", "b2", "a3"]):
        weighed = [{"move": move, "score": number}, {"move": "c3", "score": -1}]
        thought = {"score": number, "depth": number + 1, "candidates": weighed}
        play((ada, bob)[number % 2], match, move, thought)
    visitor = visit().enter(match)
    pieces, press = visitor.page.locator(".shapes > [data-id]"), visitor.page.keyboard.press

    def shows(place):
        visitor.sees(f"{place} / 5", "#controls")
        expect(pieces).to_have_count(place)

    visitor.sees("5 / 5", "#controls")
    visitor.sees("Score for X", "#study")
    for key, place in ("Home", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1):
        press(key)
        shows(place)
    visitor.click("Next move")
    shows(2)
    visitor.page.locator(".move", has_text="a2").click()
    shows(3)
    visitor.sees("+2.00", ".mind")
    visitor.page.get_by_label("Show on the board").check()
    expect(visitor.page.locator(".marks")).to_contain_text("-1.00")
    visitor.page.wait_for_url("**#ply=3")
    visitor.page.reload()
    shows(3)
    visitor.click("Autoplay")
    visitor.sees("5 / 5", "#controls")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("link", name="Download").click()
    assert match in download.value.path().read_text()


def test_a_stored_analysis_marks_moves_and_shows_better_ones(visit, person):
    ada, bob = person(), person()
    match = seated("tictactoe", ada, bob)
    alternate(ada, bob, match, "a1 b1 a2 c3 a3")
    verdicts = (
        Verdict(ply=1, score=0, best_score=0, line=("a1", "b2")),
        Verdict(
            ply=2, score=-1, best_score=0, line=("b2", "c3"), loss=0.5, mark="blunder", chance=0
        ),
    )
    ada.call(Annotate(match, Analysis("solver", verdicts)))
    visitor = visit(device=PHONE).enter(match)
    visitor.click("Next mark")
    visitor.sees("Better: b2 c3", "#study")
    for words in "Blunder ??", "50% → 0%", "Winning chances for X":
        visitor.sees(words, "#study")
    expect(visitor.page.locator(".marks")).to_contain_text("Better")
    expect(visitor.page.locator(".move[aria-current]")).to_have_text("b1??")
    assert visitor.fits()


def test_thoughts_and_better_lines_are_shown_as_people_write_them(visit, person):
    ada, bob = person(), person()
    match = seated("chess", ada, bob)
    weighed = [{"move": "g1f3", "written": "Nf3"}]
    thought = {"pv": ["f2f3", "g8f6"], "written": ["f3", "Nf6"], "candidates": weighed}
    play(ada, match, "f2f3", thought)
    alternate(bob, ada, match, "e7e5 g2g4 d8h4")
    verdict = Verdict(
        ply=1, score=-1, best_score=0, line=("b1c3",), loss=0.1, mark="inaccuracy", written=("Nc3",)
    )
    ada.call(Annotate(match, Analysis("engine", (verdict,))))
    visitor = visit().enter(f"{match}#ply=1")
    visitor.sees("Best line: f3 Nf6", ".mind")
    visitor.sees("Nf3", ".mind")
    visitor.sees("Better: Nc3", "#study")


def test_a_thoughts_path_is_drawn_as_dots_and_a_ring(visit, person):
    ada, bob = person(), person()
    match = seated("tictactoe", ada, bob)
    play(ada, match, "a1", {"path": [[0.5, 2.5], [1, 2], [2.5, 0.25]]})
    visitor = visit().enter(match)
    dots = visitor.page.locator(".marks circle")
    expect(dots).to_have_count(3)
    drawn = [[float(dot.get_attribute(name)) for name in ("cx", "cy", "r")] for dot in dots.all()]
    assert [place for *place, _ in drawn] == [[50, 250], [100, 200], [250, 25]]
    assert drawn[0][2] == drawn[1][2] < drawn[2][2]
    play(bob, match, "b2", {"path": [[1, "far"]]})
    visitor.sees("path: ", ".mind")
    expect(dots).to_have_count(0)
    ada.call(Resign(match))  # or the projector would show it


def test_a_secret_game_is_reviewed_from_either_seat(visit, person):
    ada, bob = person(), person()
    match = seated("kuhn", ada, bob, options={"hands": 1})
    alternate(ada, bob, match, "bet fold")
    cards = [played.move for played in ada.record(match).moves[:2]]
    visitor = visit().enter(f"{match}#ply=2&seat=1")
    visitor.sees("0 / 2", "#controls")
    faces = visitor.page.locator(".shapes text").filter(has_text=re.compile("^[JQK]$"))
    expect(faces).to_have_text([cards[1]])
    visitor.page.get_by_label("As seen by").select_option(label=ada.name)
    expect(faces).to_have_text([cards[0]])


def test_the_projector_fills_rotates_and_outlasts_a_restart(visit, person, site):
    ada, bob = person(), person()
    ranked = seated("checkers", ada, bob, rated=True)
    alternate(ada, bob, ranked, "11-15 22-18")
    bob.call(Resign(ranked))
    seated("othello", ada, bob, private=True)
    visitor = visit(ada)
    visitor.page.clock.install()
    visitor.go("/projector#boards=2").sees("Matches appear here")
    visitor.sees(ada.name, "#ladder")
    screen = visitor.page.evaluate("JSON.parse(localStorage['plyground.projector']).name")
    assert screen not in [each.name for each in ada.call(Who()).players]
    titles = visitor.page.locator(".screen h2")
    matches = [seated(game, ada, bob) for game in ("pig", "kuhn", "tictactoe")]
    expect(titles).to_have_text(["Pig", "Kuhn poker"])
    # It runs in a player's browser, and still shows nobody's card.
    expect(visitor.page.locator(".screen .on-move")).to_have_count(2)
    told = map(json.loads, visitor.frames)
    assert {each["seat"] for each in told if each["t"] == "state"} == {None}
    visitor.page.clock.fast_forward(46_000)
    expect(titles.last).to_have_text("Tic-tac-toe")
    site.restart()
    ada = site.connect(**ada.account)
    play(ada, matches[2], "b2")
    board = visitor.page.locator(".screen", has_text="Tic-tac-toe")
    expect(board.locator(".shapes > [data-id]")).to_have_count(1)
    for match in matches:
        ada.call(Resign(match))
    visitor.sees(f"{bob.name} wins by resignation.", "#wall")
    visitor.errors[:] = [error for error in visitor.errors if "WebSocket connection" not in error]


def test_the_projector_keeps_nothing_of_the_matches_that_it_has_shown(visit, person):
    ada, bob = person(), person()
    visitor = visit()
    visitor.page.clock.install()
    tools = visitor.context.new_cdp_session(visitor.go("/projector#boards=1").page)

    def nodes_after(count):
        for _ in range(count):
            match = seated("checkers", ada, bob, clock=(600, 0))
            visitor.page.clock.fast_forward(9_000)
            expect(visitor.page.locator(".screen .on-move")).to_have_count(1)
            turn(ada, match)
            bob.call(Resign(match))
            visitor.sees("wins by resignation", "#wall")
        tools.send("HeapProfiler.collectGarbage")
        return tools.send("Memory.getDOMCounters")["nodes"]

    early, one_board = nodes_after(2), visitor.page.locator(".screen *").count()
    assert nodes_after(6) < early + 2 * one_board
