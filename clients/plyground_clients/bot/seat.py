"""One agent in one match, thinking on a thread of its own."""

import copy
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, cast

from plyground import Agent, Announced, Choice, Connection, Game, Turn, load_agent, load_game
from plyground.agent import IllegalChoice, ask
from plyground.errors import Refused, Resignation
from plyground.protocol import Move, Resign, State
from plyground_clients.bot.failure import Failure, Fault
from plyground_clients.bot.retry import Unwanted, insist
from plyground_clients.bot.thoughts import sendable

#: Threads take turns at the interpreter, so each other thinker delays a move by about this much.
_CROWDING_SECONDS = 0.05
_thinking: set["Seat"] = set()

#: Makes an agent for a game, as `load_agent` does.
Load = Callable[[str, Game[Any]], Agent]


class Seeded(Random):
    """Remembers its seed, which is quicker than its state to pass to another process."""

    def __init__(self, origin: int = 0) -> None:
        super().__init__(origin)
        self.origin = origin


@dataclass(frozen=True)
class _Question:
    """A state in which the seat may move. Its history is None where a state was missed."""

    state: State
    history: tuple[Announced | None, ...]
    heard: float = field(default_factory=time.monotonic)
    cancelled: threading.Event = field(default_factory=threading.Event)


def _move(state: State, choice: Choice) -> Move:
    return Move(state.match, state.seq, choice.move, sendable(choice.thought), choice.then)


class Seat:
    """Answers the states given to `update`, until `stop`. It closes its agent afterwards.

    Without a prepared `agent`, one is made from `spec` at the first turn. After that turn, an
    `instant` agent answers within `update`, and the thread steps in only if something goes wrong.
    """

    def __init__(
        self,
        server: Connection,
        spec: str,
        agent: Agent | None,
        seed: int,
        on_failure: Callable[[Failure], None],
        load: Load = load_agent,
    ) -> None:
        self._server, self._spec, self._agent = server, spec, agent
        self._seed, self._on_failure, self._load = seed, on_failure, load
        self._game: Game[Any] | None = None
        self._changed = threading.Condition()  # guards the four below
        self._state: State | None = None
        self._history: list[Announced | None] = []
        self._question: _Question | None = None
        self._dispatched: _Question | None = None  # answered without the thread
        self.stopped = threading.Event()
        self.thread = threading.Thread(target=self._run, name="seat", daemon=True)
        self.thread.start()

    def update(self, state: State) -> None:
        """Take in the newest state. It never waits for an agent that thinks."""
        with self._changed:
            self._state = state
            first = state.ply - len(state.last)
            self._history += [None] * (first - len(self._history))
            self._history[first:] = [Announced(each.seat, each.move) for each in state.last]
            if not (self._question and self._still_stands(self._question.state, state)):
                self._pose(state)

    def forget_history(self) -> None:
        """Moves may be taken back while the connection is down."""
        with self._changed:
            self._history.clear()

    def stop(self) -> None:
        with self._changed:
            self.stopped.set()
            self._pose(None)

    def _still_stands(self, asked: State, now: State) -> bool:
        """Whether an answer to one state also answers a later one."""
        if now.legal != asked.legal or now.ply < asked.ply:
            return False
        since = self._history[asked.ply :]
        if self._game is None or self._game.race:
            return not since
        return all(move is not None and move.seat != now.seat for move in since)

    def _pose(self, state: State | None) -> None:
        if self._question:
            self._question.cancelled.set()
        if self.stopped.is_set():
            state = None
        self._question = _Question(state, tuple(self._history)) if state and state.legal else None
        # Waking a thread costs more than a random move.
        if state is None or (self._question and not self._dispatch(self._question)):
            self._changed.notify()

    def _dispatch(self, question: _Question) -> bool:
        """Answer here and now, if that takes no waiting."""
        game, agent = self._game, self._agent
        if not (game and agent and agent.instant) or None in question.history:
            return False

        def hand_back(reply: Future[Any]) -> None:
            if reply.exception():
                with self._changed:
                    if self._dispatched is question:
                        self._dispatched = None
                        self._changed.notify()

        with suppress(Exception):  # the thread will meet the same error, and report it
            choice = ask(agent, self._turn(game, question, self._seed_for(question.state)))
            if not choice.wait:
                reply = self._server.send(_move(question.state, choice))
                self._dispatched = question
                reply.add_done_callback(hand_back)
                return True
        return False

    def _run(self) -> None:
        question = None
        try:
            while question := self._question_after(question):
                if failure := self._answer(question):
                    self._give_up(failure)
                    return
        finally:
            if self._agent:
                self._agent.close()

    def _question_after(self, answered: _Question | None) -> _Question | None:
        with self._changed:
            while not self.stopped.is_set():
                question = self._question
                if question and question is not answered and question is not self._dispatched:
                    return question
                self._changed.wait()
        return None

    def _answer(self, question: _Question) -> Failure | None:
        state, turn, seed = question.state, None, self._seed_for(question.state)
        try:
            game = self._game = self._game or load_game(state.game, state.options)
            agent = self._agent = self._agent or self._load(self._spec, game)
            turn = self._turn(game, question, seed)
            _thinking.add(self)
            try:
                choice = ask(agent, turn)
            finally:
                _thinking.discard(self)
            if not question.cancelled.wait(choice.wait):
                move = _move(state, choice)
                if self._miscarries(question, move):
                    self._send(question, move)
        except Resignation:
            self._resign(state.match, question.cancelled)
        except (Exception, SystemExit) as error:
            if question.cancelled.is_set():
                return None  # an agent that is told to stop may do so however it likes
            if turn is None:
                return Failure(state.match, self._spec, error)
            return Failure.of_turn(state, self._spec, error, turn, seed)
        return None

    def _seed_for(self, state: State) -> int:
        return Random(f"{self._seed}:{state.seat}:{state.ply}").getrandbits(32)

    def _turn(self, game: Game[Any], question: _Question, seed: int) -> Turn:
        state, history = question.state, self._whole_history(question)
        assert state.seat is not None
        time_left = None
        if state.clocks:
            spent = time.monotonic() - question.heard + _CROWDING_SECONDS * len(_thinking)
            time_left = max(0.0, state.clocks[state.seat] / 1000 - spent)
        return Turn(
            game,
            state.seat,
            copy.deepcopy(state.view),  # a failure is reported with the view as it came
            state.legal,
            history,
            time_left=time_left,
            increment=state.clock[1] if state.clock and not game.race else 0.0,
            rng=Seeded(seed),
            cancelled=question.cancelled,
        )

    def _whole_history(self, question: _Question) -> tuple[Announced, ...]:
        if None not in question.history:
            return cast(tuple[Announced, ...], question.history)
        state = question.state
        record = insist(lambda: self._server.record(state.match), question.cancelled)
        history = tuple(Announced(each.seat, each.move) for each in record.moves[: state.ply])
        with self._changed:
            if question.cancelled.is_set():
                raise Unwanted
            self._history[: len(history)] = history
        return history

    def _miscarries(self, question: _Question, move: Move) -> bool:
        """Send a move, and sleep through its `ok` until there is something else to do."""
        failed = False

        def notice(reply: Future[Any]) -> None:
            nonlocal failed
            if reply.exception():
                with self._changed:
                    failed = True
                    self._changed.notify()

        self._server.send(move).add_done_callback(notice)
        with self._changed:
            while not (failed or self.stopped.is_set()) and (
                self._question is None or self._question is question
            ):
                self._changed.wait()
        return failed

    def _send(self, question: _Question, move: Move) -> None:
        """The server takes a repeated move as one, so it is safe to insist across a restart."""
        try:
            insist(lambda: self._server.call(move), question.cancelled)
        except Refused as refusal:
            if refusal.code in ("stale", "over"):
                self._withdraw(question)
            elif refusal.code == "bad_request" and move.thought is not None:
                self._send(question, Move(move.match, move.seq, move.move, None, move.then))
            else:
                raise IllegalChoice(f"the server refused the move: {refusal}") from None

    def _withdraw(self, question: _Question) -> None:
        """The question did not stand after all. Ask about a newer state, now or when it comes."""
        with self._changed:
            if self._question is question:
                newer = self._state is not None and self._state.seq > question.state.seq
                self._pose(self._state if newer else None)

    def _give_up(self, failure: Failure) -> None:
        try:
            self._on_failure(failure)
        finally:
            self._resign(failure.match, self.stopped, failure.fault)

    def _resign(self, match: str, unwanted: threading.Event, fault: Fault | None = None) -> None:
        with suppress(Refused, Unwanted):  # the match is over already, or has moved on
            if not unwanted.is_set():
                insist(lambda: self._server.call(Resign(match, fault=fault)), unwanted)
