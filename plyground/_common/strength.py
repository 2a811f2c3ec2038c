"""The difference in strength that a run of results shows, and how sure it is."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple

_Z = NormalDist().inv_cdf(0.975)
#: Wald's bound for a test that errs 5% of the time either way.
_BOUND = math.log(0.95 / 0.05)
#: The furthest from 0 that a hypothesis may lie. Beyond it, a score is all but 0 or 1.
MOST_ELO = 1000
#: After this many pairs, unless they are told otherwise, commands leave a test undecided.
USUAL_PAIRS = 5000


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


class Sprt(NamedTuple):
    """Where a sequential test stands: the log-likelihood ratio, and the bounds that end it."""

    llr: float
    lower: float
    upper: float
    decision: Literal["H0", "H1"] | None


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


def superiority(results: Sequence[float]) -> float:
    """The likelihood of superiority: how sure it is that the expected score is above a half.

    For single games this is the usual Φ((wins - losses) / √(wins + losses)).
    """
    leads = [result - 0.5 for result in results]
    spread = math.hypot(*leads)
    return NormalDist().cdf(math.fsum(leads) / spread) if spread else 0.5


def sequential_test(results: Sequence[float], elo0: float, elo1: float) -> Sprt:
    """Is the difference `elo0` (H0) or `elo1` (H1)? Ask after each pair, and stop at a decision.

    This is the generalised SPRT that Fishtest runs, on logistic Elo. Each hypothesis is
    represented by the likeliest distribution of results that has its expected score, so nothing
    is assumed about draws or about the two games of a pair.
    """
    counts = Counter(results)
    llr = _misfit(counts, _score(elo0)) - _misfit(counts, _score(elo1))
    return Sprt(llr, -_BOUND, _BOUND, "H1" if llr >= _BOUND else "H0" if llr <= -_BOUND else None)


def _score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def _elo(score: float) -> float:
    if 0 < score < 1:
        return 400 * math.log10(score / (1 - score))
    return math.copysign(math.inf, score - 0.5)


def _misfit(counts: Mapping[float, int], s: float) -> float:
    """The log-likelihood that the results lose if their expectation must be s.

    The likeliest such distribution weighs each result x by 1 / (1 + t(x - s)), for the tilt t
    that balances them. If none does, as when all are alike, the tilt goes to its limit, which
    gives the missing weight to a 0 or a 1 not yet seen. So no prior is needed.
    """
    low, high = -1 / (1 - s), 1 / s
    for _ in range(40):
        t = (low + high) / 2
        if sum(k * (x - s) / (1 + t * (x - s)) for x, k in counts.items()) > 0:
            low = t
        else:
            high = t
    return math.fsum(k * math.log1p(t * (x - s)) for x, k in counts.items())


def _lowest(counts: Mapping[float, int], mean: float, slack: float) -> float:
    """The least expected score that a score test does not reject.

    The variance of the likeliest distribution with expectation s comes to (mean - s) / t, with t
    as in `_misfit`. So s is rejected if the tilt that would just reach significance is not yet
    enough to balance the results.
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
