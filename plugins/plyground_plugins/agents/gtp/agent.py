"""The `gtp` agent."""

from time import perf_counter
from typing import Any

from plyground import Agent, BadInput, Choice, Game, PlygroundError, Thought, Turn, option
from plyground_plugins.agents.gtp.engine import Declined, Engine, Ply
from plyground_plugins.agents.program import Gone, find_program


class Gtp(Agent):
    """Asks an outside engine that speaks the Go Text Protocol."""

    command: str = option("", "The program and its arguments")
    time: float | None = option(None, "Seconds a move, in whole seconds", least=1)
    patience: float = option(60.0, "Seconds to wait for an answer beyond its time", least=0.1)
    restarts: int = option(2, "How often in a match to restart an engine that fails", least=0)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._engine: Engine | None = None
        self._failures = 0

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if game.supplies("gtp_setup") else "the game is not one that GTP can describe"

    def prepare(self, game: Game[Any]) -> None:
        try:
            self._running(game)
        except (Gone, Declined) as error:
            raise BadInput(
                f"no GTP engine for {game.title} came of {self.command!r}: {error}"
            ) from None

    def choose(self, turn: Turn) -> str | Choice:
        plies, started = _plies(turn), perf_counter()
        if len(turn.legal) == 1:
            return turn.legal[0]
        while True:
            try:
                engine = self._running(turn.game)
                move = self._consult(engine, turn, plies, perf_counter() - started)
                break
            except Gone:
                self.close()  # GTP has no way to interrupt an engine
                if turn.cancelled.is_set():
                    return turn.legal[0]
                self._failures += 1
                if self._failures > self.restarts:
                    raise
        for legal in turn.legal:
            if legal.lower() == move:
                return Choice(legal, Thought(seconds=perf_counter() - started, note=engine.name))
        what = "resigns" if move == "resign" else f"chose {move[:40]!r}, which is not legal"
        raise PlygroundError(f"{engine.name} {what}")

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = None

    def _running(self, game: Game[Any]) -> Engine:
        if not self.command:
            raise BadInput('name the engine, as in "gtp:command=PROGRAM ARGUMENTS"')
        if self._engine is None:
            self._engine = Engine(find_program(self.command), game.gtp_setup(), self.patience)
        return self._engine

    def _consult(self, engine: Engine, turn: Turn, plies: list[Ply], spent: float) -> str:
        engine.cancelled = turn.cancelled
        engine.follow(plies)
        seconds = 0.0
        if self.time is not None:
            seconds = turn.budget(self.time) or 0.0
            engine.set_clock(turn.seat, seconds, each_move=True)
        elif turn.time_left is not None:
            seconds = max(0.0, turn.time_left - spent)
            engine.set_clock(turn.seat, seconds, each_move=False)
        return engine.generate(turn.seat, seconds)


def _plies(turn: Turn) -> list[Ply]:
    """The moves so far, which must lead to the turn from the usual start."""
    game, plies, state = turn.game, [], turn.game.start()
    for seat, move in turn.history:
        legal = game.moves(state, seat) if seat in game.movers(state) else ()
        if move is None or move not in legal:
            break
        plies.append(Ply(seat, move.lower(), move == "pass" and len(legal) == 1))
        state = game.play(state, seat, move)
    if len(plies) < len(turn.history) or state != turn.state:
        raise BadInput("GTP cannot convey a set-up position; give the opening as moves instead")
    return plies
