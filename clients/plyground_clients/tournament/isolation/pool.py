"""One entrant's processes. Each is lent to a game at a time, and replaced if it fails."""

import threading
from contextlib import suppress
from typing import Any

from msgspec import Struct

from plyground import Agent, Choice, Game, PlygroundError, Turn, load_agent
from plyground.scripts import split_script
from plyground_clients.bot.failure import TooSlow
from plyground_clients.bot.seat import Seeded
from plyground_clients.tournament.entrants import Entrant
from plyground_clients.tournament.isolation.log import Log
from plyground_clients.tournament.isolation.messages import Ask, Setup
from plyground_clients.tournament.isolation.process import AgentProcess
from plyground_clients.tournament.isolation.warden import Warden

#: A game begins as the last one ends, whose process will be free in a moment.
_HANDOVER_SECONDS = 0.25
#: An installed agent may have to be compiled first.
_COMPILING_SECONDS = 900.0


class Limits(Struct, frozen=True):
    #: Seconds for a move, whatever the clock allows.
    move_time: float | None
    #: Seconds for a Python file to load.
    load_time: float
    megabytes: int


class Pool:
    def __init__(
        self,
        entrant: Entrant,
        game: str,
        options: dict[str, Any],
        limits: Limits,
        log: Log,
        warden: Warden,
    ) -> None:
        self.entrant, self.limits, self.log, self._warden = entrant, limits, log, warden
        self._setup = Setup(entrant.agent, entrant.submitted, game, options, limits.megabytes)
        #: The most games that it plays at once.
        self.size = 1
        #: Whether it has turned out to be an installed, `instant` agent, with nothing to contain.
        self.is_harmless = False
        self._changed = threading.Condition()
        self._idle: list[AgentProcess] = []
        self._lent = 0

    def load(self, spec: str, game: Game[Any]) -> Agent:
        """The agent for one game, as from `load_agent`."""
        return load_agent(spec, game) if self.is_harmless else self.lend()

    def lend(self) -> "Borrowed":
        """The agent in a process. Closing it gives the process back."""
        return Borrowed(self)

    def stock(self, wanted: int) -> None:
        """Have processes ready. If one will not start, the game that needs it says why."""
        with suppress(PlygroundError):
            for _ in range(wanted - len(self._idle)):
                if not self.is_harmless:
                    self._shelve(self._start())

    def take(self) -> AgentProcess:
        with self._changed:
            patience = _HANDOVER_SECONDS if self._lent >= self.size else 0
            self._lent += 1
            while self._changed.wait_for(lambda: self._idle, patience):
                if (process := self._idle.pop()).alive:
                    return process
                process.end()
        try:
            return self._start()
        except PlygroundError:
            self.give_back(None)
            raise

    def give_back(self, process: AgentProcess | None) -> None:
        try:
            if process:
                process.renew()
                self._shelve(process)
        except PlygroundError as error:
            self.log.note(f"It failed between games: {error}")
        finally:
            with self._changed:
                self._lent -= 1

    def _start(self) -> AgentProcess:
        is_script = self.entrant.submitted or split_script(self.entrant.agent)
        load_time = self.limits.load_time if is_script else _COMPILING_SECONDS
        process = AgentProcess(self._setup, self.entrant.folder, load_time, self.log, self._warden)
        self.is_harmless = process.is_instant and not is_script
        return process

    def _shelve(self, process: AgentProcess) -> None:
        with self._changed:
            if len(self._idle) < self.size:
                self._idle.append(process)
                self._changed.notify()
                return
        process.end()


class Borrowed(Agent):
    """Stands in for the agent in one of a pool's processes."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._process = pool, pool.take()
        self._spare: threading.Thread | None = None
        #: How long its last move took, leaving out the pipes.
        self.seconds = 0.0

    def choose(self, turn: Turn) -> Choice:
        if not self._process.alive and self._spare:  # it failed at a question that was withdrawn
            self._pool.give_back(None)
            self._process, self._spare = self._pool.take(), None
        try:
            return self._ask(turn)
        except PlygroundError:
            # The next game begins with the resignation, and its clock must not pay for the restart.
            self._order_spare().join((turn.time_left or 0) / 2)
            raise

    def close(self) -> None:
        if not self._process.alive:
            self._process.end()
        self._pool.give_back(self._process if self._process.alive else None)

    def _ask(self, turn: Turn) -> Choice:
        limit, clock = self._pool.limits.move_time, turn.time_left
        time_left, increment = clock, turn.increment
        if limit is not None and (clock is None or limit < clock):
            time_left = increment = limit  # so that `budget` keeps within it
        complaint = f"it took more than {limit:g} s over a move" if limit else "its time ran out"

        def is_overdue(seconds: float) -> bool:
            if clock is not None and seconds >= clock / 2:
                self._order_spare()
            # The clock is the server's to judge, which may have been away meanwhile.
            has_flagged = clock is not None and seconds >= clock and turn.cancelled.is_set()
            return has_flagged or (limit is not None and seconds >= limit)

        seed = turn.rng.origin if isinstance(turn.rng, Seeded) else turn.rng.getrandbits(32)
        known = turn.seat, turn.view, tuple(turn.legal), tuple(turn.history)
        answer = self._process.ask(Ask(*known, time_left, increment, seed), is_overdue, complaint)
        self.seconds = answer.seconds
        if limit is not None and not answer.seconds + answer.wait <= limit:
            raise TooSlow(complaint)
        return Choice(answer.move, answer.thought, answer.then, answer.wait)

    def _order_spare(self) -> threading.Thread:
        if self._spare is None:
            spare = threading.Thread(target=self._pool.stock, args=(1,), name="spare", daemon=True)
            spare.start()
            self._spare = spare
        return self._spare
