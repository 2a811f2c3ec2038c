"""Writing in cells, and sliding tiles, through real mouse and key events."""

import pygame
import pytest

from plyground import load_problem
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import my_turn, seated, spot


def test_digits_are_written_and_pencil_marks_stay_in_the_window(server):
    position = load_problem("sudoku").example
    with Driver(server.address, "ada", game="sudoku", position=position) as ada:
        my_turn(ada)
        screen = seated(ada)
        writer = screen.stage.board.writer
        ada.press("right", "right", "p", "2", "5", "8", "8", "p")
        assert (writer.chosen, writer.marks["r1c2"]) == ("r1c2", {"2", "5"})
        ada.key_down("left shift")
        ada.press("1")
        ada.key_up("left shift")
        ada.press("right", "4")  # a clue
        for name in "r9c2", "2":
            ada.click(spot(ada, name))
        my_turn(ada)
        assert writer.marks["r1c2"] == {"1", "5"}

        ada.press("?")
        ada.see("r9c2 is not 2")
        ada.press("backspace")
        my_turn(ada)
        for name in "r1c2", "erase":
            ada.click(spot(ada, name))
        assert not writer.marks["r1c2"]
        ada.press("?")
        ada.see("fits nowhere else")
        record = ada.app.link.connection.record(screen.sitting.match)
        assert [played.move for played in record.moves] == ["r9c2=2", "r9c2="]


@pytest.mark.slow
def test_a_tile_slides_by_a_click_or_an_arrow(server):
    terms = {"game": "sliding", "options": {"size": 3}, "position": "1 2 3 4 0 6 7 5 8"}
    with Driver(server.address, "ada", **terms) as ada:
        my_turn(ada)
        ada.click(spot(ada, "5"))
        my_turn(ada)
        ada.press("up", "left")
        ada.see("Solved in 2 moves")


def test_digits_typed_faster_than_the_server_answers_are_all_played(server):
    position = load_problem("sudoku").example
    with Driver(server.address, "ada", game="sudoku", position=position) as ada:
        my_turn(ada)
        screen = seated(ada)
        for key in "right", "1", "right", "2", "backspace", "down", "7":
            screen.stage.board.key(key, {key})  # with no turn of the window's loop between
        ada.until(lambda: len(screen.play.moves) == 4)
        moves = [played.move for played in screen.play.moves]
        assert moves == ["r1c1=1", "r1c2=2", "r1c2=", "r2c2=7"]


@pytest.mark.slow
def test_two_racers_at_one_keyboard_each_have_their_own_pencil_marks(server):
    terms = {"game": "sudoku", "options": {"seats": 2}, "opponents": ["human"]}
    with Driver(server.address, "ada", position=load_problem("sudoku").example, **terms) as ada:
        screen = seated(ada)
        ada.click("Show my view")
        ada.press("right", "p", "5", "escape")
        mine = screen.play.shown.seat
        for seat, marks in (1 - mine, set()), (mine, {"5"}):
            ada.press(str(seat + 1))
            ada.click("Show my view")
            assert (screen.play.shown.seat, screen.stage.board.writer.marks["r1c1"]) == (
                seat,
                marks,
            )


@pytest.mark.slow
def test_arrows_pressed_faster_than_the_server_answers_all_slide(server):
    terms = {"game": "sliding", "options": {"size": 3}, "position": "0 2 3 1 4 6 7 5 8"}
    with Driver(server.address, "ada", **terms) as ada:
        my_turn(ada)
        for key in pygame.K_UP, pygame.K_LEFT, pygame.K_UP, pygame.K_LEFT:
            ada.screen.key(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
        ada.see("Solved in 4 moves")
