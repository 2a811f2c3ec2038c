"""What the bridges to outside programs share: one program at a time, restarted if it fails."""

from abc import abstractmethod
from dataclasses import replace
from time import perf_counter
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from plyground import Agent, Announced, BadInput, Choice, Game, Turn, option
from plyground_plugins.agents.program import Gone, find_program


class Closable(Protocol):
    def close(self) -> None: ...


E = TypeVar("E", bound=Closable)


class Bridge(Agent, Generic[E]):
    """Subclasses start an engine of type `E`, and put a turn to it."""

    #: A whole spec, for those who leave out `cmd`.
    example: ClassVar[str]

    cmd: str = option("", "The program and its arguments")
    patience: float = option(60.0, "Seconds to wait for an answer beyond its time", least=0.1)
    restarts: int = option(2, "How often in a match to restart a program that fails", least=0)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._engine: E | None = None
        self._failures = 0

    @abstractmethod
    def start(self, words: list[str], game: Game[Any]) -> E:
        """Run the program and greet it."""

    @abstractmethod
    def consult(self, engine: E, turn: Turn) -> str | Choice:
        """The engine's answer. If this raises `Gone`, it is put to a new engine."""

    def prepare(self, game: Game[Any]) -> None:
        try:
            self._running(game)
        except Gone as error:
            raise BadInput(f"no engine for {game.title} came of {self.cmd!r}: {error}") from None

    def choose(self, turn: Turn) -> str | Choice:
        started = perf_counter()
        while True:
            try:
                engine = self._running(turn.game)
                return self.consult(engine, _later(turn, perf_counter() - started))
            except Gone as error:
                self.close()
                if turn.cancelled.is_set():
                    return turn.legal[0]
                self._failures += 1
                if self._failures > self.restarts:
                    raise Gone(f"{error}; that is failure {self._failures} in this match") from None

    def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()

    def _running(self, game: Game[Any]) -> E:
        if not self.cmd:
            raise BadInput(f'name the program, as in "{self.example}"')
        if self._engine is None:
            self._engine = self.start(find_program(self.cmd), game)
        return self._engine


def _later(turn: Turn, seconds: float) -> Turn:
    if turn.time_left is None:
        return turn
    return replace(turn, time_left=max(0.0, turn.time_left - seconds))


class Trail:
    """A game's moves from some state, kept from turn to turn so that each is checked only once."""

    def __init__(self, game: Game[Any], start: Any, skipped: int = 0) -> None:
        """`skipped` moves of the history came before `start`."""
        self.game, self.start, self._skipped = game, start, skipped
        self.moves: list[Announced] = []
        #: For each move, whether it was the only one.
        self.forced: list[bool] = []
        self._state = start

    def reaches(self, turn: Turn) -> bool:
        """Follow a turn's history, and say whether that leads to its state."""
        game, wanted = self.game, list(turn.history[self._skipped :])
        if self.moves != wanted[: len(self.moves)]:
            self.moves, self.forced, self._state = [], [], self.start
        for seat, move in wanted[len(self.moves) :]:
            legal = game.moves(self._state, seat) if seat in game.movers(self._state) else ()
            if move is None or move not in legal:
                return False
            self.moves.append(Announced(seat, move))
            self.forced.append(len(legal) == 1)
            self._state = game.play(self._state, seat, move)
        return bool(self._state == turn.state)


def settings(written: str) -> list[str]:
    """The parts of an option that has `;` between them, each on one line."""
    return [" ".join(part.split()) for part in written.split(";") if part.strip()]
