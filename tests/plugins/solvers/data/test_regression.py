import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression

from plyground import Attempt, Source
from plyground_plugins.solvers.data.regression import GradientDescent, LeastSquares, Regression
from tests.plugins.solvers.data.tables import as_csv, fit

DIABETES = load_diabetes(scaled=False)
TABLE = as_csv([*DIABETES.feature_names, "y"], np.column_stack([DIABETES.data, DIABETES.target]))


@pytest.mark.parametrize("solver", [LeastSquares(), GradientDescent()])
def test_both_solvers_agree_with_scikit_learn_on_real_data(solver):
    result, peer = fit(TABLE, solver), LinearRegression().fit(DIABETES.data, DIABETES.target)
    assert result["status"] == "solved"
    assert list(result["coefficients"].values()) == pytest.approx(peer.coef_, rel=1e-4)
    assert result["intercept"] == pytest.approx(peer.intercept_, rel=1e-4)
    assert result["r2"] == pytest.approx(peer.score(DIABETES.data, DIABETES.target))


def test_units_far_apart_do_not_sway_the_fit():
    rng = np.random.default_rng(1)
    time, dose = 1.7e9 + rng.integers(0, 1000, 50), rng.random(50) * 1e-9
    result = fit(as_csv("tdy", zip(time, dose, 2 * (time - 1.7e9) + 5e11 * dose, strict=True)))
    assert result["coefficients"] == pytest.approx({"t": 2, "d": 5e11})


def test_descent_is_watched_from_a_flat_line_and_never_gets_worse():
    steps = []
    fit(Regression.example, GradientDescent(momentum=0), steps.append)
    r2s = [step.value.r2 for step in steps]
    assert r2s[0] == 0 and len(r2s) > 20
    assert np.diff(r2s).min() > -1e-12


def test_descent_gives_up_when_it_overshoots_or_runs_out_of_steps():
    wild, brief = fit(TABLE, GradientDescent(rate=5)), fit(TABLE, GradientDescent(steps=3))
    assert (wild["status"], wild["r2"]) == ("gave up", None) and "rate" in wild["reason"]
    assert brief["status"] == "gave up" and 0 < brief["r2"] < fit(TABLE)["r2"]


def test_constant_and_dependent_features_are_fitted_and_pointed_out():
    result = fit(as_csv("abcy", [(n, 2 * n, 0.1, 4 * n + 1) for n in range(6)]))
    assert result["coefficients"] == pytest.approx({"a": 2, "b": 1, "c": 0})
    assert sum("never varies" in note or "follow from" in note for note in result["notes"]) == 2


def test_text_that_is_named_as_a_feature_gets_an_effect_for_each_value():
    rows = [(n, kind, n + bonus) for n in range(4) for kind, bonus in (("a", 0), ("b", 5))]
    result = fit(as_csv(["n", "kind", "y"], rows), features="n,kind")
    assert result["coefficients"] == pytest.approx({"n": 1, "kind=b": 5})


def test_the_check_catches_a_fit_that_claims_too_much():
    (data,) = Regression().read(Source(TABLE.encode()))
    answer = LeastSquares().run(Attempt(Regression(), data)).answer
    assert "R²" in Regression().check(data, answer._replace(intercept=0))
