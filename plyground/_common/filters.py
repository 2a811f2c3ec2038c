"""Which stored matches are meant, and the dates that people say it with."""

import calendar
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from plyground.errors import BadInput, brief

if TYPE_CHECKING:
    from plyground.protocol import Search

S = TypeVar("S", bound="Search[Any]")

ENDINGS = (
    *("rules", "resign", "timeout", "agreement", "abandoned", "limit", "aborted"),
    *("void", "recorded", "unfinished"),
)
_DAYS_AGO = {"today": 0, "yesterday": 1}


@dataclass(frozen=True, kw_only=True)
class Filters:
    """The fields of `Search`. `Filters()` lets every match through, and is false."""

    player: str | None = None
    opponent: str | None = None
    game: str | None = None
    result: Literal["win", "draw", "loss"] | None = None
    ending: str | None = None
    since: float | None = None
    until: float | None = None
    rated: bool | None = None
    imported: bool | None = None

    def request(self, kind: type[S], **more: Any) -> S:
        """`filters.request(History, limit=10)`."""
        return kind(**asdict(self), **more)

    def __bool__(self) -> bool:
        return self != Filters()


def span(since: str | None, until: str | None) -> tuple[float | None, float | None]:
    """From the start of one written date to the end of another, in seconds since 1970."""
    start = None if since is None else _bounds(since)[0]
    end = None if until is None else _bounds(until)[1]
    if start is not None and end is not None and start >= end:
        raise BadInput(f"{brief(since)} is later than {brief(until)}")
    return start, end


def period(text: str) -> tuple[date, date]:
    """The first day of a written year, month or day, and the first day after it.

    >>> [str(day) for day in period("March 2026")]
    ['2026-03-01', '2026-04-01']
    """
    if (ago := _DAYS_AGO.get(text.strip().lower())) is not None:
        day = date.today() - timedelta(ago)
        return day, day + timedelta(1)
    periods = set()
    for reading in _readings(re.split(r"[-/.,\s]+", text.strip().lower())):
        with suppress(ValueError, OverflowError):
            periods.add(_period(*reading))
    if len(periods) > 1:
        first, second = sorted(start for start, _ in periods)
        raise BadInput(f"{brief(text)} could be {first} or {second}; write it in one of those ways")
    if not periods:
        raise BadInput(f"a date is such as 2026, 2026-03, 2026-03-14 or today, not {brief(text)}")
    return periods.pop()


def _readings(words: list[str]) -> list[list[int]]:
    """Each way to take the words as year, month and day. The year has four digits."""
    if re.fullmatch("[0-9]{4}", words[0]):
        orders = [words]
    elif re.fullmatch("[0-9]{4}", words[-1]):
        orders = [words[::-1], [words[-1], *words[:-1]]]
    else:
        return []
    readings = []
    for year, *rest in orders:
        with suppress(ValueError):
            parts = [read(word) for read, word in zip((_month, _day), rest, strict=False)]
            if len(parts) == len(rest):
                readings.append([int(year), *parts])
    return readings


def _month(word: str) -> int:
    named = [n for n in range(1, 13) if calendar.month_name[n].lower().startswith(word)]
    return named[0] if len(named) == 1 and len(word) >= 3 else int(word)


def _day(word: str) -> int:
    return int(re.sub("(st|nd|rd|th)$", "", word))


def _period(year: int, month: int | None = None, day: int | None = None) -> tuple[date, date]:
    if month is None:
        return date(year, 1, 1), date(year + 1, 1, 1)
    if day is None:
        return date(year, month, 1), date(year + month // 12, month % 12 + 1, 1)
    return date(year, month, day), date(year, month, day) + timedelta(1)


def _bounds(text: str) -> tuple[float, float]:
    """Written dates are in UTC, as those of files are. Today is where the user is."""
    zone = None if text.strip().lower() in _DAYS_AGO else UTC
    start, end = (datetime.combine(day, time(), zone).timestamp() for day in period(text))
    return start, end
