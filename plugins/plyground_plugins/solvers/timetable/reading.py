"""Reads enrolments: Carter's `.stu`, or tables whose headers say what their columns hold."""

import re
from collections.abc import Sequence
from typing import TypeVar

from plyground import BadInput, Source
from plyground._bundled import brief
from plyground_plugins.solvers.rows import Row, likeliest_delimiter, split_rows
from plyground_plugins.solvers.timetable.columns import Columns, is_heading
from plyground_plugins.solvers.timetable.exams import HALL, Exams

V = TypeVar("V")

_TICKS, _BLANKS = {"1", "x", "y", "yes", "true", "✓"}, {"", "0", "-", "n", "no", "false"}
_TOTALS = ("total", "totals", "sum")


def read_exams(source: Source) -> Exams:
    name, text = source.name.lower(), source.text
    if name.endswith(".crs"):
        raise BadInput("a .crs file has only the exams' sizes; give the .stu file beside it")
    delimiter = likeliest_delimiter(text)
    rows = [row for row in split_rows(text, delimiter) if row.cells]
    exams = Exams()
    if any(Columns.of(row) for row in rows[:20]):
        _read_tables(rows, exams)
    elif tops := [at for at, row in enumerate(rows[:6]) if _heads_students(row, delimiter)]:
        _read_by_student(rows[tops[-1]], rows[tops[-1] + 1 :], exams)
    elif delimiter == " " or name.endswith(".stu"):
        _read_carter(text, exams)
    else:
        _read_bare(rows, exams)
    if not exams.lines:
        raise BadInput("there are no exams; give a line of exams for each student, or student,exam")
    return exams


def _read_carter(text: str, exams: Exams) -> None:
    """A line for each student. Above numbered exams, lines with words in them are titles."""
    lines = enumerate((line.partition("#")[0] for line in text.split("\n")), start=1)
    rows = [Row(at, cells) for at, line in lines if (cells := re.findall(r'[^\s,;|"]+', line))]
    numbered = 2 * sum(row.cells[-1].isdecimal() for row in rows) > len(rows)
    named = numbered and 2 * sum(not row.cells[0].isdecimal() for row in rows) > len(rows) + 2
    spellings: dict[str, str] = {}
    for line, cells in rows:
        student = cells.pop(0) if named or cells[0].endswith(":") else f"on line {line}"
        if numbered and (word := next((cell for cell in cells if not cell.isdecimal()), None)):
            if exams.lines or not any(re.search(r"[^\W\d]{2}", cell) for cell in cells):
                raise BadInput(f"line {line}: {brief(word)} is not the number of an exam")
            exams.notes.append(f"Line {line} was read as a title.")
            continue
        for cell in cells:
            exam = spellings.setdefault(cell.lstrip("0") if numbered else cell, cell)
            exams.enrol("student", student, exams.add(exam, line))
    exams.lines = dict(sorted(exams.lines.items(), key=lambda item: (len(item[0]), item[0])))


def _read_bare(rows: list[Row], exams: Exams) -> None:
    """Without a header, the first column has students if it has none of the exams."""
    while len(rows) > 1 and len(rows[0].cells) == 1 and " " in rows[0].cells[0]:
        exams.notes.append(f"Line {rows.pop(0).line} was read as a title.")
    others = {cell for row in rows for cell in row.cells[1:]}
    paired = 10 * sum(len(row.cells) == 2 for row in rows) >= 9 * len(rows)
    numbered = all(cell.isdecimal() for row in rows for cell in row.cells)
    named = (paired and numbered) or others.isdisjoint(row.cells[0] for row in rows)
    reading = "a student and then exams" if named else "the exams of one student"
    exams.notes.append(f"There is no header, so each line was read as {reading}.")
    for line, cells in rows:
        student = cells[0] if named else f"on line {line}"
        _enrol_all(student, cells[named:], line, exams)


def _heads_students(row: Row, delimiter: str) -> bool:
    return delimiter != " " and len(row.cells) > 1 and is_heading("student", row.cells[0])


def _read_by_student(header: Row, rows: list[Row], exams: Exams) -> None:
    """A column for each exam, with a tick for each student who takes it."""
    for line, (student, *cells) in rows:
        for at, cell in enumerate(cells, start=1):
            if cell.lower() not in _TICKS | _BLANKS or (cell and not header.cell(at)):
                raise BadInput(
                    f"line {line}: {brief(cell)} is not a tick such as x or 1 under an exam's "
                    f"name; if the cells are exams, head their column 'exam' on line {header.line}"
                )
        ticked = [header.cell(at) for at, cell in enumerate(cells, 1) if cell.lower() in _TICKS]
        _enrol_all(student, ticked, line, exams)
    for exam in filter(None, header.cells[1:]):
        exams.add(exam, header.line)


def _enrol_all(student: str, taken: Sequence[str], line: int, exams: Exams) -> None:
    if not student:
        raise BadInput(f"line {line} has no student")
    for exam in filter(None, taken):
        exams.enrol("student", student, exams.add(exam, line))


def _read_tables(rows: list[Row], exams: Exams) -> None:
    """Each header begins a table, so enrolments, exams and rooms may each have their own."""
    columns = None
    for row in rows:
        if header := Columns.of(row):
            columns = header
            exams.notes += [f"The column {brief(name)} was not used." for name in header.unused]
        elif columns is None or row.cells[0].lower() in _TOTALS or _is_remark(row, rows[-3:]):
            exams.notes.append(f"Line {row.line} was skipped.")
        else:
            named = [exams.add(exam, row.line) for exam in columns.names("exam", row)]
            try:
                _read_row(row, named, columns, exams)
            except BadInput as error:
                raise BadInput(f"line {row.line}: {error}") from None
    if unused := [room for room in exams.capacities if room not in (HALL, *exams.rooms.values())]:
        if not exams.rooms:
            raise BadInput("rooms are listed, but no exam has one; add a table headed exam,room")
        exams.notes.append(f"No exam is in {', '.join(unused)}.")


def _is_remark(row: Row, last_rows: list[Row]) -> bool:
    """A sentence under the table, and not a row that has lost its other cells."""
    return row in last_rows and len(row.cells) == 1 and row.cells[0].count(" ") > 2


def _read_row(row: Row, named: list[str], columns: Columns, exams: Exams) -> None:
    room = exams.spelt["room"](row.cell(columns.first("room")))
    capacity = _count(row.cell(columns.first("capacity")), "a capacity", least=1)
    students = columns.names("student", row)
    size = _count(row.cell(columns.first("size")), "a number of students", least=0)
    if size is None and columns.lists("student") and len(students) == 1 and students[0].isdecimal():
        size = _count(students.pop(), "a number of students", least=0)
    if not named and not capacity and not (students and columns.lists("exam")):
        raise BadInput("there is no exam")
    if not students and not columns.lists("student") and "student" in columns.places and named:
        exams.notes.append(f"Line {row.line} has no student.")
    if capacity:
        _state(exams.capacities, room, capacity, f"the capacity of {room or 'the hall'}")
    for exam in named:
        for student in students:
            exams.enrol("student", student, exam)
        for teacher in columns.names("teacher", row):
            exams.enrol("teacher", teacher, exam)
        if room:
            _state(exams.rooms, exam, room, f"the room of {exam}")
        if size is not None:
            _state(exams.sizes, exam, size, f"the size of {exam}")


def _count(cell: str, what: str, least: int) -> int | None:
    if not cell:
        return None
    found = re.fullmatch(r"(\d{1,3}(?:[, .]\d{3}){1,2}|\d{1,9})(?:[.,]00?)?", cell)
    if not found or (count := int(re.sub(r"\D", "", found[1]))) < least:
        raise BadInput(f"{what} must be a whole number from {least}, not {brief(cell)}")
    return count


def _state(facts: dict[str, V], key: str, value: V, what: str) -> None:
    if facts.setdefault(key, value) != value:
        raise BadInput(f"{what} is {brief(value)} here, but {brief(facts[key])} above")
