"""Words for clocks, players and results, shared by every client.

Anything that came over the network passes through `clean` before a person sees it.
"""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from plyground.game import CHANCE
from plyground.protocol import Listing, Origin, Player, Result, Score, Sought, State, TimeControl

# Control codes, line separators, lone surrogates and the marks that reorder text.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
#: The endings whose scores say nothing.
UNSCORED = ("aborted", "unfinished")
_HOW = {
    "rules": "",
    "recorded": ", as recorded",
    "resign": " by resignation",
    "timeout": " on time",
    "agreement": " by agreement",
    "abandoned": " by abandonment",
    "limit": " at the move limit",
}
_SOLO_ENDING = {
    "rules": "finishes",
    "resign": "gives up",
    "timeout": "runs out of time",
    "abandoned": "leaves",
    "limit": "reaches the move limit",
}


def clean(text: str) -> str:
    """A stranger's text as one line that cannot steer a terminal."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def sentence(message: str) -> str:
    """An error's message with a capital and a full stop."""
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?", "!")) else ".")


def series(words: Sequence[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith(("s", "ch")) else "s"
    return f"{number} {noun}{'' if number == 1 else plural}"


def clock(ms: float) -> str:
    """Time left: `1:02:03`, `4:05`, or `0:09.4` once tenths matter."""
    tenths = max(0, int(ms // 100))
    if tenths < 100:
        return f"0:{tenths / 10:04.1f}"
    minutes, seconds = divmod(tenths // 10, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def terms(control: TimeControl | None, rated: bool) -> str:
    """`60+1, rated` or `untimed, unrated`."""
    pace = f"{control[0]:g}+{control[1]:g}" if control else "untimed"
    return f"{pace}, {'rated' if rated else 'unrated'}"


def pace(control: TimeControl | None) -> str:
    """`Untimed`, `5 min` or `3 min + 2 s`."""
    if control is None:
        return "Untimed"
    base, increment = control
    start = f"{base:g} s" if base % 60 else f"{base / 60:g} min"
    return f"{start} + {increment:g} s" if increment else start


def offer(control: TimeControl | None, rated: bool) -> str:
    """`terms`, where there is room for units: `3 min + 2 s · Rated`."""
    return f"{pace(control)} · {'Rated' if rated else 'Unrated'}"


def conditions(match: Listing | Sought | State, usual: Mapping[str, Any]) -> str:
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


def utc(seconds: float, layout: str = "%Y-%m-%d") -> str:
    """A date as files give it. In local time, a game of 1977 could slip into 1976."""
    try:
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).strftime(layout)
    except (OverflowError, ValueError):
        return ""


def paragraphs(text: str) -> list[str]:
    """A docstring's paragraphs, each on one line. There is at least one."""
    return [" ".join(part.split()) for part in text.split("\n\n")]


def settings(options: Mapping[str, Any]) -> str:
    """Options as they are typed: `first=O, auto_draw=false`."""
    written = {k: v if isinstance(v, str) else json.dumps(v) for k, v in options.items()}
    return clean(", ".join(f"{key}={value}" for key, value in written.items()))


def rating(value: float, provisional: bool) -> str:
    return f"{value:.0f}{'?' if provisional else ''}"


def player(who: Player, side: str | None = None, rated: bool = False) -> str:
    """`ada (Black, 1520?)` or `best (White, bot)`."""
    notes = [side, "bot" if who.bot else None]
    if rated and who.rating is not None:
        notes.append(rating(who.rating, who.provisional))
    inside = ", ".join(filter(None, notes))
    return clean(f"{who.name} ({inside})" if inside else who.name)


def name(players: Sequence[str | None], seat: int) -> str:
    """Who moved or holds a seat."""
    return "Chance" if seat == CHANCE else clean(players[seat] or f"Player {seat + 1}")


def outcome(players: Sequence[str | None], result: Result) -> str:
    """A result as a sentence, such as `ada wins on time.`"""
    detail = f" ({result.detail})" if result.detail and result.won is None else ""
    return clean(f"{_verdict(players, result)}{detail}.")


def winners(result: Result) -> list[int]:
    """The seats that won: none in a draw, or in a match that was not played out."""
    scores = result.scores
    if len(scores) == 1:
        return [0] if result.won else []
    best = [seat for seat, score in enumerate(scores) if score == max(scores)]
    return [] if len(best) == len(scores) else best


def record(scores: Sequence[Score]) -> str:
    """`3 wins, 1 draw, 2 losses`, in all of these games together."""
    wins, draws, losses, other = (
        sum(getattr(score, kind) for score in scores)
        for kind in ("wins", "draws", "losses", "other")
    )
    parts = [counted(wins, "win"), counted(draws, "draw"), counted(losses, "loss")]
    return ", ".join(parts + [f"{other} other"] * bool(other))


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


def _verdict(players: Sequence[str | None], result: Result) -> str:
    scores, reason = result.scores, result.reason
    if reason == "aborted":
        return "The match was aborted"
    if reason == "unfinished":
        return "Unfinished"
    if len(scores) == 1:
        ending = {True: "wins", False: "loses", None: _SOLO_ENDING.get(reason, "stops")}[result.won]
        return f"{name(players, 0)} {ending} with score {scores[0]:g}"
    how = _HOW.get(reason, f" ({reason})")
    # Scores that only stand for win, draw and loss would say nothing new.
    if reason in ("rules", "limit", "recorded") and not set(scores) <= {-1, 0, 0.5, 1}:
        margin = ", " + " to ".join(f"{score:g}" for score in sorted(scores, reverse=True))
        how = margin + how if reason == "recorded" else how + margin
    if not (best := [name(players, seat) for seat in winners(result)]):
        return f"Draw{how}"
    return f"{series(best)} {'wins' if len(best) == 1 else 'win'}{how}"
