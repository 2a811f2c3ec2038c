"""What minimax and alpha-beta share: leaves, the clock, iterative deepening and the report."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from plyground import Candidate, Choice, Game, Thought, TreeStep, Turn, option
from plyground_plugins.agents.evaluation import DECISIVE, Evaluating, Evaluation, outcome
from plyground_plugins.agents.timer import Timer

MAX_DEPTH = 100
#: Seconds a move when neither a depth nor a time is given.
DEFAULT_TIME = 1.0
#: A thought has to fit in a small message.
MOST_CANDIDATES = 10


class Line(NamedTuple):
    """Moves from some state, and the score that they lead to for the searching seat."""

    score: float
    moves: tuple[str, ...] = ()
    #: Whether the search was cut short here, so that the true score may be lower.
    bound: bool = False

    def after(self, move: str) -> "Line":
        """The same line, seen from one move earlier."""
        return Line(self.score, (move, *self.moves))


class OutOfTime(Exception):
    """Unwinds a search that must stop."""


class Search:
    """The bookkeeping for one turn's search. Every score is from the side of the turn's seat."""

    def __init__(self, turn: Turn, evaluate: Evaluation, timer: Timer) -> None:
        self.game, self.seat, self.root = turn.game, turn.seat, turn.state
        self.evaluate, self.timer, self.watch = evaluate, timer, timer.watch
        self.nodes = 0
        #: How deep the current pass goes, and whether it has had to estimate any state.
        self.horizon, self.estimated = 0, False
        #: For each seat, how well each move has done so far: the key to ordering moves.
        self.merit: tuple[Counter[str], ...] = (Counter(), Counter())

    def begin(self, depth: int) -> None:
        """Start a pass from the root."""
        self.horizon, self.estimated = depth, False
        self.visit()
        if self.watch:
            self.watch(TreeStep("begin", depth=depth))

    def visit(self) -> None:
        self.nodes += 1
        if self.timer.expired():
            raise OutOfTime

    def outcome(self, state: Any, depth: int) -> Line:
        """The score of a finished game, met with `depth` still to go."""
        return Line(outcome(self.game, state, self.seat, self.horizon - depth))

    def estimate(self, state: Any) -> Line:
        """The score of an unfinished game at the horizon."""
        self.estimated = True
        return Line(self.evaluate(state, self.seat))


class Searcher(Evaluating):
    """An agent that looks ahead in an open game for two. Subclasses supply the algorithm."""

    depth: int | None = option(None, "Moves to look ahead", least=1, most=MAX_DEPTH)
    time: float | None = option(None, "Seconds a move", least=0)
    shuffle: bool = option(True, "Whether to try the first moves in a random order")

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        needs = {
            "two seats": game.seats == 2,
            "one mover at a time": not (game.simultaneous or game.race),
            "no chance": not game.chance,
            "no secrets": not game.secret and game.supplies("sample"),
        }
        unmet = [need for need, met in needs.items() if not met]
        return f"it needs a game with {' and '.join(unmet)}" if unmet else None

    @classmethod
    def watchable(cls, game: Game[Any]) -> bool:
        return True

    @abstractmethod
    def lines(self, search: Search, moves: Sequence[str], depth: int) -> list[Line]:
        """A line for each of the root's moves, in the order given."""

    def choose(self, turn: Turn) -> Choice:
        if len(turn.legal) == 1 and turn.time_left is not None:
            return Choice(turn.legal[0], Thought(note="the only move"))
        unbounded = self.time is None and self.depth is None
        timer = Timer(turn, DEFAULT_TIME if unbounded else self.time)
        search = Search(turn, self.evaluation(turn.game), timer)
        deepest = self.depth or MAX_DEPTH
        # The first of equal moves is played, so shuffling makes games differ.
        moves = turn.rng.sample(turn.legal, len(turn.legal)) if self.shuffle else turn.legal
        ranked: list[Line] = []
        reached, exact = 0, False

        # Against a timer, deepen step by step: there is then always a finished pass to play from.
        with suppress(OutOfTime):
            for depth in range(1 if timer.limited else deepest, deepest + 1):
                search.begin(depth)
                ranked = sorted(self.lines(search, moves, depth), key=lambda line: -line.score)
                moves = [line.moves[0] for line in ranked]
                reached, exact = depth, not search.estimated or abs(ranked[0].score) > DECISIVE
                # A pass costs more than all those before it, so one begun late would be wasted.
                if exact or timer.elapsed() > timer.seconds / 2:
                    break

        thought = Thought(
            score=ranked[0].score if ranked else None,
            exact=exact,
            depth=reached,
            nodes=search.nodes,
            seconds=timer.elapsed(),
            pv=ranked[0].moves if ranked else (),
            candidates=tuple(map(_candidate, ranked[:MOST_CANDIDATES])),
            note=None if ranked else "no time to search",
        )
        return Choice(moves[0], thought)


def _candidate(line: Line) -> Candidate:
    move = line.moves[0]
    if not line.bound:
        return Candidate(move, line.score)
    if abs(line.score) > DECISIVE:
        return Candidate(move, note="no better" if line.score > 0 else "loses")
    return Candidate(move, note=f"at most {line.score:z.2f}")
