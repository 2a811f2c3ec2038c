"""What was seen in a photo."""

from typing import NamedTuple

from plyground_plugins.games.set.cards import Face

#: Below this confidence, a card is marked for a second look.
DOUBTFUL = 0.8

Corners = tuple[tuple[float, float], ...]


class Seen(NamedTuple):
    """A card, with the next most likely face."""

    face: Face
    confidence: float
    second: Face
    second_confidence: float
    #: As shares of the upright photo's width and height.
    corners: Corners


class Table(NamedTuple):
    cards: tuple[Seen, ...] = ()
    #: Places in `cards`.
    sets: tuple[tuple[int, ...], ...] = ()
    #: The photo has no colour, so no card in it could be named.
    is_grey: bool = False

    def summary(self) -> str:
        if not self.cards:
            return "No SET cards were found in this photo" + ", which has no colour" * self.is_grey
        cards, sets = len(self.cards), len(self.sets)
        return f"{cards} card{'s' * (cards > 1)} and {sets or 'no'} set{'s' * (sets != 1)}"

    def lines(self) -> list[str]:
        """People count the cards from 1."""
        cards = [
            f"{number:>3}  {card.face!s:<26}{card.confidence:>4.0%}"
            f"{'?' if card.confidence < DOUBTFUL else ' '}  "
            f"or {card.second!s:<26}{card.second_confidence:>4.0%}"
            for number, card in enumerate(self.cards, 1)
        ]
        sets = [
            f"Set {' '.join(f'{at + 1:>2}' for at in trio)}:  "
            + ", ".join(str(self.cards[at].face) for at in trio)
            for trio in self.sets
        ]
        return cards + [""] * bool(sets) + sets
