"""SET as text and as a scene."""

from collections.abc import Iterator, Sequence

from plyground import Action, Card, Disc, Rect, Scene, Shape, Spot, Text
from plyground_plugins.games.set.art import art
from plyground_plugins.games.set.cards import FACES, flaws
from plyground_plugins.games.set.state import STRIKES, State

_SYMBOLS = {
    "diamond": {"solid": "<#>", "striped": "<=>", "empty": "< >"},
    "oval": {"solid": "(#)", "striped": "(=)", "empty": "( )"},
    "squiggle": {"solid": "{#}", "striped": "{=}", "empty": "{ }"},
}
#: Where each column of three lies. Extra ones go to either side, so that no card has to move.
_COLUMNS = (1, 2, 3, 4, 0, 5, 6)
_MARGIN, _TOP, _ACROSS, _DOWN = 0.3, 0.95, 1.14, 1.54
_FOOT = _TOP + 3 * _DOWN + 0.16


def text(state: State, sides: Sequence[str]) -> str:
    cells = [_cell(card) if card else "" for card in state.table]
    # Across the page, a row is a column of the scene: three cards fit in 80 characters.
    rows = ["".join(c.ljust(24) for c in cells[at : at + 3]) for at in range(0, len(cells), 3)]
    points = ", ".join(
        f"{side}: {state.points[seat]}{_standing(state, seat)}" for seat, side in enumerate(sides)
    )
    lines = "\n".join(map(str.rstrip, rows)).rstrip(), "", f"{points}. Deck: {state.undealt}."
    return "\n".join([*lines, _news(state, sides)]).strip("\n")


def _cell(card: str) -> str:
    number, colour, shading, shape = FACES[card]
    return f"{card} {colour:<6} {_SYMBOLS[shape][shading] * number}"


def _standing(state: State, seat: int) -> str:
    if seat in state.out:
        return " (left)"
    return " (sits out)" if state.strikes[seat] == STRIKES else ""


def _news(state: State, sides: Sequence[str]) -> str:
    if state.last is None:
        return ""
    if state.last.seat is None:
        return "Everyone missed, so a set was put aside"
    if wrong := flaws(state.last.cards):
        return f"{sides[state.last.seat]} missed: only two are alike in {wrong[0]}"
    return f"{sides[state.last.seat]} found a set"


def scene(state: State, sides: Sequence[str], legal: Sequence[str]) -> Scene:
    spots = tuple(
        Spot(card, _MARGIN + _COLUMNS[at // 3] * _ACROSS, _TOP + at % 3 * _DOWN, 1, 1.4)
        for at, card in enumerate(state.table)
        if card
    )
    width = 2 * _MARGIN + 1 + _ACROSS * (6 if any(state.table[18:]) else 5)
    shapes = (
        Rect(0.1, _TOP - 0.2, width - 0.2, 3 * _DOWN + 0.26, 0.16, fill="felt"),
        *_scoreboard(state, sides, width),
        *(Card(*spot.centre, art=spot.name, id=spot.name) for spot in spots),
        *_footer(state, sides, width),
    )
    actions = tuple(Action(move, tuple(move.split("+")), any_order=True) for move in legal)
    faces = {shape.art: art(shape.art) for shape in shapes if isinstance(shape, Card) and shape.art}
    labels, news = {spot.name: str(FACES[spot.name]) for spot in spots}, _news(state, sides)
    return Scene(
        width, _FOOT + 0.8, shapes, spots, actions, art={**faces}, caption=news, labels=labels
    )


def _scoreboard(state: State, sides: Sequence[str], width: float) -> Iterator[Shape]:
    for seat, side in enumerate(sides):
        x = width / 2 + (seat - (len(sides) - 1) / 2) * 1.18
        opacity = 1.0 if seat in state.claimants else 0.4
        yield Text(x, 0.17, side, 0.15, "muted", opacity=opacity)
        yield Text(x, 0.42, str(state.points[seat]), 0.3, f"seat{seat}", bold=True, opacity=opacity)
        for strike in range(state.strikes[seat]):
            yield Disc(x + 0.11 * (strike - 1), 0.65, 0.035, fill="bad")


def _footer(state: State, sides: Sequence[str], width: float) -> Iterator[Shape]:
    y = _FOOT + 0.35
    yield Text(width - _MARGIN, y, f"{state.undealt} in the deck", 0.16, "muted", align="right")
    if state.last:
        wrong = flaws(state.last.cards)
        for at, card in enumerate(state.last.cards):
            # A card that was taken keeps its id, and so slides here from the table.
            name = None if card in state.table or wrong else card
            yield Card(_MARGIN + 0.24 + 0.53 * at, y, 0.48, 0.67, art=card, id=name)
        yield Text(
            _MARGIN + 1.7, y, _news(state, sides), 0.16, "bad" if wrong else "ink", align="left"
        )
