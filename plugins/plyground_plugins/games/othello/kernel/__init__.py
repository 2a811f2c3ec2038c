"""Othello for native search."""

from plyground.kernel import Evaluation, Kernel
from plyground_plugins.games.othello.board import PASS, SQUARES
from plyground_plugins.games.othello.kernel import counts, endgame, patterns, rules

KERNEL = Kernel(
    words=3,
    most_moves=64,
    moves=rules.moves,
    play=rules.play,
    side=rules.side,
    outcome=rules.outcome,
    hash=rules.key,
    policy=rules.policy,
    margins=True,
    encode=lambda state: (state.own, state.rival, state.turn),
    spell=lambda _, move: PASS if move == rules.PASS else SQUARES[move],
    solve=endgame.solve,
    solve_seconds=endgame.solve_seconds,
    # In matches at equal nodes, ProbCut gains much and late-move reductions add nothing to it.
    evaluations={
        "patterns": lambda: Evaluation(
            patterns.evaluate, patterns.load(), probcut=350, reductions=False
        ),
        "weighted": lambda: Evaluation(counts.weighted, probcut=1000, reductions=False),
        "discs": lambda: Evaluation(counts.discs, reductions=False),
    },
)
