"""The screens around a match, against real servers."""

import socket

import pytest

from plyground import Connection, Dropped
from plyground.protocol import (
    Chat,
    Create,
    Decline,
    Invite,
    Join,
    Lobby,
    Move,
    Resign,
    Said,
    Seek,
    State,
    Who,
)
from plyground_clients.gui.match.screen import MatchScreen
from plyground_clients.gui.review.screen import ReviewScreen
from plyground_clients.gui.screens import lobby
from tests import loopback_dns
from tests.clients.gui.driver import Driver
from tests.harness import ServerProcess, install_plugins, next_event
from tests.server.web.visitors import Visitor


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A shared server, which also has a game that the window has no plugin for."""
    folder = tmp_path_factory.mktemp("host")
    games = {"whisper": "tests.clients.terminal.oddities:Whisper"}
    env = install_plugins(folder / "site", "oddities", {"games": games})
    with ServerProcess(folder / "host.db", env=env) as running:
        yield running


@pytest.fixture
def ada(host, tmp_path):
    with Driver(host.address, f"ada-{tmp_path.name[-30:]}") as window:
        window.find("Checkers")
        window.name = window.app.link.name
        yield window


@pytest.fixture
def bob(host, tmp_path):
    with Connection(host.address, f"bob-{tmp_path.name[-30:]}") as connection:
        yield connection


def playing(window):
    """The state of the match that comes on the screen."""
    window.until(lambda: isinstance(window.screen, MatchScreen))
    return window.screen.sitting.state


def received(window, connection, kind):
    """Keep the window running until another client has heard of something."""
    heard = []

    def listen():
        if isinstance(event := connection.event(0), kind):
            heard.append(event)
        return heard

    return window.until(listen)[0]


def finish(winner, loser, game):
    """A rated match that ends in a resignation once both have moved."""
    match = winner.call(Create(game, seats=["me", f"@{loser.name}"], rated=True)).match
    loser.call(Join(match))
    for player in (winner, loser):
        state = next_event(player, State, lambda state: state.match == match and state.legal)
        player.call(Move(match, state.seq, state.legal[0]))
    loser.call(Resign(match))
    return match


# Starting a match


def test_the_first_game_is_two_clicks_away_on_the_embedded_server():
    with Driver() as window:
        window.click("Tic-tac-toe")
        window.click("Play")
        state = playing(window)
    assert (state.game, state.seat, state.seats[1].agent) == ("tictactoe", 0, "best:level=4")


def test_a_tiles_text_is_cut_between_words(ada):
    ada.resize((800, 1000))
    rules = " ".join(game.rules for game in ada.app.session.games)
    words = {word.rstrip(",.;:") for word in rules.split()}
    cut = [text for text in ada.app.ui.texts if text.endswith("…") and ada.name[:9] not in text]
    assert {text.split()[-1].rstrip("…") for text in cut} <= words
    assert cut


def test_the_terms_that_are_chosen_are_played_and_remembered(ada):
    for label in ("Tic-tac-toe", "2", "O", "More: Clock", "Play"):
        ada.click(label)
    state = playing(ada)
    assert (state.seat, state.clock, state.seats[0].agent) == (1, (60, 0), "best:level=2")
    assert type(ada.app.preferences).load().setups["tictactoe"]["level"] == "2"


def test_a_match_is_set_up_by_keyboard_alone(ada):
    while getattr(ada.app.ui.focused, "label", None) != "Checkers":
        ada.press("tab")
    ada.press("return", "up", "up", "up", "up", "right", "return")
    state = playing(ada)
    assert (state.game, state.seat) == ("checkers", 1)


def test_an_option_that_cannot_be_is_explained_and_can_be_mended(ada):
    ada.click("Kuhn poker")
    ada.fill("hands", "0")
    ada.press("return")
    ada.see("must be a whole number from 1 to 500")
    ada.fill("hands", "3")
    ada.press("return")
    assert playing(ada).options == {"hands": 3}


def test_friends_at_the_keyboard_each_have_a_connection(ada):
    for label in ("Pig", "Friend here", "3"):
        ada.click(label)
    ada.fill("Name", "Σοφία")
    ada.click("Play")
    assert playing(ada).players[:2] == (ada.name, "Σοφία")
    assert [link.states[playing(ada).match].seat for link in ada.screen.sitting.links] == [0, 1, 2]


def test_two_bots_are_watched_to_the_end(ada):
    for label in ("Tic-tac-toe", "Two bots", "Watch"):
        ada.click(label)
    assert playing(ada).seat is None
    assert ada.until(lambda: playing(ada).result).reason == "rules"


def test_a_game_that_only_the_server_has_is_played_against_its_own_bot(ada):
    ada.click("Whisper")
    ada.click("Play")
    assert playing(ada).players == (ada.name, "house:level4")


def test_a_match_is_resumed_with_its_bot_after_the_window_was_closed(host):
    with Driver(host.address, "leaver", game="othello", opponents=["random"]) as window:
        match = playing(window).match
    with Driver(host.address, "leaver") as window:
        window.click("Resume Othello")
        state = playing(window)
        window.app.link.send(Move(match, state.seq, state.legal[0]))
        window.until(lambda: playing(window).ply == 2)
        window.press("escape")
        window.find("Resume Othello")
        assert window.app.session.sittings[match].party.bot_names == ["random"]
    with Driver(host.address, "leaver", resume=True) as window:
        assert playing(window).match == match


def test_a_resumed_bot_warms_up_before_its_clock_can_start(server, tmp_path):
    begun, ready, script = tmp_path / "begun", tmp_path / "ready", tmp_path / "cold.py"
    script.write_text(
        f"import os, time\nopen({str(begun)!r}, 'w').close()\n"
        f"while not os.path.exists({str(ready)!r}): time.sleep(0.01)\n"
        "def choose(turn): return turn.legal[0]"
    )
    ready.touch()
    wishes = {"game": "tictactoe", "opponents": [str(script)], "clock": (300, 0)}
    with Driver(server.address, "ada", **wishes) as ada:
        playing(ada)
    begun.unlink()
    ready.unlink()
    with Driver(server.address, "ada", resume=True) as ada:
        ada.until(begun.exists)
        assert [each.name for each in ada.app.link.connection.call(Who()).players] == ["ada"]
        ready.touch()
        playing(ada)
        assert ada.screen.sitting.party.bot_names == ["cold.py"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"game": "chekers"}, "did you mean 'checkers'?"),
        ({"game": "othello", "opponents": ["nobody"]}, "Unknown agent 'nobody'"),
        ({"resume": True}, "has no unfinished match"),
        ({"watch": "nothing"}, "That did not work"),
    ],
)
def test_flags_that_cannot_be_obeyed_are_explained(host, flags, words):
    with Driver(host.address, **flags) as window:
        window.see(words)
        window.click("OK")
        window.find("Checkers")


# The lobby


def test_the_lobby_follows_people_tables_and_chat(ada, bob, host):
    ada.click("Lobby")
    ada.see(bob.name[:20])
    with Connection(host.address, "hal", bot=True):
        ada.see("hal BOT")
    ada.until(lambda: "hal BOT" not in ada.text)
    bob.call(Chat("Привет"))
    ada.see("Привет")
    next_event(bob, Said)
    ada.fill("Chat", "hello")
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


def test_a_bot_that_is_slow_to_prepare_is_explained_while_we_wait(host, tmp_path):
    ready, script = tmp_path / "ready", tmp_path / "slow.py"
    script.write_text(
        f"import os, time\nwhile not os.path.exists({str(ready)!r}): time.sleep(0.01)\n"
        "def choose(turn): return turn.legal[0]"
    )
    wishes = {"game": "tictactoe", "opponents": [str(script)]}
    with Driver(host.address, "patient", **wishes) as ada:
        ada.see("Preparing the bot")
        ready.touch()
        assert playing(ada).game == "tictactoe"


def test_a_long_name_is_set_smaller_rather_than_cut_short(host):
    wishes = {"game": "tictactoe", "opponents": ["alphabeta:depth=2"], "clock": (60, 0)}
    with Driver(host.address, "brief", size=(800, 600), **wishes) as ada:
        playing(ada)
        assert "alphabeta:depth=2" in ada.app.ui.texts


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
    bob.call(Seek("kuhn", {"hands": 3}, (60, 0)))
    ada.click("Play Kuhn poker · 1 min · Unrated · hands=3")
    assert bob.name in playing(ada).players


def test_whoever_seeks_is_offered_the_seeks_on_other_terms(ada, bob):
    bob.call(Seek("checkers", clock=(300, 0)))
    for label in ("Checkers", "Online", "Find an opponent", "Play Checkers · 5 min · Unrated"):
        ada.click(label)
    assert playing(ada).clock == (300, 0)
    assert bob.call(Lobby("checkers")).seeks == []


def test_cancelling_the_wait_closes_the_table(ada, bob):
    def tables():
        return [each for each in bob.call(Lobby("set")).matches if each.creator == ada.name]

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


# Looking back


def test_history_is_filtered_and_leads_to_review(ada, bob, host):
    cleo, me = host.connect("cleo"), host.connect(ada.name)
    mine, theirs = f"{ada.name} vs {bob.name}", f"{bob.name} vs cleo"
    match = finish(me, bob, "othello")
    finish(bob, cleo, "checkers")
    ada.click("History")
    ada.find(theirs)
    ada.click("Mine")
    ada.see("WON")
    assert ada.control(theirs) is None
    ada.fill("Player", bob.name)
    ada.press("return")
    ada.click("Checkers")
    ada.find(theirs)
    assert ada.control(mine) is None
    ada.click("Othello")
    ada.click(mine)
    assert isinstance(ada.screen, ReviewScreen)
    assert ada.screen.match == match


def test_the_leaderboard_plots_the_chosen_players_rating(ada, bob, host):
    dora = host.connect("dora")
    match = finish(dora, bob, "tictactoe")
    change = dora.record(match).result.ratings[0]
    for label in ("Leaderboards", "Tic-tac-toe", "dora"):
        ada.click(label)
    ada.see("Rating of dora")
    ada.see(f"{round(change.after)} ({round(change.after) - 1500:+})")
    ada.find("Rating over time")


# Servers and names


def test_a_wrong_address_and_a_taken_name_are_said_and_then_the_server_is_remembered(host):
    host.connect("taken", token="someone else's long token")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with Driver(f"127.0.0.1:{unused.getsockname()[1]}", "taken", game="pig") as window:
            window.see("Cannot reach a server at 127.0.0.1")
            window.fill("Address", host.address)
            window.press("return")
            window.see("That name is taken")
            assert window.app.ui.focused.label == "Your name"
            window.fill("Your name", "free")
            window.click("Connect")
            window.see("Looking for an opponent")
    with Driver(host.address) as window:
        window.see(f"free on {host.address}")


@pytest.mark.slow
def test_settings_last_until_the_next_run():
    with Driver() as window:
        window.find("Checkers")
        for label in ("Settings", "Dark", "Sound"):
            window.click(label)
        window.fill("Name", "Zoë")
        window.click("Change")
        window.see("You are now Zoë.")
    with Driver() as window:
        window.see("Zoë on this computer")
        assert (window.app.ui.theme, window.app.preferences.sound) == ("dark", False)


def test_a_friend_can_join_while_we_host_and_is_sent_away_when_we_stop():
    with Driver(name="ada") as window:
        window.click("Host a game")
        window.click("Start hosting")
        [address] = window.until(lambda: window.app.session.shared)
        window.see(address)
        [link] = window.app.session.pages
        window.see(link)
        assert "Leaderboards" in Visitor(link).page("/").text
        with Connection(address, "bob") as bob:
            bob.call(Create("pig", seats=["me", "@ada"]))
            window.see("bob invites you")
            window.click("Stop hosting")
            assert received(window, bob, Dropped).final


@pytest.mark.slow
def test_a_server_on_the_network_is_found_and_joined_with_a_click(ada, tmp_path, monkeypatch):
    loopback_dns.install(tmp_path, monkeypatch.setattr)
    with ServerProcess(tmp_path / "near.db", env=loopback_dns.environment(tmp_path)) as near:
        ada.click("Connect to a server")
        ada.click(near.address)
        ada.until(lambda: str(ada.app.session.address) == near.address)


@pytest.mark.slow
def test_a_lost_connection_shows_a_banner_and_the_page_catches_up(server):
    with Driver(server.address, "ada") as window:
        window.find("Checkers")
        server.kill()
        window.see("Connection lost")
        window.click("Lobby")
        server.start()
        server.connect("bob").call(Create("pig"))
        window.find("Join Pig")
        assert "Connection lost" not in window.text


@pytest.mark.slow
def test_a_server_with_tls_is_joined_by_its_advert_and_outlasts_a_stop(ada, tmp_path, monkeypatch):
    loopback_dns.install(tmp_path, monkeypatch.setattr)
    environment = loopback_dns.environment(tmp_path)
    with ServerProcess(tmp_path / "near.db", "tls_self_signed = true", environment) as near:
        ada.click("Connect to a server")
        ada.click(near.address)
        ada.until(lambda: str(ada.app.session.address) == near.address)
        near.process.terminate()
        ada.see("Connection lost")
        near.process.wait()
        near.start()
        ada.until(lambda: not ada.app.session.trouble)
