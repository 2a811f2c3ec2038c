"""What the columns of a table of enrolments hold, going by its header."""

import re
from dataclasses import dataclass
from typing import Self

from plyground_plugins.solvers.rows import Row

_DETAIL = r"(?: ?(?:id|name|code|number|no|title)s?)?"
#: Of several columns that fit a role, the one with the earliest pattern is used.
_HEADINGS = {
    "student": [rf"(student|pupil|candidate|learner)s?{_DETAIL}", "name|id|person"],
    "exam": [
        rf"exam(ination)?s?{_DETAIL}( ?\d+)?",
        rf"(course|subject|module|paper|class|classe|unit)s?{_DETAIL}( ?\d+)?",
    ],
    "teacher": [
        rf"(teacher|lecturer|instructor|invigilator|professor|examiner|tutor)s?{_DETAIL}( ?\d+)?"
    ],
    "room": [rf"(room|hall|venue)s?{_DETAIL}"],
    "capacity": [r"(room |hall )?(capacity|seats)|room size"],
    "size": [
        r"(exam |class )?size|enroll?(ments?|ed)|(num(ber)?|no|n)( of)? students|student count"
    ],
}
_PATTERNS = {role: [*map(re.compile, patterns)] for role, patterns in _HEADINGS.items()}


def _plain(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", cell[:60].lower())))


def is_heading(role: str, cell: str) -> bool:
    return any(pattern.fullmatch(_plain(cell)) for pattern in _PATTERNS[role])


@dataclass(frozen=True)
class Columns:
    headings: list[str]
    places: dict[str, list[int]]
    #: The headings that were not understood.
    unused: list[str]

    @classmethod
    def of(cls, row: Row) -> Self | None:
        """None unless the row is a header. `Exam 1, Teacher 2` is not one: all are numbered."""
        if len(row.cells) < 2 or all(cell[-1:].isdigit() for cell in row.cells):
            return None
        headings = [*map(_plain, row.cells)]
        places = {}
        for role, patterns in _PATTERNS.items():
            for pattern in patterns:
                if found := [at for at, each in enumerate(headings) if pattern.fullmatch(each)]:
                    # `exam 1, exam 2` are two exams, but `exam code, exam name` are one.
                    stems = [headings[at].rstrip(" 0123456789") for at in found]
                    places[role] = [at for at, s in zip(found, stems, strict=True) if s == stems[0]]
                    break
        is_header = len(places) > 1 and ("exam" in places or {"room", "capacity"} <= places.keys())
        if not is_header or all(headings[found[0]][-1].isdigit() for found in places.values()):
            return None
        used = {at for found in places.values() for at in found}
        return cls(headings, places, [c for at, c in enumerate(row.cells) if c and at not in used])

    def first(self, role: str) -> int:
        return self.places.get(role, [-1])[0]

    def lists(self, role: str) -> bool:
        """Whether the heading is a plural, or there are several."""
        found = self.places.get(role, [])
        plural = bool(found) and bool(re.search(r"[^s]s$", self.headings[found[0]]))
        return plural or len(found) > 1

    def names(self, role: str, row: Row) -> list[str]:
        """The names in a role's cells. The last column's run on past the end of the header."""
        found = self.places.get(role, [])
        cells = [row.cell(at) for at in found]
        if len(self.headings) - 1 in found:
            cells += row.cells[len(self.headings) :]
        separators = "[;|,]" if self.lists(role) and len(found) == 1 else "[;|]"
        return [
            name for cell in cells for part in re.split(separators, cell) if (name := part.strip())
        ]
