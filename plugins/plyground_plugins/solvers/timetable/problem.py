"""The problem `timetable`: how it is read, checked and told."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from plyground import Display, Outcome, Source, option
from plyground_plugins.solvers.colouring.base import Colours, GraphProblem
from plyground_plugins.solvers.colouring.display import listed
from plyground_plugins.solvers.colouring.graph import Graph
from plyground_plugins.solvers.timetable.display import Periods
from plyground_plugins.solvers.timetable.exams import HALL, Exams
from plyground_plugins.solvers.timetable.reading import read_exams

_EXAMPLE = """student,exams
Ada,Maths,Physics,Computing
Ben,Maths,Chemistry,Biology
Cleo,English,History,French
Dev,Physics,Chemistry,Music
Eve,Biology,Geography,English
Finn,History,Geography,Art
Gus,French,Music,Computing
Hana,Art,Maths,French

exam,teacher
Physics,Dr Noor
Biology,Dr Noor
English,Mr Hale
Music,Mr Hale
"""


class Sitting(NamedTuple):
    exams: Exams
    graph: Graph


class Timetable(GraphProblem[Sitting]):
    """Give each exam a period, so that nobody has two at once and no room is overfull."""

    example = _EXAMPLE
    periods: int | None = option(None, "The most periods; without it, the fewest found", least=1)
    capacity: int | None = option(
        None, "The seats of the hall, and of each room whose capacity is not in the file", least=1
    )

    def read(self, source: Source) -> Iterator[Sitting]:
        exams = read_exams(source)
        if self.capacity:
            exams.capacities = dict.fromkeys(exams.by_room(), self.capacity) | exams.capacities
        yield Sitting(exams, exams.graph())

    def graph(self, instance: Sitting) -> Graph:
        return instance.graph

    def allowed(self) -> int | None:
        return self.periods

    def check(self, instance: Sitting, answer: Colours) -> str | None:
        exams, period = instance.exams, answer.assignment
        if period.keys() != exams.lines.keys():
            return "every exam must have a period"
        for (role, person), theirs in exams.people.items():
            if len({period[exam] for exam in theirs}) < len(theirs):
                return f"the {role} {person} has two exams at once"
        seats = exams.seats()
        for room, held in exams.by_room().items():
            capacity = exams.capacities.get(room)
            taken: Counter[int] = Counter()
            for exam in held:
                taken[period[exam]] += seats[exam] if capacity else room != HALL
            if max(taken.values()) > (capacity or 1):
                return f"{room or 'the hall'} is overfull in period {taken.most_common(1)[0][0]}"
        return self.miscount(answer)

    def report(self, instance: Sitting, outcome: Outcome[Colours]) -> Mapping[str, Any]:
        return {**self.fields(outcome, "periods"), "notes": instance.exams.notes}

    def text(self, instance: Sitting, answer: Colours) -> str:
        rooms = instance.exams.rooms
        placed = {
            f"{exam} ({rooms[exam]})" if exam in rooms else exam: period
            for exam, period in answer.assignment.items()
        }
        lines = [*instance.exams.notes, *listed("Period", placed), answer.summary("period") + "."]
        return "\n".join(lines)

    def display(self, instance: Sitting) -> Display[Colours]:
        return Periods(instance.graph, self.palette(instance))
