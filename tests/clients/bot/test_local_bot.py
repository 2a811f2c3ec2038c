import itertools
import threading
from concurrent.futures import Future
from contextlib import ExitStack
from queue import SimpleQueue

import pytest

from plyground import Agent, BadInput, Choice, Disconnected, Thought, load_agent, load_game
from plyground.protocol import Create, Draw, Move, Ping, Rematch, Resign, Takeback
from plyground.scripts import load_function
from plyground_clients.bot import local, seat
from plyground_clients.bot.local import LocalBot, account_names
from tests.clients.bot.scramble import Scramble
from tests.harness import PATIENCE, next_event
from tests.plugins.agents.toys import Heap, Pennies

PUPPET = """
from queue import SimpleQueue

asked = SimpleQueue()

def choose(turn):
    answer = SimpleQueue()
    asked.put((turn, answer.put))
    return answer.get(timeout=60)
"""


class Puppet:
    """An agent that thinks until the test gives it an answer."""

    def __init__(self, path):
        path.write_text(PUPPET)
        self.spec = str(path)
        self.asked = load_function(self.spec, "choose").__globals__["asked"]

    def turn(self):
        return self.asked.get(timeout=PATIENCE)

    def play(self, choice):
        turn, answer = self.turn()
        answer(choice)
        return turn


@pytest.fixture(autouse=True)
def toys_in_this_process(monkeypatch):
    """The registry is read once a process, too early for games that a test installs."""
    toys = {"heap": Heap, "pennies": Pennies, "scramble": Scramble}

    def load(name, options):
        return toys[name](**options) if name in toys else load_game(name, options)

    monkeypatch.setattr(local, "load_game", load)
    monkeypatch.setattr(seat, "load_game", load)


@pytest.fixture
def puppet(tmp_path):
    return Puppet(tmp_path / "puppet.py")


@pytest.fixture
def failures():
    return SimpleQueue()


@pytest.fixture
def bot(shared, puppet, failures):
    with LocalBot(shared.address, puppet.spec, on_failure=failures.put) as playing:
        yield playing


@pytest.fixture
def me(shared):
    with shared.connect() as guest:
        yield guest


def start(me, bot, game="tictactoe", **terms):
    """Begin a match with the bot in the first seat."""
    match = me.call(Create(game, seats=[f"@{bot.name}", "me"], **terms)).match
    bot.join(match)
    return match


def at(me, match, ply):
    return next_event(me, where=lambda state: (state.match, state.ply) == (match, ply))


def reply(me, match, ply, move):
    return me.call(Move(match, at(me, match, ply).seq, move))


def result(me, match):
    return next_event(me, where=lambda state: state.match == match and state.result).result


def test_a_turn_has_the_history_and_the_clock(me, bot, puppet):
    match = start(me, bot, clock=(600, 2))
    puppet.play(Choice("a1", Thought(rule="corner")))
    reply(me, match, 1, "b2")
    turn = puppet.play("c3")
    assert turn.history == ((0, "a1"), (1, "b2"))
    assert 500 < turn.time_left < 602
    assert turn.increment == 2
    assert me.record(match).moves[0].thought == {"rule": "corner"}


def test_thinking_in_one_match_does_not_hold_up_another(me, bot, puppet):
    start(me, bot)
    _, answer_slowly = puppet.turn()
    second = start(me, bot)
    puppet.play("b2")
    assert at(me, second, 1).last[-1].move == "b2"
    answer_slowly("a1")


def test_a_draw_is_declined_without_thinking_again(me, bot, puppet):
    match = start(me, bot)
    puppet.play("a1")
    reply(me, match, 1, "b2")
    turn, answer = puppet.turn()
    offered = me.call(Draw(match)).seq
    next_event(me, where=lambda state: state.seq > offered and not state.offers)
    bot.server.call(Ping())  # a round trip, after which the bot has heard of that too
    assert not turn.cancelled.is_set()
    answer("c3")
    assert at(me, match, 3).last[-1].move == "c3"
    assert puppet.asked.empty()


def test_a_takeback_is_accepted_and_cancels_the_thinking(me, bot, puppet, failures):
    match = start(me, bot)
    puppet.play("a1")
    reply(me, match, 1, "b2")
    turn, answer = puppet.turn()
    me.call(Takeback(match))
    assert turn.cancelled.wait(PATIENCE)
    answer(None)
    reply(me, match, 1, "c3")
    assert puppet.play("b2").history == ((0, "a1"), (1, "c3"))
    assert failures.empty()


def test_a_rematch_is_accepted_and_played(me, bot, puppet):
    match = start(me, bot)
    puppet.play("a1")
    at(me, match, 1)
    me.call(Resign(match))
    me.call(Rematch(match))
    again = next_event(me, where=lambda state: state.match != match)
    me.call(Move(again.match, again.seq, "b2"))
    assert puppet.play("c1").seat == 1
    assert at(me, again.match, 2).last[-1].move == "c1"


def test_a_simultaneous_move_does_not_restart_the_thinking(me, bot, puppet):
    match = start(me, bot, "pennies")
    turn, answer = puppet.turn()
    reply(me, match, 0, "heads")
    bot.server.call(Ping())  # a round trip, after which the bot has heard of that move
    assert not turn.cancelled.is_set()
    answer("heads")
    assert result(me, match).scores == (1, 0.5)
    assert puppet.asked.empty()


def test_a_move_held_back_in_a_race_is_reconsidered_when_the_position_changes(me, bot, puppet):
    match = start(me, bot, "scramble")
    puppet.play(Choice("grab", wait=3600))
    reply(me, match, 0, "grab")
    assert puppet.play(Choice("grab", wait=0.01)).history == ((1, "grab"),)
    assert at(me, match, 2).view == {"by": [1, 0]}
    puppet.play("grab")


def test_further_moves_of_a_solo_game_go_with_the_first(me, bot, puppet):
    match = me.call(Create("heap", options={"seats": 1}, seats=[f"@{bot.name}"])).match
    bot.join(match)
    puppet.play(Choice("2", then=("1", "1")))
    assert [move for _, move in puppet.play("2").history] == ["2", "1", "1"]
    assert result(me, match).reason == "rules"


def test_an_illegal_further_move_is_a_failure(me, bot, puppet, failures):
    match = me.call(Create("heap", options={"seats": 1}, seats=[f"@{bot.name}"])).match
    bot.join(match)
    puppet.play(Choice("2", then=("7",)))
    assert result(me, match).reason == "resign"
    assert "the server refused the move" in str(failures.get(timeout=PATIENCE))


def test_an_illegal_move_resigns_that_match_alone(me, bot, puppet, failures):
    spoiled = start(me, bot)
    _, spoil = puppet.turn()
    other = start(me, bot)
    spoil("z9")
    assert result(me, spoiled).reason == "resign"
    assert me.record(spoiled).moves == []
    assert "the agent chose 'z9'" in str(failures.get(timeout=PATIENCE))
    puppet.play("a1")
    assert at(me, other, 1).result is None


def test_an_unsendable_thought_does_not_cost_the_move(me, bot, puppet):
    match = start(me, bot)
    puppet.play(Choice("a1", Thought(nodes=10**30)))
    assert at(me, match, 1).last[-1].move == "a1"


def test_an_adopted_match_has_its_whole_history(shared, me, bot, puppet):
    match = start(me, bot, "heap", options={"size": 60})
    for ply in range(1, 40, 2):
        puppet.play("1")
        reply(me, match, ply, "1")
    abandoned, answer = puppet.turn()
    answer(Choice("1", wait=3600))
    bot.close()
    assert abandoned.cancelled.is_set()
    with LocalBot(shared.address, puppet.spec) as successor:
        successor.adopt(match)
        assert puppet.play("1").history == ((0, "1"), (1, "1")) * 20
        assert at(me, match, 41).result is None


def test_an_adopting_bot_has_its_agent_ready_before_its_turn(shared, me, bot, puppet):
    match = start(me, bot)
    puppet.play("a1")
    seq = at(me, match, 1).seq
    bot.close()
    loaded = []

    def load(spec, game):
        loaded.append(spec)
        return load_agent(spec, game)

    with LocalBot(shared.address, puppet.spec, load=load) as successor:
        successor.adopt(match)
        assert loaded == [puppet.spec]
        me.call(Move(match, seq, "b2"))
        puppet.play("c3")
        assert loaded == [puppet.spec]


def test_a_bot_thinking_while_the_server_is_killed_plays_exactly_one_move(server, puppet):
    me = server.connect("ada", reconnect=True)
    with LocalBot(server.address, puppet.spec) as bot:
        match = start(me, bot, "tictactoe")
        _, answer = puppet.turn()
        server.kill()
        answer("a1")
        server.start()
        reply(me, match, 1, "b2")
        turn, answer = puppet.turn()
        assert turn.history == ((0, "a1"), (1, "b2"))
        assert [played.move for played in me.record(match).moves] == ["a1", "b2"]
        answer("c3")


def test_an_unsuitable_agent_takes_no_seat(shared, me):
    with LocalBot(shared.address, "rules") as bot:
        match = me.call(Create("othello", seats=["me", f"@{bot.name}"])).match
        with pytest.raises(BadInput, match="cannot play Othello"):
            bot.join(match)
    assert me.record(match).started is None


def test_a_name_that_is_someone_elses_gets_a_number(shared):
    shared.connect("greedy", token="a token that the bot does not have")
    with LocalBot(shared.address, "greedy", taken=["Greedy-2"]) as bot:
        assert bot.name == "greedy-3"


@pytest.mark.parametrize(
    ("spec", "names"),
    [
        ("minimax:depth=4", ["minimax:depth=4", "minimax:depth=4-2"]),
        ("../bots/my bot.py:level=2", ["my bot.py:level=2", "my bot.py:level=2-2"]),
        ("./Guest-1.py", ["bot-Guest-1.py", "bot-Guest-1.py-2"]),
        ("x" * 50, ["x" * 40, "x" * 38 + "-2"]),
    ],
)
def test_account_names_keep_to_the_rules(spec, names):
    assert list(itertools.islice(account_names(spec), 2)) == names


class Hasty(Agent):
    """Notes the thread that each turn came on."""

    instant = True
    fails_at: int = -1

    def prepare(self, game):
        self.threads = []

    def choose(self, turn):
        self.threads.append(threading.current_thread().name)
        if len(turn.history) == self.fails_at:
            raise KeyError("oops")
        return turn.legal[0]


@pytest.fixture
def seat_hasty(shared, me, failures):
    with ExitStack() as bots:

        def sit(agent):
            agent.prepare(None)
            bot = LocalBot(shared.address, "hasty", load=lambda *_: agent, on_failure=failures.put)
            return bot, start(me, bots.enter_context(bot))

        yield sit


def test_an_instant_agent_needs_its_thread_only_for_its_first_turn(me, seat_hasty):
    _, match = seat_hasty(agent := Hasty())
    reply(me, match, 1, "c3")
    reply(me, match, 3, "b3")
    assert result(me, match).scores[0] == 1
    assert agent.threads == ["seat", "reader", "reader"]


def test_an_instant_agent_that_raises_forfeits_like_any_other(me, seat_hasty, failures):
    _, match = seat_hasty(Hasty(fails_at=2))
    reply(me, match, 1, "c3")
    assert result(me, match).detail == "crash"
    assert "KeyError" in str(failures.get(timeout=PATIENCE))


def test_an_instant_move_that_is_lost_is_sent_again(me, seat_hasty, monkeypatch):
    bot, match = seat_hasty(Hasty())
    seq, send, lost = at(me, match, 1).seq, bot.server.send, Future()
    lost.set_exception(Disconnected("the line went"))
    replies = [lost]
    monkeypatch.setattr(bot.server, "send", lambda move: replies.pop() if replies else send(move))
    me.call(Move(match, seq, "c3"))
    assert at(me, match, 3).last[-1].move == "b1"
    assert not replies
