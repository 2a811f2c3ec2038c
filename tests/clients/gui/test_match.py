"""Whole matches through real mouse and key events, against a real server."""

import json
import re
from random import Random

import pytest

from plyground.protocol import (
    Chat,
    Create,
    Decline,
    Draw,
    Join,
    Move,
    Rematch,
    Resign,
    Said,
    State,
    Takeback,
)
from plyground.registry import working
from plyground_clients.gui import sounds
from plyground_clients.gui.board import marks
from plyground_clients.gui.review.screen import ReviewScreen
from tests.clients.gui.driver import Driver, pygame
from tests.clients.gui.hands import make, move, my_turn, play_out, seated, spot
from tests.harness import ServerProcess, install_plugins, next_event
from tests.proxy import SlowLine

SHORT = {"rounds": 3, "hands": 2}
TURN_BASED = {name: game() for name, game in working("game").items() if not game.tick}
#: Random play from the usual start takes hundreds of moves.
LATE = {"chess": "r3k3/8/8/8/8/8/8/4K2R w Kq - 85 60"}
LONG = {"checkers", "othello", "pig", "set", "sliding", "sudoku"}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """A server that also has games which this process has not."""
    folder = tmp_path_factory.mktemp("server")
    games = {
        name.lower(): f"tests.clients.gui.strangers:{name}"
        for name in ("Guess", "Crowning", "Dash")
    }
    env = install_plugins(folder, "strangers", {"games": games})
    with ServerProcess(folder / "server.db", env=env) as running:
        yield running


@pytest.fixture
def name(request):
    return f"ada{abs(hash(request.node.name)) % 10**8}"


def recorded(window, seat=None):
    record = window.app.link.connection.record(window.screen.sitting.match)
    return [each.move for each in record.moves if each.seat >= 0 and seat in (None, each.seat)]


def against(server, name, game, **terms):
    """A window in the first seat, and a plain connection in the second."""
    rival = server.connect(f"{name}-rival")
    match = rival.call(Create(game, seats=["open", "me"], **terms)).match
    window = Driver(server.address, name, join=match)
    seated(window)
    return window, rival, match


def answer(rival, reply):
    state = next_event(rival, State, lambda state: reply in state.legal)
    rival.call(Move(state.match, state.seq, reply))


@pytest.mark.parametrize(
    "game", [pytest.param(n, marks=[pytest.mark.slow] * (n in LONG)) for n in TURN_BASED]
)
def test_a_whole_match_of_every_game_is_played_and_reviewed(shared, name, game):
    rules, rng = TURN_BASED[game], Random(1)
    options = {key: value for key, value in SHORT.items() if key in rules.options}
    # In a race a hasty bot would take the cards from under the pointer, so it has no rival there.
    rivals = ["best:level=1,time=1000" if rules.race else "random"] * (rules.seats - 1)
    terms = {"options": options, "position": LATE.get(game), "seed": 1}
    with Driver(shared.address, name, game=game, opponents=rivals, **terms) as ada:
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


def test_a_multiple_jump_is_dragged_hop_by_hop(shared, name):
    window, _, _ = against(shared, name, "checkers", position="B:W6,15,32:B1,4")
    with window as ada:
        ada.see("Black must capture")
        ada.drag(spot(ada, "1"), spot(ada, "5"))
        assert ada.screen.stage.board.entry.targets == {"10"}
        ada.drag(spot(ada, "1"), spot(ada, "10"))
        assert ada.screen.stage.board.entry.targets == {"19"}
        ada.drag(spot(ada, "10"), spot(ada, "19"))
        ada.see("Waiting for")
        assert recorded(ada) == ["1x10x19"]


def test_the_board_faces_the_player_until_it_is_flipped(shared, name):
    window, _, _ = against(shared, name, "checkers")
    with window as ada:
        assert spot(ada, "1")[1] > spot(ada, "32")[1]
        ada.click("Flip the board")
        assert spot(ada, "1")[1] < spot(ada, "32")[1]
        move(ada, "11-15")
        ada.see("Waiting for")


def test_a_match_is_played_and_resigned_by_keyboard_alone(shared, name):
    window, rival, _ = against(shared, name, "tictactoe")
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


def test_a_flagged_cell_is_not_opened(shared, name):
    with Driver(shared.address, name, game="minesweeper") as ada:
        my_turn(ada)
        ada.click(spot(ada, "a1"), pygame.BUTTON_RIGHT)
        ada.press("down", "right", "f")
        for cell in "a1", "a2", "e5":
            ada.click(spot(ada, cell))
        my_turn(ada)
        assert recorded(ada) == ["e5"]


def test_offers_are_made_and_answered(shared, name):
    window, rival, match = against(shared, name, "tictactoe")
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


def test_a_rated_match_has_clocks_and_a_rating_change_but_no_help(shared, name):
    window, rival, _ = against(shared, name, "tictactoe", rated=True, clock=(60, 0))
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


def test_chat_goes_both_ways_and_typing_fires_no_shortcut(shared, name):
    window, rival, match = against(shared, name, "pig")
    with window as ada:
        ada.click("Message")
        ada.press("h", "r", "return")
        assert next_event(rival, Said).text == "hr"
        rival.call(Chat("καλή τύχη", match))
        ada.see("καλή τύχη")
        assert recorded(ada) == []


def test_a_hint_finds_the_win(shared, name):
    window, rival, _ = against(shared, name, "tictactoe")
    with window as ada:
        for own, reply in ("a1", "a2"), ("b1", "b2"):
            move(ada, own)
            answer(rival, reply)
        my_turn(ada)
        ada.click("Hint")
        ada.see("Hint: c1")


@pytest.mark.parametrize("rated", [False, True])
def test_a_bots_mind_is_live_only_when_unrated_and_always_in_review(shared, name, rated):
    wishes = {"game": "tictactoe", "opponents": ["alphabeta"], "first": True, "rated": rated}
    with Driver(shared.address, name, **wishes) as ada:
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


def test_a_refused_move_is_explained_and_taken_off_the_board(shared, name):
    window, _, match = against(shared, name, "tictactoe")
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


def test_a_spectator_who_comes_late_sees_every_move_and_can_make_none(shared, name):
    first, second = shared.connect(f"{name}-1"), shared.connect(f"{name}-2")
    match = first.call(Create("tictactoe", seats=["me", "open"])).match
    second.call(Join(match))
    for player, reply in (first, "b2"), (second, "a1"), (first, "c3"):
        answer(player, reply)
    with Driver(shared.address, name, watch=match) as ada:
        seated(ada)
        ada.see("b2 a1")
        ada.click(spot(ada, "a3"))
        answer(second, "c1")
        ada.see("c3 c1")
        assert not ada.control("Resign")


def test_quick_bots_are_shown_move_by_move_until_end_skips_ahead(shared, name):
    with Driver(shared.address, name, game="tictactoe", me="random", opponents=["random"]) as ada:
        play, seen = seated(ada).play, set()
        start = play.shown.ply
        ada.until(lambda: seen.add(play.shown.ply) or play.shown.result or len(seen) > 2)
        assert seen == set(range(start, start + len(seen)))
        ada.until(lambda: play.newest.result)
        ada.press("end")
        assert "Game over" in ada.text


def test_two_people_at_one_keyboard_each_claim_in_a_race(shared, name):
    wishes = {"game": "set", "opponents": ["human"], "names": [name, f"{name}b"]}
    with Driver(shared.address, **wishes) as pair:
        made = []
        for number in "21":
            my_turn(pair)
            pair.press(number)
            made.append(my_turn(pair)[0])
            make(pair, made[-1])
        my_turn(pair)
        assert [recorded(pair, 1), recorded(pair, 0)] == [[each.move] for each in made]


def test_two_people_share_a_keyboard_and_undo_without_asking(shared, name):
    wishes = {"game": "tictactoe", "opponents": ["human"], "names": [name, f"{name}b"]}
    with Driver(shared.address, **wishes, first=True) as pair:
        move(pair, "a1", "c3")
        my_turn(pair)
        pair.click("Undo")
        pair.until(lambda: pair.screen.play.shown.ply == 1)
        move(pair, "a2", "b1", "b2", "c1")
        pair.see(f"{name} wins")


def test_secrets_are_covered_while_the_keyboard_changes_hands(shared, name):
    wishes = {"game": "rps", "opponents": ["human"], "names": [name, f"{name}b"]}
    with Driver(shared.address, **wishes, options={"rounds": 1}) as pair:
        pair.click("Show my view")
        move(pair, "rock")
        pair.see(f"Pass to {name}b")
        pair.press("s")
        assert not pair.control("Board")
        pair.press("return")
        pair.see("in secret")
        assert "rock" not in pair.app.ui.texts
        move(pair, "paper")
        pair.see(f"{name}b wins")


def test_a_game_that_only_the_server_has_offers_a_choice_of_promotion(shared, name):
    with Driver(shared.address, name, game="crowning") as ada:
        my_turn(ada)
        assert not (ada.control("Hint") or ada.control("Crown N"))
        ada.drag(spot(ada, "a"), spot(ada, "b"))
        ada.click("Crown N")
        ada.see("Game over")
        assert recorded(ada) == ["ab=N"]


def test_a_game_without_a_scene_has_pages_of_buttons(shared, name):
    with Driver(shared.address, name, game="guess") as ada:
        my_turn(ada)
        ada.click("Earlier moves")
        ada.click("n29")
        ada.see("Game over")
        assert recorded(ada) == ["n29"]


def test_a_real_time_game_without_its_plugin_says_so_and_is_stepped(shared, name):
    with Driver(shared.address, name, game="dash") as ada:
        ada.see("needs its plugin")
        move(ada, "right", "idle")
        my_turn(ada)
        assert recorded(ada) == ["right", "idle"]


def test_a_real_time_game_runs_ahead_of_a_slow_line_that_is_cut(shared, name):
    with (
        SlowLine(shared.port, 0.05) as line,
        Driver(line.address, name, game="runner", position="@      ^ F\n##########") as ada,
    ):
        screen = seated(ada)
        pacer = screen.realtime.pacer
        ada.see("Press one to start")
        ada.key_down("right")
        ada.until(lambda: len(pacer.backlog) >= 2)
        line.cut()
        ada.see("You lost")
        assert screen.play.shown.result.reason == "rules"
        assert set(recorded(ada)) == {"right"}
        assert screen.play.shown.view == json.loads(json.dumps(pacer.view))
        ada.key_up("right")
        ada.click("Play again")
        ada.see("Press one to start")


def test_sound_can_be_turned_off(shared, name, monkeypatch):
    heard = []
    monkeypatch.setattr(sounds, "play", heard.append)
    window, rival, _ = against(shared, name, "tictactoe")
    with window as ada:
        move(ada, "b2")
        ada.see("Waiting for")
        ada.click("Sound")
        answer(rival, "a1")
        my_turn(ada)
        assert heard == ["move"]


def test_review_goes_by_keys_slider_list_and_autoplay_from_any_seat(shared, name):
    window, rival, _ = against(shared, name, "rps", options={"rounds": 2})
    with window as ada:
        for own, reply in ("rock", "paper"), ("scissors", "paper"):
            state = next_event(rival, State, lambda state: state.legal and state.ply % 2 == 0)
            move(ada, own)
            ada.see("Waiting for")
            rival.call(Move(state.match, state.seq, reply))
        ada.click("Review")
        assert isinstance(ada.screen, ReviewScreen)
        slider, tape = ada.find("Position").box, ada.screen.tape

        def reaches(ply):
            ada.until(lambda: tape.state.ply == ply and tape.state.seat == tape.seat)

        ada.press("right", "right", "left")
        reaches(1)
        assert tape.state.view["choice"] == "rock"
        ada.click(rival.name)
        reaches(1)
        assert tape.state.view["choice"] is None
        ada.click("scissors")
        reaches(3)
        ada.drag(slider.center, slider.midleft)
        reaches(0)
        ada.press("space")
        reaches(2)
        ada.press("escape")
        ada.find("Rematch")


def test_a_declined_offer_is_said_to_be_and_a_withdrawn_one_is_not(shared, name):
    window, rival, match = against(shared, name, "tictactoe")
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


def test_the_caption_goes_when_a_match_is_cut_short(shared, name):
    window, rival, match = against(shared, name, "checkers")
    with window as ada:
        move(ada, "11-15")
        answer(rival, "22-18")
        ada.see("Black must capture")
        rival.call(Resign(match))
        ada.see("You won")
        assert "must capture" not in ada.text


def test_a_hints_arrow_goes_once_the_piece_has_hopped(shared, name, monkeypatch):
    window, _, _ = against(shared, name, "checkers", position="B:W6,15,32:B1,4")
    with window as ada:
        board = ada.screen.stage.board
        monkeypatch.setattr(ada.screen._panels.mind, "ideas", lambda _: [marks.Idea("1x10x19")])
        ada.click(spot(ada, "1"))
        arrow = list(marks.ideas(board.entry.scene, board._ideas))
        assert arrow[0] in board._marked()
        ada.click(spot(ada, "10"))
        assert not any(shape in arrow for shape in board._marked())


def test_a_score_that_is_a_winning_chance_is_shown_as_one(shared, name):
    with Driver(
        shared.address, name, game="pig", opponents=["expectimax:depth=2"], first=True
    ) as ada:
        move(ada, "hold")
        ada.see("% to win")
        assert not re.search(r"\d{3}\.\d\d", ada.text)


def test_a_bot_that_gives_no_reasons_is_said_to(shared, name):
    with Driver(shared.address, name, game="tictactoe", opponents=["random"], first=True) as ada:
        ada.see("once it has moved")
        move(ada, "b2")
        ada.see(f"{ada.screen.play.shown.players[1]} gave no reason for its move.")
