"""Minesweeper as text and as a scene."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from plyground import Action, Disc, Grid, Line, Rect, Scene, Shape, Spot, Sprite, Text
from plyground_plugins.games.minesweeper.field import BLAST, HIDDEN, MINE, Field

_MARGIN = 0.8
_INKS = {"1": "accent", "2": "good", "3": "bad", "4": "seat3", "5": "warn", "6": "seat2"}
_SPIKES = (0.33, 0), (0, 0.33), (0.23, 0.23), (0.23, -0.23)
_TILE = Rect(-0.46, -0.46, 0.92, 0.92, 0.1, fill="tile")
_BOMB: tuple[Line | Disc, ...] = (
    *(Line(((-x, -y), (x, y)), "black", 0.07) for x, y in _SPIKES),
    Disc(0, 0, 0.23, fill="black"),
    Disc(-0.08, -0.08, 0.055, fill="white"),
)


def text(field: Field, rows: Sequence[str]) -> str:
    """Columns are numbered downwards, tens over units, so that an expert field fits the screen."""
    numbers = [f"{column + 1:2}" for column in range(field.columns)]
    heading = [f"   {' '.join(digits)}" for digits in zip(*numbers, strict=True)]
    lines = [
        f"{letter}  {' '.join(row.replace('0', ' '))}  {letter}"
        for letter, row in zip(ascii_lowercase, rows, strict=False)
    ]
    return "\n".join([*filter(str.strip, heading), *lines, "", _caption(field, "".join(rows))])


def scene(field: Field, shown: str, last: str | None, legal: Sequence[str]) -> Scene:
    spots = tuple(
        Spot(name, _MARGIN + cell % field.columns, _MARGIN + cell // field.columns)
        for cell, name in enumerate(field.names)
    )
    return Scene(
        field.columns + 1.5 * _MARGIN,
        field.rows + 1.5 * _MARGIN,
        (*_board(field), *_marks(spots, shown, last)),
        spots,
        tuple(Action(move, (move,)) for move in legal),
        art={
            HIDDEN: (_TILE,),
            MINE: (_TILE, *_BOMB),
            BLAST: (Rect(-0.46, -0.46, 0.92, 0.92, 0.1, fill="bad"), *_BOMB),
        },
        caption=_caption(field, shown),
        flaggable=tuple(legal),
        labels={HIDDEN: "hidden", MINE: "mine", BLAST: "exploded mine"},
    )


def _board(field: Field) -> Iterator[Shape]:
    yield Grid(_MARGIN, _MARGIN, field.columns, field.rows, fill="surface", stroke="line")
    for column in range(field.columns):
        yield Text(_MARGIN + column + 0.5, _MARGIN / 2, str(column + 1), 0.34, "muted")
    for row in range(field.rows):
        yield Text(_MARGIN / 2, _MARGIN + row + 0.5, ascii_lowercase[row], 0.34, "muted")


def _marks(spots: Sequence[Spot], shown: str, last: str | None) -> Iterator[Shape]:
    for spot, mark in zip(spots, shown, strict=True):
        if spot.name == last:
            yield Rect(spot.x, spot.y, 1, 1, fill="last", opacity=0.35)
        if not mark.isdigit():
            yield Sprite(*spot.centre, mark, id=spot.name)
        elif mark != "0":
            yield Text(*spot.centre, mark, 0.62, _INKS.get(mark, "ink"), bold=True)


def _caption(field: Field, shown: str) -> str:
    if BLAST in shown:
        return f"A mine at {field.names[shown.index(BLAST)]}"
    if MINE in shown:
        left = shown.count(HIDDEN)
        return f"Given up; safe cells left: {left}" if left else "The field is clear"
    return f"{field.mines} mines; safe cells to go: {shown.count(HIDDEN) - field.mines}"
