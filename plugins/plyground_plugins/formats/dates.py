"""Dates as people and programs write them, read as far as they are certain."""

import re
from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
#: A server stores no earlier date, and an old problem is better without one than refused.
_FIRST_YEAR = 1701
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9])")
_YEAR_FIRST = re.compile(r"([12][0-9]{3})[-./]?([0-9]{2}|[0-9](?![0-9]))(?:[-./]?([0-9]{1,2}))?")
_YEAR_LAST = re.compile(r"(?:([0-9?]{1,2})[-./ ]+)?([0-9]{1,2})[-./ ]+[0-9]{4}")
_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})")
_DAY = re.compile(r"(?<![0-9:])[0-9]{1,2}(?![0-9:])")
_TIME = re.compile(r"(?<![0-9])([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?")
_ZONE = re.compile(r"(?<![a-z])[a-z]{3,4}\b|[-+][0-9]{2}:?[0-9]{2}$")
_HOURS_AHEAD = {
    "pst": -8,
    "pdt": -7,
    "mst": -7,
    "mdt": -6,
    "cst": -6,
    "cdt": -5,
    "est": -5,
    "edt": -4,
    "cet": 1,
    "cest": 2,
}


def read(written: str) -> float | None:
    """Seconds since 1970 at the start of `1841-??-??`, `1-2 June 2002` or `2003.12.15 12:33 MST`.

    A time without a zone is UTC. `01/02/2024` could be in either month, so it gives only the year.
    """
    text = written[:100].strip().lower()
    if not (year := _YEAR.search(text) or _YEAR_FIRST.match(text)):
        return None
    if int(year[0][:4]) < _FIRST_YEAR:
        return None
    month, day = _month_and_day(text)
    for parts in (month, day), (month, 1), (1, 1):
        try:
            midnight = datetime(int(year[0][:4]), *parts, tzinfo=UTC)
        except ValueError:
            continue
        return (midnight - _EPOCH).total_seconds() + (_time(text) if parts == (month, day) else 0)
    return None


def write(seconds: float, layout: str) -> str | None:
    """A moment in UTC, by `strftime`'s layout, unless it is in no year of four digits."""
    if not -3e10 < seconds < 2e11:
        return None
    return (_EPOCH + timedelta(seconds=seconds)).strftime(layout)


def _month_and_day(text: str) -> tuple[int, int]:
    """Each is 0 if unknown."""
    if named := _MONTH.search(text):
        number = _DAY.search(text)
        return _MONTHS.index(named[1]) + 1, int(number[0]) if number else 0
    if numbers := _YEAR_FIRST.match(text):
        return int(numbers[2]), int(numbers[3] or 0)
    if numbers := _YEAR_LAST.match(text):
        first, second = numbers[1] or "?", int(numbers[2])
        if "?" in first:
            return second, 0
        month, day = sorted((int(first), second))
        if day > 12 or day == month:
            return month, day
    return 0, 0


def _time(text: str) -> int:
    if not (time := _TIME.search(text)):
        return 0
    hours, minutes, seconds = (int(part or 0) for part in time.groups())
    if half := re.match(r" ?([ap])m\b", text[time.end() :]):
        hours = hours % 12 + 12 * (half[1] == "p")
    if zone := _ZONE.search(text, time.end()):
        if zone[0].isalpha():
            hours -= _HOURS_AHEAD.get(zone[0], 0)
        else:
            hours, minutes = hours - int(zone[0][:3]), minutes - int(zone[0][0] + zone[0][-2:])
    return 3600 * hours + 60 * minutes + seconds
