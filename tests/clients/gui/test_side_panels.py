"""What stands beside the board: offers, clocks, chat, hints and a bot's mind."""

import re

import pytest

from plyground import Refused
from plyground.protocol import Chat, Decline, Draw, Record, Rematch, Said, Takeback
from plyground_clients.gui import sounds
from plyground_clients.gui.board import marks
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import move, my_turn, play_out, playing, spot
from tests.clients.gui.rivals import against, answer, recorded
from tests.harness import next_event

pytestmark = pytest.mark.slow


def test_offers_are_made_and_answered(host, name):
    window, rival, match = against(host, name, "tictactoe")
    with window as ada:
        move(ada, "b2")
        answer(rival, "a1")
        rival.call(Takeback(match))
        ada.see("offers a takeback")
        ada.click("Accept")
        ada.until(lambda: ada.screen.play.shown.ply == 1)
        assert "a1" not in ada.text
        rival.call(Draw(match))
        ada.click("Decline")
        ada.click("Draw")
        ada.see("You have offered a draw")
        rival.call(Draw(match))
        ada.see("Draw by agreement")
        rival.call(Rematch(match))
        ada.click("Accept")
        ada.until(lambda: getattr(ada.screen, "play", None) and ada.screen.play.shown.seat == 1)


def test_a_declined_offer_is_said_to_be_and_a_withdrawn_one_is_not(host, name):
    window, rival, match = against(host, name, "tictactoe")
    with window as ada:
        ada.click("Draw")
        ada.click("Withdraw")
        ada.until(lambda: not ada.control("Withdraw"))
        assert "declined" not in ada.text
        move(ada, "b2")
        answer(rival, "a1")
        my_turn(ada)
        ada.click("Draw")
        ada.find("Withdraw")
        rival.call(Decline(match, offer="draw"))
        ada.see("Your offer of a draw was declined.")


def test_a_rated_match_has_clocks_and_a_rating_change_but_no_help(host, name):
    window, rival, _ = against(host, name, "tictactoe", rated=True, clock=(60, 0))
    with window as ada:
        for own, reply in ("a1", "a2"), ("b1", "b2"):
            move(ada, own)
            answer(rival, reply)
        my_turn(ada)
        ada.see("0:58")
        assert not (ada.control("Hint") or ada.control("Undo"))
        move(ada, "c1")
        ada.see("You won")
        change = ada.screen.play.shown.result.ratings[0]
        ada.see(f"+{round(change.after) - round(change.before)}")


def test_chat_goes_both_ways_and_typing_fires_no_shortcut(host, name):
    window, rival, match = against(host, name, "pig")
    with window as ada:
        ada.click("Message")
        ada.press("h", "r", "return")
        assert next_event(rival, Said).text == "hr"
        rival.call(Chat("καλή τύχη", match))
        ada.see("καλή τύχη")
        assert recorded(ada) == []


def test_a_message_that_cannot_be_sent_stays_in_its_field(server):
    window, _, _ = against(server, "ada", "pig")
    with window as ada:
        server.kill()
        ada.see("Connection lost")
        ada.fill("Message", "good luck")
        ada.press("return")
        ada.see("good luck")


def test_the_list_of_moves_is_asked_for_again_after_a_refusal(host, name, monkeypatch):
    window, rival, match = against(host, name, "tictactoe")
    with window as ada:
        move(ada, "b2")
        answer(rival, "a1")
        my_turn(ada)
        ada.press("escape")
        link, refused = ada.app.link, []

        def send(request, then=None, failed=None, send=link.send, **more):
            if isinstance(request, Record) and not refused:
                refused.append(request)
                ada.app.mailbox.post(lambda: failed(Refused("unavailable", "not just now")))
            else:
                send(request, then, failed, **more)

        monkeypatch.setattr(link, "send", send)
        ada.click("Resume Tic-tac-toe")
        move(ada, "c3")
        ada.until(lambda: [each.move for each in ada.screen.play.moves] == ["b2", "a1", "c3"])
        assert refused == [Record(match, 0)]


def test_a_hint_finds_the_win(host, name):
    window, rival, _ = against(host, name, "tictactoe")
    with window as ada:
        for own, reply in ("a1", "a2"), ("b1", "b2"):
            move(ada, own)
            answer(rival, reply)
        my_turn(ada)
        ada.click("Hint")
        ada.see("Hint: c1")


def test_a_hints_arrow_goes_once_the_piece_has_hopped(host, name, monkeypatch):
    window, _, _ = against(host, name, "checkers", position="B:W6,15,32:B1,4")
    with window as ada:
        board = ada.screen.stage.board
        monkeypatch.setattr(ada.screen._panels.mind, "ideas", lambda _: [marks.Idea("1x10x19")])
        ada.click(spot(ada, "1"))
        arrow = list(marks.ideas(board.entry.scene, board._ideas))
        assert arrow[0] in board._marked()
        ada.click(spot(ada, "10"))
        assert not any(shape in arrow for shape in board._marked())


@pytest.mark.parametrize("rated", [False, True])
def test_a_bots_mind_is_live_only_when_unrated_and_always_in_review(host, name, rated):
    wishes = {"game": "tictactoe", "opponents": ["alphabeta"], "first": True, "rated": rated}
    with Driver(host.address, name, **wishes) as ada:
        move(ada, "b2")
        my_turn(ada)
        assert ("nodes" in ada.text) != rated
        play_out(ada, lambda actions: actions[0])
        ada.click("Review")
        ada.find("Autoplay")
        ada.press("right", "right")
        ada.see("nodes")
        ada.click("Score graph")
        assert ada.screen.tape.at > 2


def test_a_score_that_is_a_winning_chance_is_shown_as_one(host, name):
    with Driver(
        host.address, name, game="pig", opponents=["expectimax:depth=2"], first=True
    ) as ada:
        move(ada, "hold")
        ada.see("% to win")
        assert not re.search(r"\d{3}\.\d\d", ada.text)


def test_a_bot_that_gives_no_reasons_is_said_to(host, name):
    with Driver(host.address, name, game="tictactoe", opponents=["random"], first=True) as ada:
        ada.see("once it has moved")
        move(ada, "b2")
        ada.see(f"{ada.screen.play.shown.players[1]} gave no reason for its move.")


def test_sound_can_be_turned_off(host, name, monkeypatch):
    heard = []
    monkeypatch.setattr(sounds, "play", heard.append)
    window, rival, _ = against(host, name, "tictactoe")
    with window as ada:
        move(ada, "b2")
        ada.see("Waiting for")
        ada.click("Sound")
        answer(rival, "a1")
        my_turn(ada)
        assert heard == ["move"]


def test_a_long_name_is_set_smaller_rather_than_cut_short(host):
    wishes = {"game": "tictactoe", "opponents": ["alphabeta:depth=2"], "clock": (60, 0)}
    with Driver(host.address, "brief", size=(800, 600), **wishes) as ada:
        playing(ada)
        assert "alphabeta:depth=2" in ada.app.ui.texts
