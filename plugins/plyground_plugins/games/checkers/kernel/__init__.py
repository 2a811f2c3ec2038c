"""Checkers for native search: the rules, the evaluations and the endgame tables."""

from functools import cache, partial
from importlib import import_module
from pathlib import Path

import numpy as np

from plyground.kernel import Evaluation, Kernel
from plyground_plugins.games.checkers import fen
from plyground_plugins.games.checkers.kernel import endings, rules
from plyground_plugins.games.checkers.state import QUIET_LIMIT, State

#: What training/checkers.py has learned.
WEIGHTS = Path(__file__).parent / "weights"


@cache
def build(auto_draw: bool) -> Kernel:
    def encode(state: State) -> tuple[int, ...]:
        fen.check(state.position)  # native code trusts what it is given, and a view may be anything
        return rules.words(state.position, len(state.earlier) if auto_draw else None)

    def earlier(state: State) -> list[tuple[int, ...]]:
        return [rules.words(position, idle) for idle, position in enumerate(state.earlier)]

    return Kernel(
        words=rules.WORDS,
        most_moves=rules.MOST_MOVES,
        moves=rules.moves,
        play=rules.play,
        side=rules.side,
        outcome=rules.outcome,
        hash=rules.hash_,
        encode=encode,
        spell=rules.spell,
        evaluations={
            **{name: partial(_learned, name) for name in ("network", "patterns")},
            **{name: partial(_written, name) for name in ("positional", "material", "material2")},
        },
        quiet=rules.quiet,
        policy=rules.policy,
        idle=rules.idle if auto_draw else None,
        idle_limit=QUIET_LIMIT if auto_draw else 0,
        earlier=earlier,
        probe=endings.probe,
        tables=endings.tables,
    )


@cache
def _learned(name: str) -> Evaluation:
    with np.load(WEIGHTS / f"{name}.npz") as learned:
        evaluation: Evaluation = import_module(f"{__name__}.{name}").evaluation(learned)
    return evaluation


def _written(name: str) -> Evaluation:
    from plyground_plugins.games.checkers.kernel import written

    return Evaluation(getattr(written, name))
