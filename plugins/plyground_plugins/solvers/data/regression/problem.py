"""Reads a regression from a table, and reports its fit."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from plyground import BadInput, Display, Outcome, Source, option
from plyground_plugins.solvers.charts import figure
from plyground_plugins.solvers.data.regression.display import Plots, equation
from plyground_plugins.solvers.data.regression.model import Fit, Observations, Vector
from plyground_plugins.solvers.data.sheet import Column, Sheet, Tabular
from plyground_plugins.solvers.data.sheet.sheet import describe

_MOST_LEVELS, _MOST_FEATURES, _MOST_CELLS = 50, 2000, 100_000_000


class Regression(Tabular[Observations, Fit]):
    """Predict one column of a table as a weighted sum of others."""

    solver = "least-squares"
    strategies = ("least-squares", "gradient-descent:momentum=0", "gradient-descent")
    example = (
        "hours,mark\n1,42\n2,49\n2.5,46\n3,55\n4,61\n4.5,57\n5,66\n6,64\n7,75\n7.5,71\n8,83\n9,84"
    )

    target: str | int | None = option(None, "The column to predict; by default the last")
    features: str | int | None = option(None, "Columns to predict from, as a,b; by default all")

    def read(self, source: Source) -> Iterator[Observations]:
        sheet = self.sheet(source)
        target = self._target(sheet)
        chosen = sheet.measures([target]) if self.features is None else sheet.choose(self.features)
        if not chosen or target in chosen:
            raise BadInput(f"predicting {target.name!r} takes at least one other column of numbers")
        sheet.require(target)
        for column in chosen:
            if column.is_numeric:
                sheet.require(column)
            else:
                sheet.drop(column.levels[0] < 0, f"no value in {column.name!r}")
        sheet.require_rows(2)
        features = {name: x for column in chosen for name, x in _features(sheet, column)}
        x, y = np.column_stack(list(features.values())), sheet.values(target)[sheet.kept]
        if len(features) > _MOST_FEATURES:
            raise BadInput(f"the limit is {_MOST_FEATURES:,} features; choose with -o features=a,b")
        if max(x.max(), -x.min(), np.abs(y).max()) > 1e100:
            raise BadInput("a number above 1e100 is too large to be squared and summed")
        if not y.std() > 0 or np.ptp(y) == 0:
            raise BadInput(f"{target.name!r} is the same in every row, so there is nothing to fit")
        data = Observations(list(features), target.name, x, y, sheet.left_out, sheet.notes)
        data.notes.extend(_doubts(data))
        yield data

    def _target(self, sheet: Sheet) -> Column:
        if self.target is not None:
            return sheet.find(self.target)
        last = next(
            (each for each in reversed(sheet.columns) if each.is_numeric), sheet.columns[-1]
        )
        sheet.notes.append(f"the target is {last.name!r}; choose another with -o target=COLUMN")
        return last

    def check(self, instance: Observations, answer: Fit) -> str | None:
        if len(answer.coefficients) != len(instance.names):
            return "it needs a coefficient for each feature"
        r2 = 1 - _rmse(instance, answer) ** 2 / float(instance.y.var())
        is_true = math.isclose(r2, answer.r2, rel_tol=1e-5, abs_tol=1e-5)
        return None if is_true else f"its R² is {r2}, and not {answer.r2}"

    def report(self, instance: Observations, outcome: Outcome[Fit]) -> Mapping[str, Any]:
        fit = outcome.answer
        return {
            "coefficients": fit and dict(zip(instance.names, fit.coefficients, strict=True)),
            "intercept": fit and fit.intercept,
            "r2": fit and fit.r2,
            "rmse": fit and _rmse(instance, fit),
            "target": instance.target,
            "rows": len(instance.y),
            "left_out": instance.left_out,
            "notes": instance.notes,
        }

    def text(self, instance: Observations, answer: Fit) -> str:
        error = figure(_rmse(instance, answer))
        quality = f"R² {answer.r2:.4f} on {len(instance.y):,} rows; the typical error is {error}."
        remarks = [*map(describe, instance.left_out), *instance.notes]
        return "\n".join(
            [*equation(instance, answer), "", quality, *map("Note: {}.".format, remarks)]
        )

    def display(self, instance: Observations) -> Display[Fit]:
        return Plots(instance)


def _features(sheet: Sheet, column: Column) -> Iterator[tuple[str, Vector]]:
    """Text gives a column of 0 and 1 for each of its values but the first."""
    if column.is_numeric:
        yield column.name, sheet.values(column)[sheet.kept]
        return
    codes, levels = sheet.categories(column)
    used = np.unique(codes := codes[sheet.kept])
    if not 1 < len(used) <= _MOST_LEVELS or len(used) * len(codes) > _MOST_CELLS:
        raise BadInput(
            f"{column.name!r} has {len(used):,} different texts; a feature may have 2 to"
            f" {_MOST_LEVELS}"
        )
    sheet.notes.append(f"the effects of {column.name!r} are against {levels[used[0]]!r}")
    for code in used[1:]:
        yield f"{column.name}={levels[code]}", (codes == code).astype(float)


def _doubts(data: Observations) -> Iterator[str]:
    correlations = data.standard.correlations
    constant = [name for name, r in zip(data.names, correlations.diagonal(), strict=True) if not r]
    if constant:
        yield f"what never varies gets the coefficient 0: {', '.join(constant)}"
    if np.linalg.matrix_rank(correlations, 1e-12, hermitian=True) < len(data.names) - len(constant):
        yield "some features follow from the others, so other coefficients would fit as well"


def _rmse(data: Observations, fit: Fit) -> float:
    return float(np.sqrt(np.mean((data.y - fit.predict(data.x)) ** 2)))
