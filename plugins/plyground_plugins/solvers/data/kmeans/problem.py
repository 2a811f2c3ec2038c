"""Reads the points to cluster from a table, and reports the clusters."""

import math
from collections.abc import Iterator, Mapping
from itertools import compress
from random import Random
from typing import Any, Literal

import numpy as np

from plyground import BadInput, Display, Outcome, Source, option
from plyground._bundled import csv_line
from plyground_plugins.solvers.charts import figure
from plyground_plugins.solvers.data.kmeans import tastes
from plyground_plugins.solvers.data.kmeans.display import Scatter
from plyground_plugins.solvers.data.kmeans.points import (
    Clustering,
    Measurements,
    Points,
    blocks,
    moments,
    nearest,
)
from plyground_plugins.solvers.data.sheet import Column, Sheet, Tabular
from plyground_plugins.solvers.data.sheet.numbers import GAP
from plyground_plugins.solvers.data.sheet.sheet import describe

_NAMES_SHOWN = 8
#: Below this silhouette, clusters overlap so much that they may be chance.
_WEAK = 0.25


def _example() -> str:
    rng, centres = Random(3), [(2, 2), (7, 3), (4, 7), (9, 8)] * 20
    return "x,y\n" + "\n".join(f"{rng.gauss(x):.1f},{rng.gauss(y):.1f}" for x, y in centres)


class Kmeans(Tabular[Points, Clustering]):
    """Gather the rows of a table, or the people in a table of ratings, into k clusters."""

    solver = "lloyd"
    strategies = ("lloyd", "lloyd:tries=1", "lloyd:start=random,tries=1")
    exports = (".csv",)
    example = _example()

    k: int | None = option(None, "How many clusters; by default the suggested", least=1, most=100)
    columns: str | int | None = option(None, "The columns to use, as a,b; by default all numbers")
    scale: bool = option(False, "Give every column the same weight, whatever its units")
    layout: Literal["auto", "wide", "long"] = option("auto", "Long has a row for each rating")

    def read(self, source: Source) -> Iterator[Points]:
        sheet = self.sheet(source)
        chosen = None if self.columns is None else sheet.choose(self.columns)
        if self.layout == "long" and chosen and len(chosen) != 3:
            raise BadInput("for a long table, name three columns: user, item and rating")
        if self.layout == "long":
            long = chosen or tastes.long_columns(sheet, insist=True)
        else:
            is_open = self.layout == "auto" and not chosen
            long = tastes.long_columns(sheet, insist=False) if is_open else None
        points = (
            tastes.tastes(tastes.from_long(sheet, *long), sheet)
            if long
            else self._wide(sheet, chosen or sheet.measures())
        )
        if self.k and (different := _different(points, self.k)) < self.k:
            raise BadInput(f"k is {self.k}, but there are only {different} different points")
        yield points

    def _wide(self, sheet: Sheet, columns: list[Column]) -> Points:
        if not columns:
            raise BadInput("no column holds measurements; name some with -o columns=a,b")
        axes = [column.name for column in columns]
        by_column = [sheet.values(column) for column in columns]
        gaps = np.array([np.isnan(each) for each in by_column]).T
        if any((np.abs(each) > 1e100).any() for each in by_column):
            raise BadInput("a number above 1e100 is too large to be squared and summed")
        is_sparse = len(columns) > 3 and gaps.any(axis=0).mean() > 0.5 < gaps.any(axis=1).mean()
        if is_sparse and self.layout == "auto" and all(column.is_numeric for column in columns):
            sheet.drop(np.asarray(gaps.all(axis=1)), "no value in any column")
            sheet.require_rows(2)
            names = _names(sheet, columns) or [str(row + 1) for row in np.flatnonzero(sheet.kept)]
            sheet.notes.append("most rows have gaps; -o layout=wide would leave those rows out")
            grid = sheet.matrix(columns)
            return tastes.tastes(tastes.from_wide(grid, names, axes), sheet)
        for column in columns:
            sheet.require(column)
        sheet.require_rows(2)
        at = values = sheet.matrix(columns)
        means, spreads = moments(values)
        if self.scale:
            at = (values - means) / np.where(spreads > 0, spreads, np.inf)
        elif len(axes) > 1 and spreads.max() > 10 * np.sort(spreads)[-2] > 0:
            sheet.notes.append(
                f"{axes[spreads.argmax()]!r} varies so much more than the other columns that it"
                " decides alone; -o scale=true weighs them alike"
            )
        told = _names(sheet, columns), axes, sheet.left_out, sheet.notes
        return Measurements(at, *told, values, means, spreads)

    def check(self, instance: Points, answer: Clustering) -> str | None:
        points, centres = instance.at, answer.centres
        if len(answer.labels) != len(points) or len(centres) != (self.k or len(centres)):
            return "it needs k centres, and a label for each point"
        inertia = least = 0.0
        for rows in blocks(points):
            inertia += float(((points[rows] - centres[answer.labels[rows]]) ** 2).sum())
            least += float(((points[rows] - centres[nearest(points[rows], centres)]) ** 2).sum())
        slack = 1e-9 * float((moments(points)[1] ** 2).sum()) * len(points)
        if not math.isclose(inertia, answer.inertia, rel_tol=1e-6, abs_tol=slack):
            return f"its inertia is {inertia}, and not {answer.inertia}"
        return None if inertia <= least + slack else "a point is not with its nearest centre"

    def report(self, instance: Points, outcome: Outcome[Clustering]) -> Mapping[str, Any]:
        found = outcome.answer
        return {
            "labels": found and found.labels.tolist(),
            "inertia": found and found.inertia,
            "k": found and len(found.centres),
            "suggested_k": found and found.suggested,
            "silhouettes": found and found.silhouettes,
            "clusters": found and _clusters(instance, found),
            "names": instance.names,
            "left_out": instance.left_out,
            "notes": instance.notes,
        }

    def text(self, instance: Points, answer: Clustering) -> str:
        lines = []
        for label, cluster in enumerate(_clusters(instance, answer)):
            size, share = cluster["size"], cluster["size"] / len(answer.labels)
            lines.append(f"Cluster {label}, {size:,} ({share:.0%}): {cluster['description']}")
            if instance.names:
                first = np.flatnonzero(answer.labels == label)[:_NAMES_SHOWN]
                more = f" and {size - len(first):,} more" * (size > len(first))
                lines.append(f"  {', '.join(instance.names[row] for row in first)}{more}")
        lines += ["", f"Inertia {figure(answer.inertia)}."]
        if best := answer.suggested:
            silhouette = answer.silhouettes[best]
            doubt = ", which is weak: there may be no real clusters" * (silhouette < _WEAK)
            lines[-1] += f" The suggested k is {best}, with silhouette {silhouette:.2f}{doubt}."
        remarks = [*map(describe, instance.left_out), *instance.notes]
        return "\n".join([*lines, *map("Note: {}.".format, remarks)])

    def export(self, instance: Points, answer: Clustering, suffix: str) -> bytes:
        names = instance.names or range(1, len(answer.labels) + 1)
        rows = zip(["name", *names], ["cluster", *answer.labels.tolist()], strict=True)
        return "".join(map(csv_line, rows)).encode()

    def display(self, instance: Points) -> Display[Clustering]:
        return Scatter(instance)


def _names(sheet: Sheet, used: list[Column]) -> list[str] | None:
    """From the first other column in which the rows nearly all differ."""
    for column in sheet.columns:
        is_label = column not in used and (not column.is_numeric or sheet.is_id(column))
        if is_label and len(set(column.sample)) >= 0.9 * len(column.sample) > 0:
            return [cell.strip() for cell in compress(column.cells.split(GAP), sheet.kept)]
    return None


def _different(points: Points, enough: int) -> int:
    few = len(np.unique(points.at[: 100 * enough], axis=0))
    return few if few >= enough else len(np.unique(points.at, axis=0))


def _clusters(points: Points, found: Clustering) -> list[dict[str, Any]]:
    groups = (found.labels == label for label in np.flatnonzero(np.bincount(found.labels)))
    return [{"size": int(members.sum()), **points.describe(members)} for members in groups]
