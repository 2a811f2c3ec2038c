"""Chess as people meet it, in the window and in the terminal."""

import re

import pytest

from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import move, my_turn, spot
from tests.harness import plyground

pytestmark = pytest.mark.slow


def test_a_pawn_is_promoted_by_button_or_key_and_listed_in_algebraic_notation(server):
    wishes = {"game": "chess", "position": "8/1P4P1/8/8/8/k7/8/K6R w - - 0 1", "seed": 1}
    with Driver(server.address, "ada", opponents=["random"], **wishes) as ada:
        my_turn(ada)
        ada.click(spot(ada, "b7"))
        ada.click(spot(ada, "b8"))
        ada.click("Knight")
        ada.see("b8=N")
        move(ada, "g7g8r")
        ada.see("g8=R")


def test_a_hint_is_given_in_algebraic_notation(server):
    wishes = {"game": "chess", "position": "k7/8/1K6/8/8/8/8/7R w - - 0 1"}
    with Driver(server.address, "ada", opponents=["random"], **wishes) as ada:
        my_turn(ada)
        ada.click("Hint")
        ada.see("Hint: Rh8#")


def test_a_bots_mind_is_shown_in_algebraic_notation(server):
    wishes = {"game": "chess", "opponents": ["alphabeta:depth=2"], "first": True}
    with Driver(server.address, "ada", **wishes) as ada:
        move(ada, "e2e4")
        ada.see("Best line")
        assert not re.search("[a-h][1-8][a-h][1-8]", ada.text)


def test_algebraic_notation_is_typed_and_told_in_the_terminal(server):
    people = ["--name", "ann", "--name", "ben", "--vs", "human", "--server", server.address]
    typed = "f3\ne5\nNf9\ng2g4\nqh4\nn\n"
    shown = plyground("play", "chess", "--terminal", *people, stdin=typed).stdout
    assert "'Nf9' is not a legal move; choose from Nh3" in shown
    assert "ben plays Qh4#" in shown
    assert "ben wins." in shown
