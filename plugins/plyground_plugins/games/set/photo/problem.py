"""Reads a photo of cards, and reports the cards and their sets."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground import Display, Outcome, Problem, Source
from plyground_plugins.games.set.cards import NAMES, flaws
from plyground_plugins.games.set.photo.display import Markup
from plyground_plugins.games.set.photo.table import Table
from plyground_plugins.solvers.photos import read_photo

Photo = NDArray[np.uint8]

#: A larger photo is shrunk to this.
_SIDE = 2000


class SetPhoto(Problem[Photo, Table]):
    """Find the cards of SET in a photo, and every set among them."""

    solver = "convnet"
    example = "sample"
    exports = (".jpg", ".jpeg")

    def read(self, source: Source) -> Iterator[Photo]:
        content = source.content
        if content.strip() == self.example.encode():
            content = Path(__file__).with_name("sample.jpg").read_bytes()
        yield read_photo(content, _SIDE, _SIDE)

    def check(self, instance: Photo, answer: Table) -> str | None:
        """Only the sets can be checked. Whether the cards are right is for a person to see."""
        names = [NAMES[card.face] for card in answer.cards]
        trios = combinations(range(len(names)), 3)
        sets = [trio for trio in trios if not flaws(names[at] for at in trio)]
        return None if sorted(answer.sets) == sets else "these are not the sets among its cards"

    def report(self, instance: Photo, outcome: Outcome[Table]) -> Mapping[str, Any]:
        table = outcome.answer or Table()
        return {
            "cards": [str(card.face) for card in table.cards],
            "sets": table.sets,
            "details": [
                {
                    "confidence": round(card.confidence, 4),
                    "second": str(card.second),
                    "second_confidence": round(card.second_confidence, 4),
                    "corners": card.corners,
                }
                for card in table.cards
            ],
        }

    def text(self, instance: Photo, answer: Table) -> str:
        return "\n".join([f"{answer.summary()}.", "", *answer.lines()]).rstrip()

    def display(self, instance: Photo) -> Display[Table]:
        return Markup(instance)

    def export(self, instance: Photo, answer: Table, suffix: str) -> bytes:
        markup = Markup(instance)
        markup.finish(Outcome("solved", answer))
        return markup.jpeg()
