"""From the reader's chances to a list of cards, in the order in which a person would read them."""

import numpy as np

from plyground_plugins.games.set.photo.sight import Reading
from plyground_plugins.games.set.photo.table import Seen
from plyground_plugins.games.set.photo.views import DECK, Floats

#: A deck has each card once. A twin is this much less likely, and not ruled out: decks get mixed.
_TWIN = 0.03


def named(reading: Reading, size: tuple[int, ...], chances: Floats | None = None) -> Seen:
    chances = reading.is_card * (reading.faces if chances is None else chances)
    best, second = np.argsort(-chances)[:2]
    corners = tuple(map(tuple, ((reading.quad + 0.5) / size).round(4).tolist()))
    return Seen(DECK[best], float(chances[best]), DECK[second], float(chances[second]), corners)


def all_named(readings: list[Reading], size: tuple[int, ...]) -> tuple[Seen, ...]:
    """The surest cards choose their faces first."""
    readings = _in_rows(readings)
    prior, seen = np.ones(len(DECK)), {}
    for at in sorted(range(len(readings)), key=lambda at: -readings[at].faces.max()):
        chances = readings[at].faces * prior
        seen[at] = named(readings[at], size, chances / chances.sum())
        prior[chances.argmax()] = _TWIN
    return tuple(seen[at] for at in sorted(seen))


def _in_rows(readings: list[Reading]) -> list[Reading]:
    """From left to right, each card joins the row whose last card is level with it."""
    rows: list[list[Reading]] = []
    for reading in sorted(readings, key=lambda each: each.quad[:, 0].mean()):
        heights = reading.quad[:, 1]
        gaps = [abs(row[-1].quad[:, 1].mean() - heights.mean()) for row in rows]
        if gaps and min(gaps) < 0.45 * np.ptp(heights):
            rows[int(np.argmin(gaps))].append(reading)
        else:
            rows.append([reading])
    rows.sort(key=lambda row: np.mean([each.quad[:, 1] for each in row]))
    return [reading for row in rows for reading in row]
