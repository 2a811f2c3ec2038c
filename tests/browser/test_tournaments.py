"""Tournaments in a browser, with the window and a house bot among the entrants."""

import csv

import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground.protocol import Begin, Enter, Organise, Resign, Standings, Stop
from tests.browser.visitor import PHONE, expect
from tests.clients.gui import hands
from tests.clients.gui.driver import Driver
from tests.harness import next_event

pytestmark = pytest.mark.slow


def about(connection, tournament):
    return connection.call(Standings(tournament)).standings.tournament


def test_the_window_a_phone_and_a_house_bot_play_a_whole_tournament(site, visit, person):
    host, ann = person("host"), person("ann")
    terms = Organise("tictactoe", name="Mixed", entrants=["house:level1"], rest=0, concurrency=1)
    tournament = host.call(terms).tournament
    phone = visit(ann, device=PHONE).go("/")
    phone.press(phone.page.get_by_role("link", name="Mixed"))
    phone.click("Enter")
    phone.sees("Keep this page open")
    projector = visit().go("/projector")
    with Driver(site.address, "wendy") as window:
        for label in ("Tournaments", "Mixed", "Enter"):
            window.click(label)
        window.see("3 entered")
        phone.sees("wendy", "#entrants")
        phone.go("/")
        phone.sees("Choose a game")
        host.call(Begin(tournament))
        projector.sees("Mixed", "#leaders")

        while (board := host.call(Standings(tournament)).standings).tournament.status != "over":
            for game in board.live:
                if ann.name in game.players:
                    phone.page.wait_for_url(f"**/match/{game.match}")
                    expect(phone.button("Resign")).to_be_visible()
                    expect(phone.button("Undo")).to_have_count(0)
                    phone.click("Resign")
                    phone.click("Yes, resign")
                else:
                    window.until(lambda game=game: game.match in window.app.session.sittings)
                    window.until(lambda game=game: hands.seated(window).sitting.match == game.match)
                    hands.play_out(window, lambda actions: actions[0])
                before = board.tournament.played
                window.until(lambda before=before: about(host, tournament).played > before)
        window.click("Back to the tournament")
        window.see(" by ")
        window.find(ann.name)

    phone.page.wait_for_url(f"**/tournament/{tournament}")
    names = [each.player.name for each in board.placings]
    assert (board.tournament.played, names[-1]) == (3, ann.name)
    expect(phone.page.locator("#standings tbody th")).to_have_text(names)
    expect(projector.page.locator("#leaders td.clip")).to_have_text(names)
    assert phone.fits()
    with phone.page.expect_download() as saving:
        phone.press(phone.page.get_by_role("link", name="Download CSV"))
    rows = csv.DictReader(saving.value.path().read_text("utf-8-sig").splitlines())
    assert [row["name"] for row in rows] == names


def test_a_tournament_is_created_joined_by_invitation_started_and_stopped(visit, person):
    ann, ben = person("ann"), person("ben")
    organiser, guest = visit(ann).go("/tournaments"), visit(ben).go("/")
    page = organiser.page
    organiser.click("Create a tournament")
    page.get_by_role("combobox", name="Game").select_option(label="Tic-tac-toe")
    page.get_by_role("textbox", name="Name").fill("<i>Cup</i>")
    page.get_by_role("combobox", name="Start").select_option(label="In 30 minutes")
    page.get_by_label("Rounds").fill("2")
    page.get_by_label("Invite").fill("nobody at all")
    organiser.click("Create")
    organiser.sees("nobody at all", ".problem")
    page.get_by_label("Invite").fill(ben.name)
    organiser.click("Create")
    organiser.sees("Starts in 2", "#progress")
    organiser.sees("<i>Cup</i>", "h1")
    tournament = page.url.rpartition("/")[2]

    guest.sees("invites you to the tournament “<i>Cup</i>”")
    guest.click("Accept")
    guest.click("Withdraw")
    organiser.sees("1 entered")
    guest.click("Enter")
    organiser.sees("2 entered")
    organiser.click("Start now")
    assert organiser.match == guest.match
    expect(organiser.button("Resign")).to_be_visible()
    organiser.go(f"/tournament/{tournament}")  # once left, the game is not forced on anyone
    organiser.click("Stop")
    organiser.click("Yes, stop it")
    organiser.sees("No more games will begin")
    ben.call(Resign(guest.match, fault="timeout"))
    guest.sees(f"{ann.name} wins by forfeit: {ben.name} took too long.")
    expect(guest.button("Rematch")).to_have_count(0)
    organiser.sees(f"Stopped early. Won by {ann.name}")


def test_the_standings_move_without_taking_the_focus_or_the_scroll(site, visit, person):
    host, field = person("host"), [person("W" * 30) for _ in range(34)]
    tournament = host.call(Organise("tictactoe", system="swiss")).tournament
    for each in field:
        each.call(Enter(tournament))
    host.call(Begin(tournament))
    field[0].call(Resign(next_event(field[0]).match))
    phone = visit(device=PHONE).go(f"/tournament/{tournament}")
    phone.press(phone.page.get_by_role("link", name="33 to 34"))
    expect(phone.page.locator("#cross thead th")).to_have_text(["#", "Name", "33", "34"])
    phone.page.wait_for_load_state()  # the address's fragment takes the focus until then
    expect(phone.button("Enter")).to_be_visible()
    sheet = phone.page.locator("#standings")
    held = sheet.get_by_role("link", name=field[20].name, exact=True)
    held.focus()
    sheet.evaluate("sheet => sheet.scrollTo(40, 300)")
    where = "sheet => [sheet.scrollLeft, sheet.scrollTop, scrollY]"
    before = sheet.evaluate(where)
    players = host.call(Standings(tournament)).standings.live[-1].players
    loser = next(each for each in field if each.name in players)
    loser.call(Resign(next_event(loser).match))
    phone.sees("2 of", "#progress")
    expect(held).to_be_focused()
    assert sheet.evaluate(where) == before
    assert before[:2] == [40, 300]
    assert phone.fits()
    host.call(Stop(tournament))
