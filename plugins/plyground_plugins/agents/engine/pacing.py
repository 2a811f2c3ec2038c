"""How much of its clock the engine spends on a move.

A logistic model, fitted on self-play by training/pacing.py, gives the chance that a longer search
would change the best move. The likelier that is, the longer the engine goes on.
"""

import json
import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plyground_plugins.agents.engine.found import Found

WEIGHTS = Path(__file__).with_name("pacing.json")
#: No move takes more than this many times its fair share.
STRETCH = 3.0


def features(so_far: Sequence["Found"], choices: int) -> dict[str, float]:
    """What the depths so far say about how settled the choice is, in any game."""
    last, recent = so_far[-1], so_far[-6:]
    changes = [a.line[0] != b.line[0] for a, b in pairwise(recent)]
    steady = next(
        (n for n, found in enumerate(reversed(so_far)) if found.line[0] != last.line[0]), 99
    )
    return {
        "bias": 1.0,
        "just changed": float(any(changes[-1:])),
        "recent changes": sum(changes) / 5,
        "steadiness": min(steady, len(so_far)) / len(so_far),
        "effort": last.effort,
        "choices": math.log(choices) / 3,
    }


def chance_of_change(so_far: Sequence["Found"], choices: int) -> float:
    weights = _weights()
    total = sum(weights[name] * value for name, value in features(so_far, choices).items())
    return 1 / (1 + math.exp(-total))


def share(so_far: Sequence["Found"], choices: int) -> float:
    """The part of a move's fair share after which no new depth is begun."""
    return 0.2 + 2 * chance_of_change(so_far, choices)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text())
    return weights
