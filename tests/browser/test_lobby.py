"""Arriving, taking a name, and getting a match started."""

import time

import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground.protocol import Chat, Create, Decline, Invite, Join, Presence, Said, Seek
from tests.browser.tables import play, turn
from tests.browser.visitor import PHONE, Visitor, expect
from tests.harness import ServerProcess, next_event

pytestmark = pytest.mark.slow

TOKEN = "a token that is long enough"


def set_up(visitor, game, opponent=None):
    visitor.go("/").click(game)
    if opponent:
        visitor.page.get_by_label("Opponent").select_option(label=opponent)


def test_the_first_page_is_under_200_kb_and_fits_a_phone(visit):
    visitor, responses = visit(device=PHONE), []
    visitor.page.on("response", lambda response: responses.append(response))
    visitor.go("/").sees("Nobody else")
    expect(visitor.button("Checkers").locator("circle").first).to_be_visible()
    assert all(each.url.startswith(visitor.site) for each in responses)
    sizes = [each.request.sizes() for each in responses if each.request.method == "GET"]
    fetched = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
    told = sum(len(frame.encode()) for frame in visitor.frames)
    print(f"{len(sizes)} files of {fetched} bytes, and {told} bytes of messages")
    assert fetched > 10_000 and told > 5_000
    assert fetched + told < 200_000
    assert visitor.fits()
    title = visitor.button("Minesweeper").locator("strong")
    assert title.evaluate("word => word.getClientRects().length") == 1


def test_a_game_is_pictured_only_once_it_is_in_sight(visit):
    visitor = visit(device={"viewport": {"width": 360, "height": 400}}).go("/")
    first, last = (visitor.page.locator(".cover").nth(place) for place in (0, -1))
    expect(first.locator("svg")).to_be_visible()
    expect(last.locator("svg")).to_have_count(0)
    last.scroll_into_view_if_needed()
    expect(last.locator("svg")).to_be_visible()
    assert not any('"shapes"' in frame for frame in visitor.frames)


def test_a_guest_is_warned_that_a_name_leaves_their_matches_behind(visit, person):
    other, guest = person(), visit().go("/")
    warning = guest.page.get_by_text("Your unfinished matches stay with guest-")
    guest.sees("You can play as guest-")
    expect(warning).to_be_hidden()
    name = guest.page.inner_text("#account")
    other.call(Create("tictactoe", seats=["me", f"@{name}"]))
    guest.click("Accept")
    guest.sees("Waiting for", "#gestures")
    for path in "/", f"/match/{other.call(Create('tictactoe')).match}":
        guest.go(path)
        expect(warning).to_be_visible()


def test_an_absent_host_keeps_their_link_and_a_sleeping_phone_its_seat(browser, tmp_path):
    with ServerProcess(tmp_path / "brisk.db", "web_port = 0\ngrace = 0.1\n") as site:
        host, guest = site.connect("ada", token=TOKEN), Visitor(browser, site.pages)
        match = host.call(Create("tictactoe")).match
        guest.go("/").sees("ada", "#wanted")
        host.close()
        expect(guest.page.locator("#wanted")).to_be_hidden()
        guest.go(f"/match/{match}").sees("ada has stepped away")
        host = site.connect("ada", token=TOKEN)
        guest.click("Take a seat")
        play(host, match, "a1")
        guest.move("b1")
        turn(host, match)
        guest.context.close()
        next_event(host, Presence, lambda person: not person.online)
        time.sleep(0.5)
        assert host.record(match).result is None


def test_a_guest_takes_a_name_and_keeps_it_on_every_page(visit, person):
    taken, visitor = person(), visit().go("/")
    visitor.sees("You can play as guest-")
    name = visitor.page.get_by_role("textbox", name="Your name")
    name.fill(taken.name)
    visitor.click("Use this name")
    visitor.sees("is taken", "#welcome")
    name.fill("  Zoë  B ")
    visitor.click("Use this name")
    visitor.sees("Zoë B", "#account")
    visitor.go("/history").sees("Zoë B", "#account")
    visitor.click("Switch between light and dark")
    visitor.page.reload()
    expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")
    for label in "Zoë B", "Sign out", "Yes, sign out":
        visitor.click(label)
    visitor.sees("You can play as guest-")


def test_a_table_has_the_options_and_clock_that_were_chosen(visit, person):
    host, friend = visit(person()), person()
    set_up(host, "Kuhn poker", "Open a table, and invite by link")
    host.page.get_by_label("Clock").select_option(label="3 min + 2 s")
    host.page.get_by_label("You play").select_option(index=2)
    host.page.get_by_text("Options").click()
    host.page.get_by_label("Hands").fill("2.5")
    host.click("Open the table")
    host.sees("must be a whole number", "dialog")
    host.page.get_by_label("Hands").fill("3")
    host.click("Open the table")
    expect(host.page.get_by_label("Link", exact=True)).to_have_value(
        f"{host.site}/match/{host.match}"
    )
    friend.call(Join(host.match))
    state = next_event(friend)
    assert (state.seat, state.options["hands"], state.clock) == (0, 3, (180, 2))
    host.sees("3 min + 2 s · Unrated · hands=3")


def test_a_stranger_with_the_link_of_a_private_table_can_sit_down(visit, person):
    match = person().call(Create("tictactoe", seats=["open", "me"], private=True)).match
    guest = visit(device=PHONE).go(f"/match/{match}")
    guest.sees("This match is private")
    guest.click("Take a seat")
    guest.sees("Your move", "#gestures")


def test_seeks_are_made_and_accepted(visit, person):
    visitor, other = visit(person()), person()
    set_up(visitor, "Othello", "Quick pairing with anyone")
    visitor.click("Find an opponent")
    visitor.sees("Looking for an opponent: Othello")
    other.call(Seek("othello"))
    assert visitor.match == next_event(other).match
    visitor.go("/").sees(f"Othello vs {other.name}", "#mine")
    other.call(Seek("pig", clock=(60, 0)))
    visitor.sees("1 min", "#wanted")
    visitor.click("Play")
    assert visitor.match == next_event(other, where=lambda state: state.game == "pig").match


def test_people_in_the_lobby_talk_and_invite_each_other(visit, person):
    me, other = person(), person()
    visitor = visit(me).go("/")
    visitor.sees(other.name, "#online")
    other.call(Chat("Anyone for a game?"))
    visitor.sees("Anyone for a game?", "#chat")
    visitor.say("Yes")
    assert next_event(other, Said, lambda said: said.name == me.name).text == "Yes"
    visitor.click(f"Invite {other.name}")
    visitor.page.get_by_role("dialog").get_by_role("button", name="Othello").click()
    visitor.click("Invite")
    visitor.sees(f"{other.name} is invited")
    other.call(Decline(next_event(other, Invite).match))
    visitor.sees(f"The table has closed: {other.name} declined.")
    match = other.call(Create("tictactoe", seats=[f"@{me.name}", "me"])).match
    visitor.click("Accept")
    visitor.sees("Your move", "#gestures")
    assert visitor.match == match


def test_a_house_bot_answers(visit):
    visitor = visit(device=PHONE)
    set_up(visitor, "Tic-tac-toe")
    visitor.page.get_by_label("Strength").select_option(label="Random")
    visitor.page.get_by_label("You play").select_option(index=1)
    visitor.click("Play")
    visitor.move("b2")
    expect(visitor.page.locator(".move")).to_have_count(2)
    visitor.sees("house:random", "#players")


def test_a_site_that_requires_a_name_can_still_be_played_and_projected(browser, tmp_path):
    with ServerProcess(tmp_path / "closed.db", "web_port = 0\nweb_sign_in = true\n") as site:
        visitor = Visitor(browser, site.pages).go("/")
        visitor.page.get_by_role("textbox").first.fill("ada")
        visitor.page.keyboard.press("Enter")
        visitor.sees("Othello", "#games")
        site.connect("bob").call(Create("minesweeper"))
        visitor.go("/projector").sees("bob", "#wall")
        visitor.context.close()
    assert [error for error in visitor.errors if "status of 401" not in error] == []
