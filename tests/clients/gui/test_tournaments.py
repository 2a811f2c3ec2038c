"""Tournaments in the window, against a real server."""

import csv
import time
from threading import Event

import pytest

from plyground.protocol import Begin, Enter, Organise, Resign, Standings
from plyground_clients.gui import sounds
from plyground_clients.gui.launch import Usher
from plyground_clients.gui.match.screen import MatchScreen
from plyground_clients.gui.review.screen import ReviewScreen
from plyground_clients.gui.tournaments.page import TournamentPage, visit
from tests.clients.gui.driver import Driver
from tests.harness import PATIENCE, next_event


@pytest.fixture
def ada(ada):
    """In the smallest window."""
    ada.resize((800, 600))
    return ada


def organise(organiser, **terms):
    return organiser.call(
        Organise("tictactoe", **{"entrants": ["me"], "rest": 0} | terms)
    ).tournament


def board_of(window):
    return window.until(lambda: isinstance(window.screen, TournamentPage) and window.screen.board)


def game_of(window, other_than=None):
    def showing():
        return isinstance(window.screen, MatchScreen) and window.screen.sitting.match != other_than

    window.until(showing)
    return window.screen.sitting.match


def labels(window):
    return {control.label for control in window.app.ui.controls}


def test_the_form_announces_what_was_chosen_and_keeps_it_through_a_mistake(ada, bob):
    ada.click("Tournaments")
    ada.click("Create a tournament")
    ada.fill("Name", "Winter cup")
    for label in ("Swiss", "More: Rounds", "More: Rounds", "Pairs", "level1", "Open"):
        ada.click(label)
    ada.fill("Invite", f" {bob.name}, ")
    ada.click("At a set time")
    ada.fill("Start time", "soon")
    ada.click("Create")
    ada.see("Type a time to come")
    ada.fill("Start time", "10m")
    ada.click("Create")
    about = board_of(ada).tournament
    assert (about.name, about.system, about.pairs, about.open) == (
        "Winter cup",
        "swiss",
        True,
        False,
    )
    assert (about.entrants, about.invited) == ((ada.name, "house:level1"), (bob.name,))
    assert about.starts == pytest.approx(time.time() + 600, abs=120)
    ada.see("Starts in 9:")
    ada.click("Remove house:level1")
    ada.click("Yes, remove")
    ada.see("1 entered")
    ada.click("Call off")
    ada.click("Yes, call it off")
    ada.see("Stopped early")
    ada.press("escape")
    ada.see("Winter cup")


def test_an_invitation_is_declined_or_accepted_from_any_page(ada, bob):
    declined = organise(bob, name="First", entrants=["me", f"@{ada.name}"])
    ada.see("invites you")
    ada.click("Decline")
    ada.until(lambda: not bob.call(Standings(declined)).standings.tournament.invited)
    organise(bob, name="Second", entrants=["me", f"@{ada.name}"], open=False)
    ada.click("Accept")
    ada.see("You have entered")
    assert not labels(ada) & {"Accept", "Start now", "Call off"}
    ada.click("Withdraw")
    ada.see("It takes no other entrants")


def test_each_game_comes_to_the_player_with_no_way_to_undo_it(ada, bob, monkeypatch, tmp_path):
    heard = []
    monkeypatch.setattr(sounds, "play", heard.append)
    tournament = organise(bob, name="Duel", pairs=True)
    ada.click("Lobby")
    ada.click("Duel")
    ada.click("Enter")
    ada.see("You have entered")
    ada.click("History")
    ada.click("Settings")
    bob.call(Begin(tournament))
    first = game_of(ada)
    assert heard == ["notice"]
    assert labels(ada) & {"Abort", "Undo", "Hint", "Resign"} == {"Resign"}
    bob.call(Resign(first, fault="crash"))
    second = game_of(ada, first)

    ada.press("escape")
    ada.click("Leave")
    ada.click("Games")
    ada.click("Resume Tic-tac-toe")  # once left, it is not forced on her again
    assert game_of(ada) == second
    bob.call(Resign(second, fault="illegal"))
    ada.see("by forfeit")
    assert not labels(ada) & {"Rematch", "Accept"}
    ada.click("Back to the tournament")
    ada.see(f"Won by {ada.name}")
    ada.click("Cross-table")

    taken = tmp_path / "taken.csv"
    taken.write_text("mine")
    ada.click("Save CSV")
    ada.fill("File", str(taken))
    ada.click("Save")
    ada.see("There is already a file taken.csv")
    ada.fill("File", str(tmp_path / "duel"))
    ada.click("Save")
    ada.see("Saved")
    rows = list(csv.DictReader((tmp_path / "duel.csv").read_text("utf-8-sig").splitlines()))
    counts = [(row["name"], row["score"], row["crashes"], row["illegal"]) for row in rows]
    assert counts == [(ada.name, "2", "0", "0"), (bob.name, "0", "1", "1")]
    assert taken.read_text() == "mine"
    ada.click(f"Review {ada.name} vs {bob.name}")
    ada.until(lambda: isinstance(ada.screen, ReviewScreen))


def test_a_game_of_another_tournament_waits_for_the_one_on_the_board(host, ada, bob):
    tournaments = [organise(bob), organise(bob)]
    for each in tournaments:
        ada.app.link.connection.call(Enter(each))
    bob.call(Begin(tournaments[0]))
    first = game_of(ada)
    bob.call(Begin(tournaments[1]))
    ada.see("Your game in another tournament has begun")
    assert game_of(ada) == first
    bob.call(Resign(first))
    bob.call(Resign(game_of(ada, first)))


def test_the_games_of_a_bot_under_the_users_name_are_left_to_it(host, ada, bob):
    with host.connect(ada.name, bot=True) as bot:
        tournament = organise(bob)
        bot.call(Enter(tournament))
        bob.call(Begin(tournament))
        ada.find("Resume Tic-tac-toe")
        assert len(ada.app.screens) == 1


def test_a_window_that_opens_in_the_middle_of_a_game_goes_to_it(host, bob):
    tournament = organise(bob)
    with host.connect("late") as earlier:
        earlier.call(Enter(tournament))
        bob.call(Begin(tournament))
        match = next_event(earlier).match
    with Driver(host.address, "late") as window:
        assert game_of(window) == match


@pytest.mark.slow
def test_the_host_of_this_computers_server_is_shown_how_to_let_others_in():
    with Driver(None, "ada") as window:
        for label in ("Tournaments", "Create a tournament", "Create", "Start now"):
            window.click(label)
        window.see("There are too few entrants")
        for label in ("Host on the network", "Start hosting", "Copy the link", "Close"):
            window.click(label)
        window.find("Show the link")
        assert board_of(window).tournament.entrants == ("ada",)


@pytest.mark.slow
def test_following_resumes_after_the_server_is_killed(host, ada, bob):
    with host.connect("cat") as cat:
        tournament = organise(bob)
        cat.call(Enter(tournament))
        bob.call(Begin(tournament))
        match = next_event(cat).match
    visit(ada.app, tournament)
    ada.see("0 of 1 games played")
    [game] = ada.until(lambda: ada.screen.board.live)
    ada.click(f"Watch {' vs '.join(game.players)}")
    assert game_of(ada) == match
    ada.click("Back")
    host.restart()
    ada.until(lambda: ada.app.session.trouble)
    ada.until(lambda: not ada.app.session.trouble)
    with host.connect("cat") as cat:
        cat.call(Resign(match))
    ada.see(f"Won by {bob.name}")


@pytest.mark.slow
def test_every_row_and_column_of_the_largest_field_can_be_reached(host, ada, bob):
    tournament = organise(bob, system="swiss", rounds=1, entrants=[])
    field = [host.connect(f"{'W' * 36}{number:03}") for number in range(200)]
    for entrant in field:
        entrant.call(Enter(tournament))
    visit(ada.app, tournament)
    ada.see("200 entered")
    bob.call(Begin(tournament))
    field[0].call(Resign(next_event(field[0]).match))
    ada.click("Cross-table")
    assert "200" not in ada.app.ui.texts
    slider = ada.find("More columns").box
    ada.drag(slider.midleft, (slider.right + 20, slider.centery))
    assert ada.app.ui.texts.count("200") == 1
    ada.hover((slider.x, slider.y - 60))
    ada.wheel(-200)
    assert ada.app.ui.texts.count("200") == 2
    for entrant in field:
        entrant.close()


def test_a_game_that_ends_while_it_is_being_fetched_does_not_cover_the_next(ada, bob, monkeypatch):
    tournament, gate, make = organise(bob, pairs=True), Event(), ada.app.session._sitting

    def ushers():
        return [each.match for each in ada.app.screens if isinstance(each, Usher)]

    def slowly(match, *rest):
        assert match != first or gate.wait(PATIENCE)
        return make(match, *rest)

    monkeypatch.setattr(ada.app.session, "_sitting", slowly)
    ada.app.link.connection.call(Enter(tournament))
    bob.call(Begin(tournament))
    first = next_event(bob).match
    ada.until(ushers)
    bob.call(Resign(first))
    second = next_event(bob, where=lambda state: state.match != first).match
    ada.until(lambda: second in ada.app.link.states)
    ada.settle()
    assert ushers() == [first]
    gate.set()
    assert game_of(ada, first) == second and not ushers()
