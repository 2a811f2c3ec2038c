"""Starting and resuming a match."""

import pytest

from plyground.protocol import Move, Who
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import playing


def test_the_first_game_is_two_clicks_away_on_the_embedded_server():
    with Driver() as window:
        window.click("Tic-tac-toe")
        window.click("Play")
        state = playing(window)
    assert (state.game, state.seat, state.seats[1].agent) == ("tictactoe", 0, "best:level=4")


def test_a_tiles_text_is_cut_between_words(ada):
    ada.resize((800, 2000))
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


def test_a_remembered_option_that_is_no_longer_a_choice_gives_way(ada):
    ada.app.preferences.remember_setup("pig", {"mode": "friend", "options": {"seats": 99}})
    ada.click("Pig")
    ada.click("Play")
    assert len(playing(ada).players) == 2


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
