"""Writing in cells, and sliding tiles, through real mouse and key events."""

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
