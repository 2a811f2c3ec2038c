"""Stored matches outlive their rules, in the commands, the window and the pages."""

import json
from urllib.request import urlopen

import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.clients.gui.driver import Driver
from tests.clients.lost_rules import REASONS, serving
from tests.harness import plyground, refusal

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=REASONS)
def old(request, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("old"), request.param) as found:
        where = "--server", found.server.address
        found.run = lambda *words: plyground(*words, *where, env=found.env)
        found.refusal = lambda *words: refusal(*words, *where, env=found.env)
        found.page = lambda path: urlopen(found.server.pages.rstrip("/") + path).read().decode()
        found.has_scores = request.param == "removed"  # new rules begin a new score table
        yield found


def test_history_ratings_and_reports_still_count_it(old):
    assert old.finished in old.run("history", "--game", "draughts").stdout
    assert "ann: 2 matches" in old.run("report", "ann").stdout
    rows = map(json.loads, old.run("ratings", "--json").stdout.splitlines())
    ranked = [(row["game"], row["name"]) for row in rows]
    assert (
        ranked == [("draughts", "ann"), ("draughts", "bob")] + [("tiles", "ann")] * old.has_scores
    )


def test_it_is_exported_in_every_form_that_needs_no_rules(old):
    for named in [old.finished], ["--game", "draughts"]:
        record = json.loads(old.run("export", *named).stdout)
        assert [each["move"] for each in record["moves"]] == ["11-15", "23-19"]
    assert old.finished in old.run("export", "--format", "csv").stdout
    text = old.run("export", "--format", "text").stdout
    assert old.reason in text and "23-19" in text and "ann wins" in text


def test_whatever_needs_the_rules_says_why_it_cannot_be_done(old, tmp_path):
    for command in (
        ["review", old.finished],
        ["review", old.finished, "--verify"],
        ["export", old.finished, "--out", tmp_path / "match.gif"],
        ["export", old.finished, "--format", "pdn"],
        ["export", old.live],
        ["styles", "draughts"],
    ):
        assert old.reason in old.refusal(*command), command
    assert not (tmp_path / "match.gif").exists()
    assert old.reason in old.run("report", "ann", "--analyse").stderr


def test_the_operator_finds_an_unfinished_match_and_exports_it(old):
    def run(*words):
        return plyground(*words, "--db", old.server.db, env=old.env)

    listed = run("history", "--player", "ANN", "--json")
    assert old.live in listed.stderr and old.live not in listed.stdout
    assert old.live not in run("history", "--game", "tiles").stderr
    assert old.live not in old.run("history").stderr
    record = json.loads(run("export", old.live).stdout)
    assert [each["move"] for each in record["moves"]] == ["11-15", "23-19"]
    text = run("export", old.live, "--format", "text").stdout
    assert old.reason in text and "23-19" in text and "Unfinished" in text
    assert old.reason in refusal("review", old.live, "--db", old.server.db, env=old.env)


def test_an_unfinished_tournament_is_shown_as_on_hold(old):
    shown = old.run("tournament", "show", old.tournament).stdout
    assert "On hold" in shown and old.reason in shown
    assert "On hold" in old.page("/tournaments")
    assert "On hold" in old.page(f"/tournament/{old.tournament}")


def test_the_pages_list_it_and_give_it_out(old):
    for path in "/history", "/history?game=draughts", "/players/ann":
        assert old.finished in old.page(path), path
    for path in "/ratings", "/ratings/draughts":
        assert "/players/ann" in old.page(path), path
    assert ("/players/ann" in old.page("/ratings/tiles")) == old.has_scores
    assert json.loads(old.page(f"/match/{old.finished}/download"))["version"] == 1


def test_its_page_says_why_and_offers_the_download(old, browser, tmp_path):  # noqa: F811
    from tests.browser.visitor import Visitor, expect

    visitor = Visitor(browser, old.server.pages)
    for match, downloads in (old.live, 0), (old.finished, 1):
        visitor.go(f"/match/{match}").sees(old.reason)
        expect(visitor.page.get_by_role("link", name="Download")).to_have_count(downloads)
    visitor.sees("ann wins")
    visitor.page.screenshot(path=tmp_path / "page.png")
    assert visitor.errors == []


def test_the_window_lists_it_and_says_why(old, tmp_path):
    title = "draughts" if "installed" in old.reason else "RevisedDraughts"
    with Driver(old.server.address, "cy") as window:
        window.click("Leaderboards")
        window.click(title)
        window.find("bob")
        window.click("Tournaments")
        window.see("On hold")
        window.click("History")
        window.click(title)
        window.click("ann vs bob")
        window.see(old.reason)
        window.screenshot(tmp_path / "window.png")
