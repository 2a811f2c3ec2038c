"""A neural network with two hidden layers of rectified units, in 16-bit integers."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from plyground.kernel import EVALUATE, Evaluation, entry
from plyground_plugins.games.checkers.kernel.features import (
    ALWAYS,
    FEATURES,
    add_features,
    baseline,
    laid_out,
)
from plyground_plugins.games.checkers.kernel.lanes import add_row, dot, layer, loader, rectify
from plyground_plugins.games.checkers.kernel.rules import unpack

FIRST, SECOND = 128, 32
#: How many bits lie after the point in a unit's activity, and in a later layer's weight.
ACTIVITY_BITS, WEIGHT_BITS = 8, 10
#: The score for an output of 1.
SCALE = 150

_SECOND_AT = FEATURES * FIRST
_BIAS_AT = _SECOND_AT + FIRST * SECOND
_OUTPUT_AT = _BIAS_AT + SECOND
_load, _multiply = loader(FIRST), layer(SECOND, WEIGHT_BITS)


@entry(EVALUATE)
def evaluate(state: Any, weights: Any) -> Any:
    own, rival, kings, turn = unpack(state)
    first = add_features(_load(weights, ALWAYS * FIRST), weights, FIRST, own, rival, kings, turn)
    second = add_row(_multiply(rectify(first), weights, _SECOND_AT), weights, _BIAS_AT)
    output = dot(rectify(second), weights, _OUTPUT_AT)
    return baseline(own, rival, kings) + (output * SCALE >> ACTIVITY_BITS + WEIGHT_BITS)


def evaluation(learned: Mapping[str, NDArray[Any]]) -> Evaluation:
    paired = learned["second"].reshape(FIRST // 2, 2, SECOND).transpose(0, 2, 1)
    weights = laid_out(learned["first"], paired, learned["bias"], learned["output"])
    return Evaluation(evaluate, weights, probcut=70)
