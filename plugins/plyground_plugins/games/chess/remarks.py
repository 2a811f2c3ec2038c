"""The comments of PGN: words, and the times in `[%clk 0:04:57]` and `[%emt 0:00:03]`."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from plyground import GameRecord, Played

_COMMAND = re.compile(r"\[%[^\[\]]*+\]")
_TIME = re.compile(
    r"\[%(clk|emt)\s++(?:([0-9]{1,4}):)?([0-9]{1,2}):([0-9]{1,2}(?:\.[0-9]{1,9})?)\s*+\]"
)
#: At four bytes a letter, it still fits in a thought.
_LONGEST_NOTE = 1000


def read(record: GameRecord, comments: Mapping[int, str]) -> GameRecord:
    """Give each move what the comment after it says. They are by the move's index."""
    base, increment = (round(1000 * seconds) for seconds in record.clock or (0, 0))
    left, moves, clocked = [base, base], [], False
    for index, played in enumerate(record.moves):
        comment = comments.get(index, "")
        times = {kind: _ms(*parts) for kind, *parts in _TIME.findall(comment)}
        ms = times.get("emt", 0)
        if "clk" in times and record.clock:
            ms = times.get("emt", max(0, left[played.seat] + increment - times["clk"]))
            left[played.seat], clocked = times["clk"], True
        note = " ".join(_COMMAND.sub(" ", comment).split())[:_LONGEST_NOTE].strip()
        moves.append(Played(played.seat, played.move, ms, {"note": note} if note else None))
    return replace(record, moves=tuple(moves), clocks=tuple(left) if clocked else None)


def write(record: GameRecord) -> Iterator[list[str]]:
    """The words of each move's comment. A bot's reasons are left out, unless they are a note."""
    base, increment = (round(1000 * seconds) for seconds in record.clock or (0, 0))
    left, timed = [base, base], any(played.ms for played in record.moves)
    for played in record.moves:
        words = []
        if timed and record.clock:
            left[played.seat] = max(0, left[played.seat] - played.ms) + increment
            words.append(f"[%clk {_written(left[played.seat])}]")
        elif timed:
            words.append(f"[%emt {_written(played.ms)}]")
        if isinstance(played.thought, dict) and played.thought.keys() == {"note"}:
            # A comment has no escapes, and a line that begins with % or [ would mean more.
            note = str(played.thought["note"]).translate(str.maketrans("{}[]", "()()"))
            shown = "".join(letter if letter.isprintable() else " " for letter in note)
            words += re.findall(r"\S+(?: +%\S*)*", shown)
        yield words


def _ms(hours: str, minutes: str, seconds: str) -> int:
    return round(1000 * (3600 * int(hours or 0) + 60 * int(minutes) + float(seconds)))


def _written(ms: int) -> str:
    minutes, rest = divmod(ms, 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{rest / 1000:06.3f}".rstrip("0").rstrip(".")
