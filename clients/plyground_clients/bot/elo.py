"""The difference in strength that a run of results shows, and how sure it is."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


def estimate_score(results: Sequence[float], step: float) -> Estimate:
    """The expected score, from independent results between 0 and 1: of games, or of pairs.

    This is Wilson's interval, extended to results other than wins and losses. Unlike the usual
    two standard errors, it does not shrink to a point when all the results are the same. Results
    are multiples of `step`, and half a step is allowed for that, or short runs would look too sure.
    """
    mean, slack = fmean(results), step / 2 / len(results)
    lowest = _lowest(Counter(results), mean, slack)
    highest = 1 - _lowest(Counter(1 - result for result in results), 1 - mean, slack)
    return Estimate(mean, lowest, highest)


def in_elo(score: Estimate) -> Estimate:
    """The same on the Elo scale, where no points and all the points are infinitely far out."""
    return Estimate(*map(_elo, score))


def _elo(score: float) -> float:
    if 0 < score < 1:
        return 400 * math.log10(score / (1 - score))
    return math.copysign(math.inf, score - 0.5)


def _lowest(counts: Mapping[float, int], mean: float, slack: float) -> float:
    """The least expected score that a score test does not reject.

    The likeliest distribution with expectation s weighs each result x by 1 / (1 + t(x - s)), for
    the tilt t that balances them, and its variance comes to (mean - s) / t. So s is
    rejected if the tilt that would just reach significance is not yet enough to balance.
    """
    rejected, kept, n = 0.0, mean - slack, sum(counts.values())
    while kept - rejected > 1e-9:
        s = (rejected + kept) / 2
        t = _Z**2 * (mean - s) / (n * (mean - s - slack) ** 2)
        if t * s < 1 and sum(k * (x - s) / (1 + t * (x - s)) for x, k in counts.items()) > 0:
            rejected = s
        else:
            kept = s
    return rejected
