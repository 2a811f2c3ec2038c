"""What the two networks are shown and what they answer. Training uses these same functions.

A quad is a card's four corners in pixels, in order round it. Its first side is a short one.
"""

from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from plyground_plugins.games.set.cards import Face

Pixels = NDArray[Any]
Floats = NDArray[Any]

#: The reader scores each value of each feature, in this order.
FEATURES: tuple[tuple[Any, ...], ...] = (
    (1, 2, 3),
    ("red", "green", "purple"),
    ("solid", "striped", "empty"),
    ("diamond", "oval", "squiggle"),
)
DECK = [Face(*values) for values in product(*FEATURES)]
#: The finder answers once for each square of this many pixels.
STRIDE = 8
#: The size of the reader's view, and how much wider than the card it is.
WIDTH, HEIGHT, MARGIN = 80, 112, 1.2
#: A card's corners in its own terms.
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)

_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 24)


def overview(photo: Pixels) -> Floats:
    """The finder's input. In logarithms, the light's strength and colour can be subtracted."""
    logarithms: Floats = cv2.LUT(photo, _LOGARITHMS)
    mean: Any = cv2.mean(logarithms)
    return cv2.subtract(logarithms, mean)


def close_up(photo: Pixels, quad: Floats) -> Floats:
    """The reader's input: a card stood upright, in which its own white is 0 and black is -1."""
    size = np.array([2 * WIDTH, 2 * HEIGHT])
    matrix = homography(quad, (SQUARE / MARGIN + 1) * size / 2 - 0.5)
    large = cv2.warpPerspective(photo, matrix, size.tolist(), borderMode=cv2.BORDER_REPLICATE)
    view = cv2.resize(large, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    white = paper(view[14:-14:3, 10:-10:3])
    balanced: Floats = cv2.transform(view.astype(np.float32), np.diag(1 / white))
    return np.minimum(balanced, 1.5) - 1


def paper(face: Pixels) -> Floats:
    """The colour of a card's white: the mean of pixels brighter than ink and dimmer than glare."""
    pixels = face.reshape(-1, 3).astype(np.float32)
    order = np.argsort(pixels.sum(axis=1), kind="stable")
    white: Floats = pixels[order[len(order) * 6 // 10 : len(order) * 9 // 10]].mean(axis=0)
    return np.maximum(white, 8)


def homography(source: Floats, target: Floats) -> Floats:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def carry(points: Floats, matrix: Floats) -> Floats:
    moved = cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(np.float32), matrix)
    return moved.reshape(points.shape)


def within(quad: Floats, points: Floats) -> Floats:
    """The pixels of points that are given in a card's own terms."""
    return carry(points, homography(SQUARE, quad))


def axes(quads: Floats) -> tuple[Floats, Floats]:
    """From each card's middle to a long side, and to a short side."""
    return SQUARE[:, 0] @ quads / 4, SQUARE[:, 1] @ quads / 4


def poses(quads: Floats) -> Floats:
    """Each card's length, width, direction and skew, in terms that a half turn does not change."""
    across, along = (axis[:, 0] + 1j * axis[:, 1] for axis in axes(quads))
    direction = along / abs(along)
    side = across / direction
    sizes = np.log(abs(along) / 32), np.log(abs(side.imag) / 20)
    return np.stack([*sizes, (direction**2).real, (direction**2).imag, side.real / side.imag], 1)


def posed(middle: Floats, pose: Floats) -> Floats:
    """The quad of a card with this middle and pose."""
    length, width, cosine, sine, skew = pose
    direction = np.exp(0.5j * np.arctan2(sine, cosine))
    along, across = 32 * np.exp(length) * direction, -20 * np.exp(width) * (skew + 1j) * direction
    corners = SQUARE[:, 0] * across + SQUARE[:, 1] * along
    quad: Floats = middle + np.stack([corners.real, corners.imag], 1)
    return quad.astype(np.float32)
