"""A picture of any model: a row for each variable, with the values that it has left."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import ceil, sqrt
from typing import Any, TypeVar

from plyground.constraints.model import Model, Variable
from plyground.constraints.tracker import Tracker
from plyground.labels import short
from plyground.scene import Rect, Scene, Shape, Text
from plyground.solver import Display, Outcome, Step

A = TypeVar("A")

_ENDINGS = {"solved": "Solved", "none": "There is no solution", "gave up": "Gave up"}
#: Of a larger model, only the page that holds the last step's variable is shown.
_PAGE, _TEXT_PAGE = 96, 20
#: A larger domain is drawn as a bar.
_MOST_VALUES = 12


class ConstraintDisplay(Display[A]):
    """Shows any model. A problem's own display may derive from it, and draw from `tracker`."""

    def __init__(self, model: Model) -> None:
        self.tracker = Tracker(model)
        self.outcome: Outcome[A] | None = None

    def apply(self, step: Step) -> None:
        self.tracker.apply(step)

    def finish(self, outcome: Outcome[A]) -> None:
        self.outcome = outcome
        if outcome.answer is not None:
            self.tracker.show(self.assignment(outcome.answer))
        self.tracker.last = None

    def assignment(self, answer: A) -> Mapping[Variable, Any]:
        """The variables' values in an answer. Override it unless the answer is an assignment."""
        return answer if isinstance(answer, Mapping) else self.tracker.assignment

    def caption(self) -> str:
        """How the search ended, or else what its last step did."""
        return _ENDINGS[self.outcome.status] if self.outcome else self.tracker.caption()

    def scene(self) -> Scene:
        domains, conflicts = self.tracker.model.domains, self.tracker.conflicts()
        page = self._page(_PAGE)
        label = 0.4 + 0.24 * max((len(_short(variable)) for variable in page), default=0)
        slots = min(_MOST_VALUES, max((len(domains[variable]) for variable in page), default=1))
        values = [value for variable in page for value in domains[variable][:_MOST_VALUES]]
        slot = max(0.9, 0.4 + 0.22 * max((len(_short(value)) for value in values), default=0))
        width = label + slots * slot + 0.5
        columns = max(1, round(sqrt(1.4 * len(page) / width)))
        rows = max(1, ceil(len(page) / columns))
        shapes: list[Shape] = []
        for at, variable in enumerate(page):
            x, y = 0.4 + at // rows * width + label, 0.4 + at % rows
            colour = "bad" if variable in conflicts else self.tracker.highlight(variable)
            name = _short(variable)
            shapes.append(
                Text(x - 0.2, y + 0.4, name, 0.38, colour or "ink", align="right", bold=True)
            )
            shapes += self._values(variable, colour, x, y, slot)
        return Scene(columns * width + 0.4, rows + 0.6, tuple(shapes), caption=self.caption())

    def text(self) -> str:
        tracker, conflicts = self.tracker, self.tracker.conflicts()
        page = self._page(_TEXT_PAGE)
        width = max((len(_short(variable)) for variable in page), default=0)
        lines = []
        for variable in page:
            if variable in tracker.assignment:
                state = f"= {tracker.assignment[variable]}" + "  conflict" * (variable in conflicts)
            elif (left := tracker.left(variable)) > _MOST_VALUES:
                state = f"has {left:,} values"
            else:
                state = "in {" + ", ".join(map(_short, tracker.domain(variable))) + "}"
            pointer = ">" if tracker.highlight(variable) else " "
            lines.append(f"{pointer} {_short(variable):{width}} {state}")
        if hidden := len(tracker.model.domains) - len(page):
            lines.append(f"  and {hidden:,} more")
        return "\n".join(lines)

    def _page(self, size: int) -> list[Variable]:
        variables, last = self.tracker.model.domains, self.tracker.last
        at = list(variables).index(last.subject) if last and last.subject in variables else 0
        start = max(0, min(at - at % size, len(variables) - size))
        return list(islice(variables, start, start + size))

    def _values(
        self, variable: Variable, colour: str | None, x: float, y: float, slot: float
    ) -> Iterator[Shape]:
        tracker = self.tracker
        domain, last = tracker.model.domains[variable], tracker.last
        if len(domain) > _MOST_VALUES:
            whole, left = _MOST_VALUES * slot - 0.1, tracker.left(variable)
            chosen = variable in tracker.assignment
            share = 1 if chosen else left / len(domain)
            fill = colour or ("accent" if chosen else "tile")
            words = _short(tracker.assignment[variable]) if chosen else f"{left:,} left"
            yield Rect(x, y, whole, 0.8, 0.15, fill="surface", stroke="line")
            yield Rect(x, y, whole * share, 0.8, 0.15, fill=fill)
            yield Text(x + whole / 2, y + 0.4, words, 0.36, "surface" if chosen else "ink")
            return
        for at, value in enumerate(domain):
            chosen = variable in tracker.assignment and tracker.assignment[variable] == value
            marked = chosen or (last is not None and last[1:] == (variable, value))
            fill, ink = (colour or "accent", "surface") if marked else ("surface", "ink")
            live = variable not in tracker.assignment and tracker.allows(variable, value)
            opacity = 1 if marked or live else 0.2
            left_edge = x + at * slot
            yield Rect(left_edge, y, slot - 0.1, 0.8, 0.15, fill=fill, opacity=opacity)
            yield Text(
                left_edge + slot / 2 - 0.05, y + 0.4, _short(value), 0.36, ink, opacity=opacity
            )


def _short(thing: object) -> str:
    return short(thing, 16)
