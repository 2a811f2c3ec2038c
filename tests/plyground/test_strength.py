import math
from random import Random

import pytest

from plyground.strength import estimate_score, in_elo


def test_without_draws_it_is_wilsons_interval():
    # Newcombe, Statistics in Medicine 17 (1998), works through 81 of 263 (method 4).
    score = estimate_score([1] * 81 + [0] * 182, step=1)
    assert score == pytest.approx((81 / 263, 0.2535, 0.3682), abs=1e-4)


def test_three_quarters_of_the_points_are_191_elo():
    assert in_elo(estimate_score([1, 0.5], 0.5)).value == pytest.approx(190.85, abs=0.01)


def test_a_clean_sweep_is_bounded_on_one_side():
    # The same paper gives 0 of 20 an upper bound of 0.2005.
    won, lost = (in_elo(estimate_score([result] * 20, 1)) for result in (1, 0))
    assert won == (math.inf, pytest.approx(240.3, abs=0.1), math.inf)
    assert lost == (-math.inf, -math.inf, pytest.approx(-won.low))


def test_nothing_but_draws_still_leaves_doubt():
    score = estimate_score([0.5] * 20, 0.5)
    assert score.high == pytest.approx(1 - score.low)
    # The likeliest way to score that little is to lose some games and draw the rest.
    variance = score.low * (0.5 - score.low)
    assert 0.5 - score.low == pytest.approx(1.96 * math.sqrt(variance / 20) + 0.25 / 20, abs=1e-4)


@pytest.mark.parametrize("pairs", [10, 100])
@pytest.mark.parametrize(
    "odds",
    [
        (6, 25, 38, 25, 6),
        (1, 8, 75, 14, 2),
        (25, 0, 50, 0, 25),
        (0, 1, 4, 15, 80),
        (0, 0, 1, 6, 93),
    ],
    ids=["even", "drawish", "no draws", "lopsided", "crushing"],
)
def test_the_interval_holds_the_true_score_19_times_in_20(odds, pairs):
    rng, results = Random(1), (0, 0.25, 0.5, 0.75, 1)
    truth = sum(result * chance for result, chance in zip(results, odds, strict=True)) / 100
    runs = [estimate_score(rng.choices(results, odds, k=pairs), 0.25) for _ in range(1000)]
    held = sum(run.low <= truth <= run.high for run in runs) / len(runs)
    print(f"coverage {held:.1%}")
    assert held >= 0.93
    if pairs == 100 and truth < 0.9:  # with enough to go on, it is no wider than it need be
        assert held <= 0.975
