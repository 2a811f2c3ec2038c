"""The lobby, seeks and invitations."""

import pytest

from plyground import Connection
from plyground.protocol import Chat, Create, Decline, Invite, Join, Lobby, Said, Seek, State
from plyground_clients.gui.screens import lobby
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import playing
from tests.clients.gui.rivals import received
from tests.clients.gui.strangers import installed
from tests.harness import next_event


def test_the_lobby_follows_people_tables_and_chat(ada, bob, host):
    ada.click("Lobby")
    ada.see(bob.name[:20])
    with Connection(host.address, "hal", bot=True):
        ada.see("hal BOT")
    ada.until(lambda: "hal BOT" not in ada.text)
    bob.call(Chat("Привет"))
    ada.see("Привет")
    next_event(bob, Said)
    ada.fill("Message", "hello")
    ada.press("return")
    assert received(ada, bob, Said).text == "hello"
    match = bob.call(Create("leduc")).match
    ada.click("Join Leduc poker")
    assert (playing(ada).match, playing(ada).seat) == (match, 1)


def test_the_lobby_lists_tables_beyond_its_first_page(server, monkeypatch):
    monkeypatch.setattr(lobby, "_ENOUGH_TABLES", 150)
    server.connect().call(Create("leduc"))
    for _ in range(20):
        creator = server.connect()
        for _ in range(10):
            creator.call(Create("tictactoe"))
    with Driver(server.address, "ada") as ada:
        ada.click("Lobby")
        ada.see("Open tables 200")
        ada.click("Show older tables")
        ada.click("Join Leduc poker")
        assert playing(ada).game == "leduc"


def test_a_live_match_is_watched_from_the_lobby(ada, bob, host):
    match = bob.call(Create("rps")).match
    host.connect().call(Join(match))
    ada.click("Lobby")
    ada.click("Watch Rock-paper-scissors")
    assert (playing(ada).match, playing(ada).seat) == (match, None)


def test_a_seek_is_paired_unless_it_was_cancelled(ada, bob):
    for label in ("Lobby", "Quick pairing", "More: Clock", "Find an opponent", "Cancel"):
        ada.click(label)
    ada.click("Less: Clock")
    ada.click("Find an opponent")
    bob.call(Seek("checkers", clock=(60, 0)))
    bob.call(Seek("checkers"))
    assert bob.name in playing(ada).players
    assert playing(ada).clock is None


def test_a_seek_is_shown_in_the_lobby_and_accepted_with_a_click(ada, bob):
    ada.click("Lobby")
    ada.see(bob.name[:20])
    bob.call(Seek("kuhn", options={"hands": 3}, clock=(60, 0)))
    ada.click("Play Kuhn poker · 1 min · Unrated · hands=3")
    assert bob.name in playing(ada).players


def test_whoever_seeks_is_offered_the_seeks_on_other_terms(ada, bob):
    bob.call(Seek("checkers", clock=(300, 0)))
    for label in ("Checkers", "Online", "Find an opponent", "Play Checkers · 5 min · Unrated"):
        ada.click(label)
    assert playing(ada).clock == (300, 0)
    assert bob.call(Lobby(game="checkers")).seeks == []


def test_cancelling_the_wait_closes_the_table(ada, bob):
    def tables():
        return [each for each in bob.call(Lobby(game="set")).matches if each.creator == ada.name]

    for label in ("SET", "Online", "Open table", "Open the table"):
        ada.click(label)
    ada.until(tables)
    ada.click("Cancel")
    ada.until(lambda: not tables())


def test_an_invitation_that_is_declined_is_said_and_can_be_sent_again(ada, bob):
    for label in ("Lobby", f"Invite {bob.name}", "Send the invitation"):
        ada.click(label)
    bob.call(Decline(received(ada, bob, Invite).match))
    ada.see("declined")
    ada.click("Send the invitation")
    bob.call(Join(received(ada, bob, Invite).match))
    assert playing(ada).players == (ada.name, bob.name)


def test_an_invitation_is_answered_from_any_screen(ada, bob):
    ada.click("Settings")
    bob.call(Create("pig", seats=["me", f"@{ada.name}"]))
    ada.click("Decline")
    assert received(ada, bob, State).result.reason == "aborted"
    match = bob.call(Create("othello", seats=["me", f"@{ada.name}"])).match
    ada.click("Accept")
    assert playing(ada).match == match
    assert ada.control("Accept") is None


def test_an_invitation_covers_no_control_of_the_lobby_or_a_match(ada, bob):
    def covered():
        strip = ada.find("Invitation").box
        under = [each.label for each in ada.app.ui.controls if each.shown.colliderect(strip)]
        return set(under) - {"Invitation", "Accept", "Decline"}

    ada.resize((800, 600))
    ada.click("Lobby")
    bob.call(Create("pig", seats=["me", f"@{ada.name}"]))
    assert not covered()
    ada.click("Accept")
    playing(ada)
    bob.call(Create("othello", seats=["me", f"@{ada.name}"]))
    assert not covered()


@pytest.mark.slow
def test_a_seek_for_a_game_that_the_server_has_gained_since_is_taken_up(server, tmp_path):
    with Driver(server.address, "ada") as ada:
        ada.find("Checkers")
        ada.click("Lobby")
        server.env = installed(tmp_path)
        server.restart()
        server.connect("bob").call(Seek("whisper"))
        ada.click("Play Whisper · Untimed · Unrated")
        playing(ada)
