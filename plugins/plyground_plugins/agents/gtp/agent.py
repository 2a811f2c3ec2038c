"""The `gtp` agent."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any, Protocol, runtime_checkable

from plyground import BadInput, Candidate, Choice, Game, Resignation, Thought, Turn, option
from plyground._bundled import IllegalChoice
from plyground_plugins.agents.bridge import Bridge, Trail, settings
from plyground_plugins.agents.gtp.engine import Declined, Engine, Ply
from plyground_plugins.agents.search import MOST_CANDIDATES

#: With fewer seconds than this on the clock, none are spent on a score.
_HURRY = 60


@runtime_checkable
class GtpGame(Protocol):
    """A game in which seat 0 is Black, and every move is a GTP vertex or `pass`."""

    def gtp_setup(self) -> Sequence[str]:
        """The commands that choose this game's board, such as `boardsize 9`."""

    def gtp_position(self, state: Any) -> Sequence[str]:
        """The commands that turn a cleared board into a set-up position."""


class Gtp(Bridge[Engine]):
    """Asks an outside engine that speaks the Go Text Protocol."""

    example = "gtp:cmd=gnugo --mode gtp"

    time: float | None = option(None, "Seconds a move, in whole seconds", least=1)
    options: str = option("", "Commands to send first, as in level 5;set_random_seed 1")
    score: bool = option(True, "Whether to ask for an estimate of the score, which takes time")

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, GtpGame) else "the game is not one that GTP can describe"

    def start(self, words: list[str], game: Game[Any]) -> Engine:
        assert isinstance(game, GtpGame)
        self._trail = Trail(game, game.start())
        try:
            return Engine(words, [*game.gtp_setup(), *settings(self.options)], self.patience)
        except Declined as error:
            raise BadInput(f"no engine for {game.title} came of {self.cmd!r}: {error}") from None

    def consult(self, engine: Engine, turn: Turn) -> str | Choice:
        if len(turn.legal) == 1:
            return turn.legal[0]
        started, engine.cancelled = perf_counter(), turn.cancelled
        legal = {move.lower(): move for move in turn.legal}
        move = self._generate(engine, turn, "genmove")
        if move == "pass" and "kgs-genmove_cleanup" in engine.commands:
            # It may be counting on dead stones being removed, but a board is scored as it stands.
            move = self._generate(engine, turn, "kgs-genmove_cleanup")
        if move not in (*legal, "resign") and "restricted_genmove" in engine.commands:
            # Its ko rule may be laxer than the game's, and a set-up position does not show a ko.
            stones = [each for each in legal if each != "pass"]
            move = self._generate(engine, turn, "restricted_genmove", *stones)
        if move == "resign":
            raise Resignation(f"{engine.name} resigns")
        if move not in legal:
            raise IllegalChoice(f"{engine.name} chose {move[:40]!r}, which is not legal")
        candidates = [
            Candidate(legal[each], note=f"worth {worth}")
            for each, worth in engine.top_moves()
            if each in legal
        ]
        at_leisure = turn.time_left is None or turn.time_left > _HURRY
        thought = Thought(
            score=engine.lead(turn.seat) if self.score and at_leisure else None,
            seconds=perf_counter() - started,
            candidates=tuple(candidates[:MOST_CANDIDATES]),
            note=engine.name,
        )
        return Choice(legal[move], thought)

    def _generate(self, engine: Engine, turn: Turn, command: str, *among: str) -> str:
        self._show(engine, turn)
        seconds = 0.0
        if self.time is not None:
            seconds = turn.budget(self.time) or 0.0
            engine.set_clock(turn.seat, seconds, each_move=True)
        elif turn.time_left is not None:
            seconds = turn.time_left
            engine.set_clock(turn.seat, seconds, each_move=False)
        return engine.generate(command, turn.seat, among, seconds)

    def _show(self, engine: Engine, turn: Turn) -> None:
        """If the game did not begin as usual, the first position that we met is set up."""
        game = turn.game
        assert isinstance(game, GtpGame)
        if not self._trail.reaches(turn):
            self._trail = Trail(game, turn.state, skipped=len(turn.history))
        trail = self._trail
        position = () if trail.start == game.start() else tuple(game.gtp_position(trail.start))
        plies = [
            Ply(seat, str(move).lower(), forced and move == "pass")
            for (seat, move), forced in zip(trail.moves, trail.forced, strict=True)
        ]
        engine.follow(position, plies)
