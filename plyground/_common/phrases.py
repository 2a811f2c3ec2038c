"""Words for terms and results, which the clients and the server's pages share."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from plyground.game import CHANCE
from plyground.protocol import Result, Score, TimeControl

# Control codes, line separators, lone surrogates and the marks that reorder text.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
#: The endings whose scores say nothing.
UNSCORED = ("aborted", "void", "unfinished")
_HOW = {
    "rules": "",
    "recorded": ", as recorded",
    "resign": " by resignation",
    "forfeit": " by forfeit",
    "timeout": " on time",
    "agreement": " by agreement",
    "abandoned": " by abandonment",
    "limit": " at the move limit",
}
#: Where the game's own scores decide, as they do at the deadline of a race.
_WITH_MARGIN = {
    "rules": ", {}",
    "recorded": ", {}, as recorded",
    "timeout": ", {}, as time runs out",
    "limit": " at the move limit, {}",
}
#: A bot with one of these faults resigns, but not by choice.
_FAULTS = {"crash": "crashed", "illegal": "moved illegally", "timeout": "took too long"}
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


def utc(seconds: float, layout: str = "%Y-%m-%d") -> str:
    """A date as files give it. In local time, a game of 1977 could slip into 1976."""
    try:
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).strftime(layout)
    except (OverflowError, ValueError):
        return ""


def settings(options: Mapping[str, Any]) -> str:
    """Options as they are typed: `first=O, auto_draw=false`."""
    written = {k: v if isinstance(v, str) else json.dumps(v) for k, v in options.items()}
    return clean(", ".join(f"{key}={value}" for key, value in written.items()))


def rating(value: float, provisional: bool) -> str:
    return f"{value:.0f}{'?' if provisional else ''}"


def name(players: Sequence[str | None], seat: int) -> str:
    """Who moved or holds a seat."""
    return "Chance" if seat == CHANCE else clean(players[seat] or f"Player {seat + 1}")


def outcome(players: Sequence[str | None], result: Result) -> str:
    """A result as a sentence, such as `ada wins on time.`"""
    if ending(result) != result.reason:
        return _forfeit(players, result, _FAULTS[ending(result)])
    detail = f" ({result.detail})" if result.detail and result.won is None else ""
    return clean(f"{_verdict(players, result)}{detail}.")


def ending(result: Result) -> str:
    """In a word: the reason or, if a bot resigned because it failed, its fault."""
    detail = result.detail or ""
    return detail if result.reason == "resign" and detail in _FAULTS else result.reason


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


def _forfeit(players: Sequence[str | None], result: Result, fault: str) -> str:
    if len(players) == 1:
        return f"{name(players, 0)} {fault}, with score {result.scores[0]:g}."
    best = winners(result)
    # At a larger table, the result does not say which of those who left was the last.
    culprit = name(players, 1 - best[0]) if len(players) == 2 and best else "a bot"
    return f"{_verdict(players, Result(result.scores, 'forfeit'))}: {culprit} {fault}."


def _verdict(players: Sequence[str | None], result: Result) -> str:
    scores, reason = result.scores, result.reason
    if reason == "aborted":
        return "The match was aborted"
    if reason == "void":
        return "The result is void"
    if reason == "unfinished":
        return "Unfinished"
    if len(scores) == 1:
        ending = {True: "wins", False: "loses", None: _SOLO_ENDING.get(reason, "stops")}[result.won]
        return f"{name(players, 0)} {ending} with score {scores[0]:g}"
    how = _HOW.get(reason, f" ({reason})")
    # Scores that only stand for win, draw and loss would say nothing new.
    if reason in _WITH_MARGIN and not set(scores) <= {-1, 0, 0.5, 1}:
        how = _WITH_MARGIN[reason].format(" to ".join(f"{n:g}" for n in sorted(scores)[::-1]))
    if not (best := [name(players, seat) for seat in winners(result)]):
        return f"Draw{how}"
    return f"{series(best)} {'wins' if len(best) == 1 else 'win'}{how}"
