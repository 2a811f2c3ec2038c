"""Reads sliding puzzles: each on one line, perhaps numbered, or as rows."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from plyground import BadInput
from plyground_plugins.games.sliding.board import MOST_CELLS, Tray

_COMMENT = re.compile(r"(^|\s)(#|//|%).*")
_LABEL = re.compile(r"^[^:=,;]*[:=]|^\s*\d+[.)]\s")
_TOKEN = re.compile(r"""[^\s,;|/'"\[\](){}\u2500-\u257f]+""")
_TILE = re.compile(r"\d{1,12}(\.0)?|[_.*?xXbB-]|__|--|\.\.")
_ROW_END = re.compile(r"/|[\])]\s*,?\s*[\[(]|;(?=[^;]*\d[ ,]+\d)|\|(?=[^|]*\d[ ,]+\d)")
#: In a file with no other mark for the blank, a spreadsheet has left it empty.
_EMPTY_FIELD = re.compile(r"(?:^|(?<=[,;\t]))(?= *(?:[,;\t]|$))")
#: A line may end with this many further numbers, such as the length of its solution.
_MOST_AFTER = 3


class _Line(NamedTuple):
    number: int
    tiles: list[int]
    #: How many rows it is visibly divided into.
    rows: int = 1


def read_trays(text: str, width: int | None = None) -> Iterator[Tray]:
    """`width` is needed only for a puzzle on one line that is not square."""
    texts = [_LABEL.sub("", _COMMENT.sub("", line)) for line in text.split("\n")]
    if not any(0 in _line(number, text).tiles for number, text in enumerate(texts, start=1)):
        texts = [_EMPTY_FIELD.sub("0", text) if re.search(r"\d", text) else text for text in texts]
    lines = [_line(number, text) for number, text in enumerate(texts, start=1)]
    lines = [line for line in lines if len(line.tiles) > 1]
    for is_whole, run in groupby(lines, lambda line: line.rows > 1 or _is_whole(line, width)):
        if is_whole:
            yield from (_from_line(line, width) for line in run)
        else:
            yield from _from_rows([*run])


def _line(number: int, text: str) -> _Line:
    tokens = _TOKEN.findall(text)
    rows = len([row for row in _ROW_END.split(text) if _TOKEN.search(row)])
    joined = "".join(tokens)
    is_packed = len(tokens) == rows and (rows > 1 or len(joined) in (3, 9, 16))
    marks = r"[\dA-Fa-f_.*xX]+" if len(joined) == 16 else r"[\d_.*xX]+"
    if is_packed and re.fullmatch(marks, joined) and len({*joined}) == len(joined):
        return _Line(number, [int(re.sub("[_.*xX]", "0", mark), 16) for mark in joined], rows)
    places = [at for at, token in enumerate(tokens) if _TILE.fullmatch(token)]
    if 2 * len(places) <= len(tokens) or not re.search(r"\d", joined):
        return _Line(number, [])  # a title, a header or a rule
    for token in tokens[places[0] : places[-1]]:
        if not _TILE.fullmatch(token):
            raise BadInput(f"line {number}: {token[:20]!r} is neither a tile nor a blank")
    tiles = [int(float(tokens[at])) if tokens[at][0].isdigit() else 0 for at in places]
    return _Line(number, tiles, rows)


def _is_whole(line: _Line, width: int | None) -> bool:
    return len(line.tiles) > (width or isqrt(MOST_CELLS))


def _from_line(line: _Line, width: int | None) -> Tray:
    count = len(line.tiles)
    if line.rows > 1 and count % line.rows == 0:
        return _tray(line.tiles, count // line.rows, line.number)
    cells = count - count % width if width else isqrt(count) ** 2
    # Spare numbers must not be tiles: 1 2 3 4 5 6 7 8 0 9 10 11 is no 8-puzzle.
    has_spares = cells >= 6 and count - cells <= 1 + _MOST_AFTER and _fault(line.tiles)
    for start in (1, 0) if has_spares else (1,) if count - cells == 1 else ():
        tiles = line.tiles[start : start + cells]
        if len(tiles) == cells and not _fault(tiles) and (0 in tiles or 0 not in line.tiles):
            return _tray(tiles, width or isqrt(cells), line.number)
    for tiles in line.tiles, line.tiles[1:]:
        side = width or isqrt(len(tiles))
        if len(tiles) == side * (len(tiles) // side if width else side):
            return _tray(tiles, side, line.number)
    shape = f"rows of {width}" if width else "a square; add any that are missing, or set -o width=N"
    raise BadInput(f"line {line.number}: {count} numbers do not make {shape}")


def _from_rows(rows: list[_Line]) -> Iterator[Tray]:
    while rows:
        first, width = rows[0], len(rows[0].tiles)
        if width == 2 and rows[1:] and len(rows[1].tiles) in first.tiles and min(first.tiles) > 2:
            rows = rows[1:]  # it gives the size of what follows
            continue
        if width == 4 and all(len(row.tiles) == 4 and not _fault(row.tiles) for row in rows[:2]):
            yield _tray(first.tiles, 2, first.number)
            rows = rows[1:]
            continue
        tiles: list[int] = []
        for height, row in enumerate(rows, start=1):
            if len(row.tiles) != width:
                raise BadInput(
                    f"line {row.number}: this row has {len(row.tiles)} tiles, "
                    f"and the one on line {first.number} has {width}"
                )
            tiles += row.tiles
            ahead = rows[height].tiles if height < len(rows) else [0]
            is_complete = height > 1 and not _fault(tiles) and min(ahead) < len(tiles)
            if is_complete or len({*tiles}) < len(tiles):
                break
        if height == 1 and len({*tiles}) == len(tiles):
            raise BadInput(f"line {first.number}: {width} numbers are too few for a puzzle")
        yield _tray(tiles, width, first.number)
        rows = rows[height:]


def _tray(tiles: list[int], width: int, number: int) -> Tray:
    if fault := _fault(tiles):
        raise BadInput(f"line {number}: in the puzzle that starts here, {fault}")
    if len(tiles) > MOST_CELLS:
        raise BadInput(f"line {number}: it has {len(tiles)} cells, and the limit is {MOST_CELLS}")
    if not 2 <= width <= len(tiles) // 2:
        raise BadInput(f"line {number}: a puzzle needs at least two rows and two columns")
    return Tray(tuple(tile % len(tiles) for tile in tiles), width)


def _fault(tiles: list[int]) -> str | None:
    """Where there is no 0, the highest number may stand for the blank."""
    due = range(len(tiles)) if 0 in tiles or len(tiles) not in tiles else range(1, len(tiles) + 1)
    for tile, times in Counter(tiles).items():
        if times > 1:
            return f"{f'tile {tile}' if tile else 'the blank'} comes {times} times"
    for tile in sorted({*due} - {*tiles}):
        return f"{f'tile {tile}' if tile else 'the blank (0)'} is missing"
    return None
