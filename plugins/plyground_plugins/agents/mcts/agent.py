"""The `mcts` agent. It imports Numba only for a game with a kernel."""

from typing import Any

from plyground import Agent, Candidate, Choice, Game, Thought, Turn, option
from plyground._bundled import quirks
from plyground_plugins.agents.alphabeta import AlphaBeta
from plyground_plugins.agents.ismcts import EXPLORATION, Ismcts
from plyground_plugins.agents.mcts.judging import JudgingTree
from plyground_plugins.agents.mcts.plain import PlainTree
from plyground_plugins.agents.mcts.tree import Branch, Tree
from plyground_plugins.agents.search import DEFAULT_TIME, MOST_CANDIDATES
from plyground_plugins.agents.timer import Timer

MOST_SIMULATIONS = 10**9


class Mcts(Agent):
    """Plays games out at random, and looks deeper into the moves that win them."""

    simulations: int | None = option(None, "Playouts a move", least=1, most=MOST_SIMULATIONS)
    time: float | None = option(None, "Seconds a move; 1 if nothing else limits it", least=0)
    exploration: float | None = option(
        None, f"UCT's constant, for results from 0 to 1: {EXPLORATION}, or 0 with RAVE", least=0
    )
    rave: float = option(
        3000.0, "In a game with RAVE, the visits at which it counts for half", least=1
    )
    memory: int = option(128, "The most megabytes for the tree", least=1, most=16_384)
    native: bool = option(True, "Whether to use the game's kernel, if it has one")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._game: Game[Any] | None = None
        self._tree: Tree | None = None

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return Ismcts.objection(game)

    @classmethod
    def watchable(cls, game: Game[Any]) -> bool:
        return not game.secret

    def prepare(self, game: Game[Any]) -> None:
        self._tree_for(game)

    def choose(self, turn: Turn) -> str | Choice:
        if turn.game.secret:  # in a tree of states, every seat would act as if it knew the secrets
            shared = {name: getattr(self, name) for name in ("simulations", "time", "memory")}
            return Ismcts(exploration=self._constant(), **shared).choose(turn)
        is_quick = self.simulations and self.native and turn.game.supplies("kernel")
        if len(turn.legal) == 1 and not (is_quick and turn.time_left is None):
            return turn.legal[0]  # otherwise it is searched, as an analyst needs its score
        tree, unbounded = self._tree_for(turn.game), self.time is None and self.simulations is None
        if turn.watch:  # native code has no steps to show
            tree = PlainTree(self._constant(), self.memory << 20)
        timer = Timer(turn, DEFAULT_TIME if unbounded else self.time)
        tree.move_to(turn)
        kept = sum(branch.visits for branch in tree.branches())
        done = tree.search(self.simulations or MOST_SIMULATIONS, timer)
        if not (branches := sorted(tree.branches(), reverse=True)):
            return Choice(turn.rng.choice(turn.legal), Thought(note="no time to think"))
        candidates = [_candidate(branch, turn.game) for branch in branches[:MOST_CANDIDATES]]
        thought = Thought(
            score=candidates[0].score,
            nodes=done,
            seconds=timer.elapsed(),
            pv=tree.line(candidates[0].move),
            candidates=tuple(candidates),
            note=f"{kept:,} more playouts were kept from earlier moves" if kept else None,
        )
        return Choice(candidates[0].move, thought)

    def close(self) -> None:
        self._tree = None

    def _tree_for(self, game: Game[Any]) -> Tree:
        if self._tree is None or game != self._game:
            self._game = game
            self._tree = self._new_tree(game)
        return self._tree

    def _new_tree(self, game: Game[Any]) -> Tree:
        kernel, memory = game.kernel() if self.native else None, self.memory << 20
        if kernel is None:
            by_chance = quirks(game).random_playouts or AlphaBeta.objection(game)
            return (PlainTree if by_chance else JudgingTree)(self._constant(), memory)
        if kernel.rave is None:
            from plyground_plugins.agents.mcts.native.uct_tree import UctTree

            return UctTree(kernel, self._constant(), memory)
        from plyground_plugins.agents.mcts.native.rave_tree import RaveTree

        return RaveTree(kernel, kernel.rave, self._constant(usual=0), self.rave, memory)

    def _constant(self, usual: float = EXPLORATION) -> float:
        return usual if self.exploration is None else self.exploration


def _candidate(branch: Branch, game: Game[Any]) -> Candidate:
    """As with any agent, a score of 0 is even. It is -1 for a sure loss, and 1 for a win of two."""
    if game.seats == 1 or game.for_points:
        return Candidate(branch.move, branch.mean, visits=branch.visits)
    note = f"wins {branch.mean:.1%}"
    return Candidate(branch.move, branch.mean * game.seats - 1, visits=branch.visits, note=note)
