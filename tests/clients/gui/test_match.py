"""Entering moves through real mouse and key events, against a real server."""

from random import Random

import pygame
import pytest

from plyground.protocol import Create, Join, Move, Resign
from plyground.registry import working
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import make, move, my_turn, play_out, seated, spot
from tests.clients.gui.rivals import against, answer, recorded

SHORT = {"rounds": 3, "hands": 2}
TURN_BASED = {name: game() for name, game in working("game").items() if not game.tick}
#: Random play from the usual start takes hundreds of moves.
LATE = {"chess": "r3k3/8/8/8/8/8/8/4K2R w Kq - 85 60"}
LONG = {"checkers", "othello", "pig", "set", "sliding", "sudoku"}


@pytest.mark.parametrize(
    "game", [pytest.param(n, marks=[pytest.mark.slow] * (n in LONG)) for n in TURN_BASED]
)
def test_a_whole_match_of_every_game_is_played_and_reviewed(host, name, game):
    rules, rng = TURN_BASED[game], Random(1)
    options = {key: value for key, value in SHORT.items() if key in rules.options}
    # In a race a hasty bot would take the cards from under the pointer, so it has no rival there.
    rivals = ["best:level=1,time=1000" if rules.race else "random"] * (rules.seats - 1)
    terms = {"options": options, "position": LATE.get(game), "seed": 1}
    with Driver(host.address, name, game=game, opponents=rivals, **terms) as ada:
        screen = seated(ada)

        def choose(actions):
            if not rules.race:
                return rng.choice(actions)
            ada.press("?")
            hint = ada.until(lambda: screen.hint.choice)
            return next(action for action in actions if action.move == hint.move)

        made = play_out(ada, choose)
        assert screen.play.shown.result.reason == "rules"
        assert made == recorded(ada, screen.play.shown.seat)
        final = screen.play.shown.scene

        ada.click("Review")
        ada.find("Autoplay")
        ada.press("end")
        tape = ada.screen.tape
        ada.until(lambda: tape.shown_at == tape.length)
        assert tape.state.scene.shapes == final.shapes


def test_a_multiple_jump_is_dragged_hop_by_hop(host, name):
    window, _, _ = against(host, name, "checkers", position="B:W6,15,32:B1,4")
    with window as ada:
        ada.see("Black must capture")
        ada.drag(spot(ada, "1"), spot(ada, "5"))
        assert ada.screen.stage.board.entry.targets == {"10"}
        ada.drag(spot(ada, "1"), spot(ada, "10"))
        assert ada.screen.stage.board.entry.targets == {"19"}
        ada.drag(spot(ada, "10"), spot(ada, "19"))
        ada.see("Waiting for")
        assert recorded(ada) == ["1x10x19"]


def test_the_board_faces_the_player_until_it_is_flipped(host, name):
    window, _, _ = against(host, name, "checkers")
    with window as ada:
        assert spot(ada, "1")[1] > spot(ada, "32")[1]
        ada.click("Flip the board")
        assert spot(ada, "1")[1] < spot(ada, "32")[1]
        move(ada, "11-15")
        ada.see("Waiting for")


def test_a_match_is_played_and_resigned_by_keyboard_alone(host, name):
    window, rival, _ = against(host, name, "tictactoe")
    with window as ada:
        ada.press("down", "down", "right", "return")
        answer(rival, "a1")
        my_turn(ada)
        ada.find("Resign")
        for _ in range(12):
            if ada.app.ui.focused.label != "Resign":
                ada.press("tab")
        ada.press("return")
        assert ada.until(lambda: ada.app.ui.focused).label == "Play on"
        ada.press("tab", "return")
        ada.see("You lost")
        assert recorded(ada) == ["b2", "a1"]


def test_a_flagged_cell_is_not_opened(host, name):
    with Driver(host.address, name, game="minesweeper") as ada:
        my_turn(ada)
        ada.click(spot(ada, "a1"), pygame.BUTTON_RIGHT)
        ada.press("down", "right", "f")
        for cell in "a1", "a2", "e5":
            ada.click(spot(ada, cell))
        my_turn(ada)
        assert recorded(ada) == ["e5"]


def test_a_refused_move_is_explained_and_taken_off_the_board(host, name):
    window, _, match = against(host, name, "tictactoe")
    with window as ada:
        board, seq = ada.screen.stage.board, ada.screen.play.shown.seq
        ada.app.link.connection.call(Move(match, seq, "a1"))  # as from another window
        board.enter("b2")
        ada.see("Too late")
        assert not board.waiting
        assert recorded(ada) == ["a1"]


def test_a_move_made_while_the_server_is_down_is_played_once(server):
    wishes = {"game": "pig", "opponents": ["random"], "first": True}
    with Driver(server.address, "ada", **wishes) as ada:
        move(ada, "hold")
        actions = my_turn(ada)
        server.kill()
        ada.see("Connection lost")
        make(ada, actions[0])
        ada.press(*actions[0].keys)
        server.start()
        my_turn(ada)
        assert recorded(ada, 0) == ["hold", actions[0].move]
        assert "Connection lost" not in ada.text


def test_a_spectator_who_comes_late_sees_every_move_and_can_make_none(host, name):
    first, second = host.connect(f"{name}-1"), host.connect(f"{name}-2")
    match = first.call(Create("tictactoe", seats=["me", "open"])).match
    second.call(Join(match))
    for player, reply in (first, "b2"), (second, "a1"), (first, "c3"):
        answer(player, reply)
    with Driver(host.address, name, watch=match) as ada:
        seated(ada)
        ada.see("b2 a1")
        ada.click(spot(ada, "a3"))
        answer(second, "c1")
        ada.see("c3 c1")
        assert not ada.control("Resign")


def test_quick_bots_are_shown_move_by_move_until_end_skips_ahead(host, name):
    with Driver(host.address, name, game="tictactoe", me="random", opponents=["random"]) as ada:
        play, seen = seated(ada).play, set()
        start = play.shown.ply
        ada.until(lambda: seen.add(play.shown.ply) or play.shown.result or len(seen) > 2)
        assert seen == set(range(start, start + len(seen)))
        ada.until(lambda: play.newest.result)
        ada.press("end")
        assert "Game over" in ada.text


def test_a_game_that_only_the_server_has_offers_a_choice_of_promotion(host, name):
    with Driver(host.address, name, game="crowning") as ada:
        my_turn(ada)
        assert not (ada.control("Hint") or ada.control("Crown N"))
        ada.drag(spot(ada, "a"), spot(ada, "b"))
        ada.click("Crown N")
        ada.see("Game over")
        assert recorded(ada) == ["ab=N"]


def test_a_game_without_a_scene_has_pages_of_buttons(host, name):
    with Driver(host.address, name, game="guess") as ada:
        my_turn(ada)
        ada.click("Earlier moves")
        ada.click("n29")
        ada.see("Game over")
        assert recorded(ada) == ["n29"]


def test_the_caption_goes_when_a_match_is_cut_short(host, name):
    window, rival, match = against(host, name, "checkers")
    with window as ada:
        move(ada, "11-15")
        answer(rival, "22-18")
        ada.see("Black must capture")
        rival.call(Resign(match))
        ada.see("You won")
        assert "must capture" not in ada.text
