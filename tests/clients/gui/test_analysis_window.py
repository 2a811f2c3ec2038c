"""Analysis in the window's review, through real events."""

import pytest

from plyground.protocol import Annotations
from plyground_clients.gui import launch
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import move, my_turn, seated
from tests.clients.stored import SLIP, imported, record_of

pytestmark = pytest.mark.slow


def reviewing(window, match):
    window.until(lambda: window.app.session)
    launch.review(window.app, match)
    window.find("Autoplay")
    return window.screen


def test_analysis_marks_the_list_draws_the_better_move_and_is_there_next_time():
    (match,) = imported(record_of("a1 b2 c3 a3 b1 c1"))
    with Driver(name="ada", size=(800, 600)) as ada:
        screen = reviewing(ada, match)
        ada.click("Analyse")
        ada.see("Winning chances of X")
        assert ada.app.session.thinker._child, "it thought in the window's own process"
        ada.press("m", "m")
        ada.see("Better: c1")
        assert screen.tape.at == 5
        assert [idea.move for idea in screen.stage.board._ideas] == ["c1"]
        assert "?? b1" in ada.text
        ada.press("escape")
        reviewing(ada, match)
        assert "?? b1" in ada.text
        assert ada.control("Analyse") is None


def test_the_window_answers_while_it_analyses_and_stopping_stores_nothing():
    (match,) = imported(record_of("roll 1 " * 2000, "pig"))
    with Driver(name="ada") as ada:
        screen = reviewing(ada, match)
        assert ada.control("Play on from here") is None
        ada.click("Analyse")
        ada.see("Analysing")
        ada.press("right")
        ada.until(lambda: screen.tape.shown_at == 1)
        ada.click("Stop analysing")
        ada.find("Analyse")
        assert ada.app.link.connection.call(Annotations(match)).analysis is None


def test_a_position_is_played_on_against_a_bot_from_either_side():
    (match,) = imported(record_of(SLIP))
    with Driver(name="ada") as ada:
        reviewing(ada, match)
        ada.press("right")
        ada.click("Play on from here")
        ada.click("O")
        ada.click("Play")
        state = seated(ada).play.shown
        assert (state.seat, state.rated, state.seats[0].bot) == (1, False, True)
        assert {action.move for action in my_turn(ada)} == {
            f"{column}{row}" for column in "abc" for row in "123"
        } - {"b2"}
        move(ada, "a1")
        assert len(my_turn(ada)) == 6


def test_a_game_that_cannot_be_analysed_has_no_button():
    (match,) = imported(record_of("rock", game="rps"))
    with Driver(name="ada") as ada:
        reviewing(ada, match)
        assert ada.control("Analyse") is None
