"""From pixels to cards. One network proposes places, and the other judges and reads each.

The finder knows cards of about 40 to 110 pixels, so it is shown the photo at many sizes. It goes by
symbols as much as by edges, and so finds cards that touch or that lie on white.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from plyground_plugins.games.set.photo import views
from plyground_plugins.games.set.photo.views import SQUARE, STRIDE, Floats, Pixels

#: The longer side of the finder's largest and smallest views, and the step between two.
_LARGEST, _SMALLEST, _STEP = 1280, 56, 1.45
#: The finder's least score for a place to be worth a look, and the most places looked at.
_FAINT, _MOST_PLACES = 0.15, 200
#: In fewer pixels than this, any speck looks like a symbol.
_SHORTEST = 56
#: No card is shorter than this share of the middling one, even at the far end of the table.
_SHARE = 0.35
#: The reader knows cards up to this many pixels long. Longer ones are taken from a smaller copy.
_LONGEST = 240
#: A card as it lies, mirrored both ways, and after a half turn.
_FLIPS = np.array([(0, 1, 2, 3), (1, 0, 3, 2), (3, 2, 1, 0), (2, 3, 0, 1)])


class Place(NamedTuple):
    quad: Floats
    #: The finder's score, from 0 to 1.
    promise: float


class Reading(NamedTuple):
    quad: Floats
    #: The chance that it is a card at all.
    is_card: float
    #: If so, the chance of each face in `views.DECK`.
    faces: Floats


class Sight:
    """Both networks. Only one thread may use it at a time."""

    def __init__(self) -> None:
        self._finder, self._reader = _load("finder"), _load("reader")

    def places(self, photo: Pixels) -> list[Place]:
        """Where cards may be, the most promising first."""
        height, width = photo.shape[:2]
        found: list[Place] = []
        side, view = float(min(_LARGEST, 1.5 * max(height, width))), photo
        while side >= _SMALLEST:
            size = np.maximum(1, np.array([width, height]) * side / max(height, width)).astype(int)
            view = cv2.resize(view, size.tolist(), interpolation=cv2.INTER_AREA)
            for quad, promise in self._peaks(view):
                found.append(Place((quad + 0.5) * (width, height) / size - 0.5, promise))
            side /= _STEP
        found = [place for place in found if _length(place.quad) > 0.8 * _SHORTEST]
        kept: list[Place] = []
        for place in sorted(found, key=lambda place: -place.promise)[: 4 * _MOST_PLACES]:
            if all(min(_overlaps(place.quad, other.quad)) < 0.75 for other in kept):
                kept.append(place)
        # The photo may be of one card and nothing else.
        whole = (SQUARE + 1) * (width, height) / 2 - 0.5
        frame = Place(whole if height > width else np.roll(whole, 1, axis=0), 0.5)
        return [*kept[:_MOST_PLACES], frame]

    def cards(self, photo: Pixels, places: list[Place]) -> Iterator[Reading | None]:
        """For each place its card, or None if it has none or only one that was found before."""
        copies = [photo]
        while max(copies[-1].shape) > _LONGEST:
            copies.append(cv2.pyrDown(copies[-1]))
        taken: list[Floats] = []

        def is_free(quad: Floats) -> bool:
            return all(max(_overlaps(quad, other)) < 0.55 for other in taken)

        for place in places:
            card = self._settle(copies, place) if is_free(place.quad) else None
            if card and is_free(card.quad) and _fits(card.quad, taken, photo):
                taken.append(card.quad)
                yield card
            else:
                yield None

    def _peaks(self, view: Pixels) -> Iterator[Place]:
        rim = 2 * STRIDE
        down, across = (rim + -side % rim for side in view.shape[:2])
        padded = cv2.copyMakeBorder(view, rim, down, rim, across, cv2.BORDER_REPLICATE)
        (said,) = _ask(self._finder, [views.overview(padded)])
        heat = _chance(said[0])
        is_peak = (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _FAINT)
        for row, column in np.argwhere(is_peak):
            middle = (said[1:3, row, column] + (column, row) + 0.5) * STRIDE - 0.5 - rim
            if ((middle > 0) & (middle < view.shape[1::-1])).all():
                yield Place(views.posed(middle, said[3:, row, column]), float(heat[row, column]))

    def _settle(self, copies: list[Pixels], place: Place) -> Reading | None:
        """Look, move the frame onto the corners, and look again; the last time with every flip."""
        quad = place.quad
        for flips, least in (1, 0.05), (1, 0.2), (4, 0.5):
            reading = self._look(copies, quad, _FLIPS[:flips])
            quad = reading.quad
            if reading.is_card < least or not cv2.isContourConvex(quad):
                return None
        return reading if _is_convincing(place, reading) else None

    def _look(self, copies: list[Pixels], quad: Floats, flips: Pixels) -> Reading:
        level = int(np.clip(np.ceil(np.log2(_length(quad) / _LONGEST)), 0, len(copies) - 1))
        close_ups = [views.close_up(copies[level], quad[flip] / 2**level) for flip in flips]
        said = _ask(self._reader, close_ups)
        # Each flip is its own inverse.
        quads = [
            views.within(quad[flip], SQUARE + shift.reshape(4, 2) / 8)[flip]
            for flip, shift in zip(flips, said[:, 13:], strict=True)
        ]
        scores = said[:, 1:13].mean(axis=0).reshape(4, 3).astype(float)
        faces = np.einsum("i,j,k,l->ijkl", *np.exp(scores - scores.max(axis=1, keepdims=True)))
        is_card = float(_chance(said[:, 0].mean()))
        return Reading(np.mean(quads, axis=0), is_card, faces.ravel() / faces.sum())


def _load(name: str) -> cv2.dnn.Net:
    # OpenCV cannot open every path on Windows, so it is handed the bytes.
    weights = Path(__file__).with_name(f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def _ask(network: cv2.dnn.Net, pictures: list[Floats]) -> Floats:
    network.setInput(np.ascontiguousarray(np.stack(pictures).transpose(0, 3, 1, 2), np.float32))
    return network.forward()


def _chance(score: Floats) -> Floats:
    return np.asarray((1 + np.tanh(score / 2)) / 2)


def _overlaps(one: Floats, other: Floats) -> list[float]:
    """The share of each quad that the other covers."""
    one, other = one.astype(np.float32), other.astype(np.float32)
    if not (shared := cv2.intersectConvexConvex(one, other)[0]):
        return [0]
    return [shared / max(1, cv2.contourArea(quad)) for quad in (one, other)]


def _length(quad: Floats) -> float:
    return 2 * float(np.linalg.norm(views.axes(quad), axis=1).max())


def _is_convincing(place: Place, reading: Reading) -> bool:
    """Clutter often fools one network a little, and seldom both. A plain card scores about 3."""
    nines = -np.log10(max(1 - reading.is_card, 1e-4))
    return bool(place.promise * nines * np.sqrt(reading.faces.max()) >= 1)


def _fits(quad: Floats, others: list[Floats], photo: Pixels) -> bool:
    """Whether it is of a card's size, and shows the places of all three symbols to be counted."""
    if _length(quad) < max(_SHORTEST, _SHARE * np.median([*map(_length, others)] or [0])):
        return False
    ends = views.within(quad, SQUARE * (0.1, 0.5))
    return bool(((ends >= 0) & (ends < photo.shape[1::-1])).all())
