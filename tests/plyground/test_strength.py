import itertools
import math
from random import Random
from statistics import fmean, pvariance

import pytest

from benchmarks.support.simulated import decide, expected_score, pairs
from plyground._common.strength import estimate_score, in_elo, sequential_test, superiority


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


def test_for_single_games_superiority_is_the_usual_formula():
    # Draws say nothing of who is better: Φ((60 - 40) / √100) = Φ(2).
    assert superiority([1] * 60 + [0] * 40 + [0.5] * 900) == pytest.approx(0.97725, abs=1e-5)
    assert superiority([]) == superiority([0.5] * 9) == 0.5


def test_with_only_wins_and_losses_the_test_is_walds():
    gain, loss = math.log(expected_score(50) / 0.5), math.log(expected_score(-50) / 0.5)
    test = sequential_test([1] * 70 + [0] * 50, 0, 50)
    assert test.llr == pytest.approx(70 * gain + 50 * loss)
    assert (test.lower, test.upper) == pytest.approx((-2.944, 2.944), abs=1e-3)


def test_over_many_pairs_the_ratio_nears_its_normal_approximation():
    results = [0] * 90 + [0.25] * 2200 + [0.5] * 5000 + [0.75] * 2400 + [1] * 110
    step, mean = expected_score(5) - 0.5, fmean(results)
    normal = len(results) * step * (mean - 0.5 - step / 2) / pvariance(results)
    assert sequential_test(results, 0, 5).llr == pytest.approx(normal, rel=0.01)


@pytest.mark.parametrize(("result", "decision"), [(1, "H1"), (0.75, "H1"), (0.5, "H0"), (0, "H0")])
def test_identical_results_decide_in_time_and_not_at_once(result, decision):
    assert sequential_test([], 0, 10) == (0, -math.log(19), math.log(19), None)
    verdict, count = decide(itertools.repeat(result), 0, 10)
    assert verdict == decision
    assert 100 <= count <= 105  # a pair can tell little: its odds differ by 3% at most


@pytest.mark.parametrize(("truth", "error"), [(0, "H1"), (100, "H0")])
def test_the_test_errs_about_one_time_in_20(truth, error):
    rng = Random(1)
    verdicts = [decide(pairs(rng, truth, 0.3, 0.2), 0, 100)[0] for _ in range(300)]
    assert 0.015 <= verdicts.count(error) / 300 <= 0.08
