"""The 81 cards, and what makes three of them a set.

A card is named `a1` to `i9`: the letter stands for its colour and shape, and the digit for its
shading and number. Names are short because people type them in a race.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import NamedTuple


class Face(NamedTuple):
    number: int
    colour: str
    shading: str
    shape: str

    def __str__(self) -> str:
        return f"{self.number} {self.colour} {self.shading} {self.shape}"


FACES = {
    letter + digit: Face(number, colour, shading, shape)
    for letter, (colour, shape) in zip(
        "abcdefghi",
        product(("red", "green", "purple"), ("diamond", "oval", "squiggle")),
        strict=True,
    )
    for digit, (shading, number) in zip(
        "123456789", product(("solid", "striped", "empty"), (1, 2, 3)), strict=True
    )
}
NAMES = {face: name for name, face in FACES.items()}


def flaws(cards: Iterable[str]) -> list[str]:
    """The features in which just two of three cards agree. A set has none."""
    features = zip(*map(FACES.__getitem__, cards), strict=True)
    return [name for name, row in zip(Face._fields, features, strict=True) if len(set(row)) == 2]


def triples(table: Iterable[str | None]) -> Iterator[tuple[str, ...]]:
    """Every three of the cards, in the order of their names."""
    return combinations(sorted(filter(None, table)), 3)


def sets(table: Iterable[str | None]) -> Iterator[tuple[str, ...]]:
    return (cards for cards in triples(table) if not flaws(cards))
