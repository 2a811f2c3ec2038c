"""Linear regression: the weighted sum of some columns that comes nearest to another."""

from plyground_plugins.solvers.data.regression.problem import Regression
from plyground_plugins.solvers.data.regression.solvers import GradientDescent, LeastSquares

__all__ = ["GradientDescent", "LeastSquares", "Regression"]
