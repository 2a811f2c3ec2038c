"""The `uci` agent. It knows chess only by the view, so it loads without the `chess` extra."""

from typing import Any

from plyground import Choice, Game, Resignation, Turn, option
from plyground._bundled import IllegalChoice
from plyground_plugins.agents.bridge import Bridge, Trail, settings
from plyground_plugins.agents.search import DEFAULT_TIME
from plyground_plugins.agents.uci.engine import Engine

#: Seconds of the clock that the engine is not told of, for the network and a busy machine.
_RESERVE = 0.15
#: UCI has no word for resigning. Engines that do so send one of these as their move.
_GIVING_UP = "resign", "0000"


class Uci(Bridge[Engine]):
    """Asks an outside chess engine that speaks the Universal Chess Interface."""

    example = "uci:cmd=stockfish"

    time: float | None = option(None, "Seconds a move", least=0)
    depth: int | None = option(None, "Plies to look ahead", least=1, most=1000)
    nodes: int | None = option(None, "Positions to search a move", least=1)
    options: str = option("", "The engine's own, as in Hash=64;Skill Level=5")
    resign: float | None = option(None, "Resign when this many pawns behind", least=0)

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        view = game.view(game.start(), None)
        is_chess = isinstance(view, dict) and view.keys() >= {"fen", "since"}
        return None if is_chess else "UCI is for chess"

    def start(self, words: list[str], game: Game[Any]) -> Engine:
        self._trail = Trail(game, game.start())
        return Engine(words, settings(self.options), self.patience)

    def consult(self, engine: Engine, turn: Turn) -> Choice:
        limits, seconds = self._limits(turn)
        if len(turn.legal) < len(turn.game.moves(turn.state, turn.seat)):  # as in an analysis
            limits += ["searchmoves", *turn.legal]
        move, report = engine.search(self._position(turn), limits, seconds, turn.cancelled)
        if move in _GIVING_UP:
            raise Resignation(f"{engine.name} resigns")
        if move not in turn.legal:
            raise IllegalChoice(f"{engine.name} chose {move[:40]!r}, which is not legal")
        thought = report.thought(move, turn.legal, engine.name)
        if self.resign is not None and thought.score is not None and thought.score < -self.resign:
            raise Resignation(f"{engine.name} resigns")
        return Choice(move, thought)

    def _position(self, turn: Turn) -> str:
        """The whole game if it began as usual, or else as much of it as repetitions need."""
        start, moves = f"fen {turn.view['since']['fen']}", turn.view["since"]["moves"]
        if self._trail.reaches(turn):
            start, moves = "startpos", [move for _, move in turn.history]
        return " ".join([start, "moves", *moves]) if moves else start

    def _limits(self, turn: Turn) -> tuple[list[str], float | None]:
        """The words after `go`, and the most seconds that they allow."""
        limits = {"depth": self.depth, "nodes": self.nodes}
        if self.time is None and turn.time_left is not None:
            seconds: float | None = max(turn.time_left - _RESERVE, turn.time_left / 4)
            # A turn has only its own seat's clock, so that stands for both.
            limits |= dict.fromkeys(("wtime", "btime"), _ms(seconds))
            limits |= dict.fromkeys(("winc", "binc"), round(1000 * turn.increment))
        else:
            unbounded = self.time is None and not (self.depth or self.nodes)
            seconds = turn.budget(DEFAULT_TIME if unbounded else self.time)
            limits["movetime"] = _ms(seconds)
        return [f"{name} {value}" for name, value in limits.items() if value], seconds


def _ms(seconds: float | None) -> int | None:
    """Never 0, which engines take for no limit."""
    return None if seconds is None else max(1, round(1000 * seconds))
