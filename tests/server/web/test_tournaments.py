import csv

from plyground.protocol import Begin, Enter, Organise, Resign, Standings, Stop
from tests.harness import eventually, next_event
from tests.server.web.visitors import MARKUP, member


def announce(organiser, *others, **terms):
    tournament = organiser.call(Organise("tictactoe", entrants=["me"], **terms)).tournament
    for each in others:
        each.call(Enter(tournament))
    return tournament


def test_a_tournament_is_the_same_as_a_page_as_json_and_as_csv(site, stranger):
    ann, ben = member(site, "tour-ann"), member(site, "tour-ben")
    tournament = announce(ann, ben, name=MARKUP)
    path = f"/tournament/{tournament}"
    assert "2 entered tour-ann tour-ben" in stranger.page(path).text
    assert path in stranger.page("/").links

    ann.call(Begin(tournament))
    match = next_event(ben).match
    assert stranger.page(path).matches == [match]
    ben.call(Resign(match, fault="crash"))
    eventually(lambda: ann.call(Standings(tournament)).standings.tournament.status == "over")
    page = stranger.page(path)
    assert "Won by tour-ann" in page.text
    assert "tour-ben crashed" in page.text
    assert "tour-ann wins by forfeit: tour-ben crashed." in stranger.page("/history").text
    assert "Games of tour-ben" in stranger.page(f"{path}?player=TOUR-BEN").text
    for address in (path, "/tournaments", f"/projector?tournament={tournament}"):
        shown = stranger.page(address)
        assert MARKUP in shown.text
        assert not [each for each in shown.all("b") if "x" in each]
    assert path not in stranger.page("/").links

    data = stranger.json(path)
    placed = [(each["player"]["name"], each["score"]) for each in data["placings"]]
    assert placed == [("tour-ann", 1), ("tour-ben", 0)]
    assert [each["match"] for each in data["pairings"]] == [match]
    assert stranger.json("/tournaments")["tournaments"][0] == data["tournament"]
    download = stranger.ask(f"{path}/download")
    assert download.getheader("Content-Disposition").endswith('.csv"')
    rows = csv.DictReader(download.body.decode("utf-8-sig").splitlines())
    assert [(row["name"], float(row["score"])) for row in rows] == placed


def test_the_finished_tournaments_come_a_page_at_a_time(site, stranger):
    host, made = member(site, "tour-host"), []
    for _ in range(27):
        made.append(announce(host))
        host.call(Stop(made[-1]))
        eventually(lambda: host.call(Standings(made[-1])).standings.tournament.status == "over")
    first = stranger.page("/tournaments")
    [older] = [link for link in first.links if link.startswith("?before=")]
    links = first.links + stranger.page(f"/tournaments{older}").links
    listed = [link.rpartition("/")[2] for link in links if link.startswith("/tournament/")]
    assert listed[:27] == made[::-1]
    assert "Stopped early" in stranger.page(f"/tournament/{made[0]}").text


def test_a_wrong_address_of_a_tournament_is_explained(site, stranger):
    for path in ("/tournament/none", "/tournament/none/download", "/projector?tournament=none"):
        assert "Nothing is here" in stranger.page(path, 404).text
    assert stranger.json("/tournaments?before=x", 400)["code"] == "bad_request"
    host = member(site, "tour-eve")
    tournament = announce(host)
    assert "nobody" in stranger.page(f"/tournament/{tournament}?player=nobody", 404).text
    host.call(Stop(tournament))
