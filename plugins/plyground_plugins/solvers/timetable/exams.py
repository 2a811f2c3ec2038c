"""Who and what each exam needs, and the graph that this comes to."""

from collections import Counter
from dataclasses import dataclass, field

from plyground import BadInput
from plyground._bundled import brief
from plyground_plugins.solvers.colouring.graph import Graph, Room
from plyground_plugins.solvers.spellings import Spellings

MOST_EXAMS = 10_000
#: Of pairs of exams that share a person or a room, counted once for each different set of exams.
_MOST_PAIRS = 20_000_000
#: Where the exams that name no room are sat.
HALL = ""


@dataclass
class Exams:
    """Filled in by a reader."""

    #: Each exam, with the line that first names it.
    lines: dict[str, int] = field(default_factory=dict)
    #: The exams of each ("student", name) and ("teacher", name).
    people: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    #: The seats that an exam takes, where they are stated. Otherwise it takes one for each student.
    sizes: dict[str, int] = field(default_factory=dict)
    rooms: dict[str, str] = field(default_factory=dict)
    #: A named room that has none holds one exam at a time, and the hall any number.
    capacities: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        kinds = "exam", "student", "teacher", "room"
        self.spelt = {kind: Spellings(self.notes) for kind in kinds}

    def add(self, written: str, line: int) -> str:
        """Returns the exam's name as it was first written."""
        self.lines.setdefault(exam := self.spelt["exam"](written), line)
        if len(self.lines) > MOST_EXAMS:
            raise BadInput(f"line {line}: the limit is {MOST_EXAMS:,} exams")
        return exam

    def enrol(self, role: str, person: str, exam: str) -> None:
        self.people.setdefault((role, self.spelt[role](person)), set()).add(exam)

    def seats(self) -> Counter[str]:
        students = (exams for (role, _), exams in self.people.items() if role == "student")
        return Counter({**Counter(exam for exams in students for exam in exams), **self.sizes})

    def by_room(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for exam in self.lines:
            found.setdefault(self.rooms.get(exam, HALL), []).append(exam)
        return found

    def graph(self) -> Graph:
        """Exams are neighbours if they can never share a period."""
        number = {exam: at for at, exam in enumerate(self.lines)}
        seats = self.seats()
        apart = {frozenset(exams) for exams in self.people.values()}
        rooms = []
        for room, exams in self.by_room().items():
            if capacity := self.capacities.get(room):
                if seats[largest := max(exams, key=seats.__getitem__)] > capacity:
                    raise BadInput(
                        f"line {self.lines[largest]}: {brief(largest)} needs {seats[largest]} "
                        f"seats, but {brief(room) if room else 'the hall'} has {capacity}"
                    )
                rooms.append(Room(room, capacity, {number[exam]: seats[exam] for exam in exams}))
                apart.add(frozenset(exam for exam in exams if 2 * seats[exam] > capacity))
            elif room != HALL:
                apart.add(frozenset(exams))
        if sum(len(exams) ** 2 for exams in apart) > 2 * _MOST_PAIRS:
            raise BadInput(f"more than {_MOST_PAIRS:,} pairs of exams share a person or a room")
        neighbours: list[set[int]] = [set() for _ in number]
        for group in apart:
            members = {number[exam] for exam in group}
            for member in members:
                neighbours[member] |= members
        neighbours = [others - {at} for at, others in enumerate(neighbours)]
        return Graph(tuple(number), neighbours, tuple(rooms))
