"""Reads a level that was written by hand, and packs it small enough to go in every view."""

import re
from functools import lru_cache

from plyground import BadInput
from plyground_plugins.games.runner.level import (
    AIR,
    COIN,
    ENEMIES,
    FLAG,
    NARROWEST,
    PLATFORM,
    ROWS,
    SOLID,
    START,
    THORNS,
    WIDEST,
    Level,
    build,
    find,
)

_MARKS = AIR + SOLID + PLATFORM + THORNS + COIN + START + FLAG + "".join(ENEMIES)
_COMMENT = ";"
#: Each tick costs the server a look at those that are near, and each view lists them.
_MOST_ENEMIES = 100


def read_level(text: str) -> tuple[Level, int, int]:
    """A level, and the column and row of its start."""
    lines = _lines(text)
    width = max(len(line) for _, line in lines)
    sky = ROWS - len(lines)
    rows = [AIR * width] * sky + [line.replace(" ", AIR).ljust(width, AIR) for _, line in lines]

    def where(place: tuple[int, int]) -> str:
        return f"line {lines[place[1] - sky][0]}, column {place[0] + 1}"

    def the_only(mark: str, name: str) -> tuple[int, int]:
        places = list(find(rows, mark))
        if not places:
            raise BadInput(f"the level has no {name}; mark it with {mark}")
        if len(places) > 1:
            raise BadInput(
                f"{where(places[1])}: a second {name}; the first is at {where(places[0])}"
            )
        return places[0]

    start, flag = the_only(START, "start"), the_only(FLAG, "flag")
    if flag[0] <= start[0]:
        raise BadInput(f"{where(flag)}: the flag must be to the right of the start")
    for mark, name in (START, "start"), ("b", ENEMIES["b"]), ("h", ENEMIES["h"]):
        for column, row in find(rows, mark):
            if row + 1 == ROWS or rows[row + 1][column] not in SOLID + PLATFORM:
                raise BadInput(f"{where((column, row))}: the {name} has nothing to stand on")
    if (count := len(list(find(rows, ENEMIES)))) > _MOST_ENEMIES:
        raise BadInput(f"the level has {count} enemies, and the limit is {_MOST_ENEMIES}")
    # A level that is narrower than the picture goes on as it ends.
    rows = [row.ljust(NARROWEST, row[-1] if row[-1] in SOLID else AIR) for row in rows]
    packed = re.sub(r"(.)\1{2,}", lambda run: f"{len(run[0])}{run[1]}", "/".join(rows))
    return unpacked(packed), *start


@lru_cache(maxsize=64)
def unpacked(name: str) -> Level:
    return build(name, re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), name).split("/"))


def _lines(text: str) -> list[tuple[int, str]]:
    """The rows of tiles, each with its line's number. A blank line between two is a row of air."""
    written = enumerate(re.split(r"\r\n|\r|\n", text.lstrip("\ufeff")), 1)
    lines = [
        (number, line.replace("\xa0", " ").rstrip())
        for number, line in written
        if not line.lstrip().startswith(_COMMENT)
    ]
    filled = [at for at, (_, line) in enumerate(lines) if line]
    if not filled:
        raise BadInput("the level has no tiles")
    lines = lines[filled[0] : filled[-1] + 1]
    for number, line in lines:
        if odd := re.search(f"[^ {re.escape(_MARKS)}]", line):
            name = "a tab" if odd[0] == "\t" else repr(odd[0])
            raise BadInput(
                f"line {number}, column {odd.start() + 1}: {name} is no tile; "
                f"use a space or one of {' '.join(_MARKS)}, and {_COMMENT} to begin a comment"
            )
        if len(line) > WIDEST:
            raise BadInput(f"line {number} has {len(line)} tiles, and the limit is {WIDEST}")
    if len(lines) > ROWS:
        raise BadInput(f"the level has {len(lines)} rows, blank ones included; the limit is {ROWS}")
    return lines
