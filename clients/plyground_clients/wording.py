"""Words for clocks, players and results, shared by every client.

Anything that came over the network passes through `clean` before a person sees it.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from plyground._common.phrases import UNSCORED as UNSCORED
from plyground._common.phrases import clean as clean
from plyground._common.phrases import clock as clock
from plyground._common.phrases import counted as counted
from plyground._common.phrases import ending as ending
from plyground._common.phrases import name as name
from plyground._common.phrases import offer as offer
from plyground._common.phrases import outcome as outcome
from plyground._common.phrases import pace as pace
from plyground._common.phrases import rating as rating
from plyground._common.phrases import record as record
from plyground._common.phrases import sentence as sentence
from plyground._common.phrases import series as series
from plyground._common.phrases import settings as settings
from plyground._common.phrases import utc as utc
from plyground._common.phrases import winners as winners
from plyground.protocol import (
    Listing,
    Origin,
    Player,
    Result,
    Sought,
    State,
    TimeControl,
    Tournament,
)


def terms(control: TimeControl | None, rated: bool) -> str:
    """`60+1, rated` or `untimed, unrated`."""
    pace = f"{control[0]:g}+{control[1]:g}" if control else "untimed"
    return f"{pace}, {'rated' if rated else 'unrated'}"


def conditions(match: Listing | Sought | State | Tournament, usual: Mapping[str, Any]) -> str:
    """`5 min · Unrated · rounds=20`, with only the options that are not the `usual` ones."""
    unusual = {key: value for key, value in match.options.items() if value != usual.get(key)}
    return " · ".join(filter(None, [offer(match.clock, match.rated), settings(unusual)]))


def when(seconds: float) -> str:
    """A moment since 1970 in local time: `Today 14:05`, `3 Mar 14:05` or `3 Mar 2019`."""
    try:
        then, now = datetime.fromtimestamp(seconds), datetime.now()
    except (OverflowError, OSError, ValueError):
        return ""
    if then.year != now.year:
        return f"{then.day} {then:%b %Y}"
    return f"Today {then:%H:%M}" if then.date() == now.date() else f"{then.day} {then:%b %H:%M}"


def paragraphs(text: str) -> list[str]:
    """A docstring's paragraphs, each on one line. There is at least one."""
    return [" ".join(part.split()) for part in text.split("\n\n")]


def player(who: Player, side: str | None = None, rated: bool = False) -> str:
    """`ada (Black, 1520?)` or `best (White, bot)`."""
    notes = [side, "bot" if who.bot else None]
    if rated and who.rating is not None:
        notes.append(rating(who.rating, who.provisional))
    inside = ", ".join(filter(None, notes))
    return clean(f"{who.name} ({inside})" if inside else who.name)


def tags(origin: Origin) -> list[str]:
    """`Event: Open` for each thing that an imported match's file said of it."""
    return [clean(f"{key}: {value}") for key, value in origin.tags.items() if value.strip("?.- ")]


def rating_changes(players: Sequence[str | None], result: Result) -> list[str]:
    """`ada: 1500 -> 1562 (+62)` for each seat of a rated match."""
    lines = []
    for seat, change in enumerate(result.ratings or ()):
        before, after = round(change.before), round(change.after)
        lines.append(f"{name(players, seat)}: {before} -> {after} ({after - before:+})")
    return lines
