"""Renders photos of cards on tables, with the corners and the name of every card."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from set_cards import HIGH, WIDE, Deck, colour, impostor, rounded, scribble

from plyground_plugins.games.set.photo.views import SQUARE, Floats, Pixels, homography

#: In place of a card's number in the deck, for something that is no card.
IMPOSTOR = -1

FACE = (SQUARE + 1) * (WIDE / 2, HIGH / 2) - 0.5
CUT = cv2.dilate(
    np.pad(np.ones((HIGH - 18, WIDE - 18), np.float32), 9),
    cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (19, 19)),
)


class Shot(NamedTuple):
    jpeg: bytes
    quads: Floats
    cards: Pixels


def clouds(rng: Generator, size: int, across: int, down: int | None = None) -> Floats:
    """Smooth noise with so many bumps each way."""
    bumps = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(bumps, (size, size), interpolation=cv2.INTER_CUBIC)


def table(rng: Generator, size: int) -> Pixels:
    """Plain, wood, cloth, checks, stripes, blotches or a heap of things. Two in five are pale."""
    kind, pale = rng.integers(7), rng.random() < 0.4
    first, second = colour(rng, value=(0.03, 0.9)), colour(rng)
    if kind == 1:
        first = colour(rng, (15, 42), (0.2, 0.8), (0.2, 0.95))
    if pale:
        first = colour(rng, (0, 60) if kind % 2 else (0, 360), (0, 0.12), (0.75, 1))
        if rng.random() < 0.3:
            first = np.full(3, rng.uniform(228, 242))
    if kind < 3 or rng.random() < 0.3:
        second = first * rng.uniform(0.55, 1 if kind else 1.5) + rng.normal(0, 3, 3)
    wave = np.sin(np.arange(size, dtype=np.float32) * rng.uniform(0.03, 0.6))
    if kind == 1:
        mix = 0.4 + 0.2 * clouds(rng, size, 4, 40) + 0.15 * clouds(rng, size, 12, 200)
    elif kind == 2:
        mix = 0.5 + 0.35 * clouds(rng, size, rng.integers(40, 300))
    elif kind == 3:
        mix = (np.sign(wave) + np.sign(wave[:, None]) + 2) / 4
    elif kind == 4:
        mix = np.tile(4 * wave + rng.uniform(-3.5, 1), (size, 1))
    elif kind == 5:
        mix = clouds(rng, size, rng.integers(5, 50)) * rng.uniform(0.3, 5)
    else:
        mix = 0.1 + 0.08 * clouds(rng, size, 6)
    shades = np.linspace(first, second, 256).clip(0, 255).astype(np.uint8)
    top = cv2.applyColorMap((255 * mix.clip(0, 1)).astype(np.uint8), shades[:, None])
    scribble(top, rng, rng.integers(20, 150) if kind == 6 else rng.choice([0, 0, 3, 10]), 90)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), rng.uniform(1, 1.5))
    return cv2.warpAffine(top, turn, (size, size), borderMode=cv2.BORDER_REFLECT)


def turned(points: Floats, angle: float) -> Floats:
    return points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def deal(rng: Generator, columns: int, rows: int) -> Floats:
    """Quads round the origin, a unit long: in rows that may touch, or strewn about."""
    half = np.array([rng.uniform(0.3, 0.36), 0.5])
    if rng.random() < 0.25:
        quads = []
        for _ in range(3 * columns * rows):
            middle = rng.uniform(-0.5, 0.5, 2) * (columns * 0.85, rows)
            quad = (turned(SQUARE * half, rng.uniform(0, np.pi)) + middle).astype(np.float32)
            if sum(cv2.intersectConvexConvex(quad, other)[0] for other in quads) < 0.07:
                quads.append(quad)
        return np.array(quads[: columns * rows])
    gap = rng.uniform(-0.04, 0.04, 2) if rng.random() < 0.35 else rng.uniform(0.02, 0.3, 2)
    care = rng.uniform(0.1, 1)
    places = np.mgrid[:columns, :rows].reshape(2, -1).T - ((columns - 1) / 2, (rows - 1) / 2)
    middles = rng.permutation(places) * (2 * half + gap) + rng.normal(0, 0.025 * care, places.shape)
    return np.array([turned(SQUARE * half, rng.normal(0, 0.08 * care)) + at for at in middles])


def photograph(rng: Generator, quads: Floats, length: float, size: int) -> Floats:
    """Where quads appear to a tilted camera that sees a card in the middle as so long."""
    square = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1)
    points = turned(quads, square if rng.random() < 0.6 else rng.uniform(0, 2 * np.pi))
    tilt = np.radians(62) * rng.random() ** 1.5
    depth = 1 - points[..., 1:] * np.sin(tilt) * length / size / rng.uniform(1.2, 3)
    seen = points * (1, np.cos(tilt)) * length / np.maximum(depth, 0.4)
    return (turned(seen, rng.normal(0, 0.1)) + size / 2).astype(np.float32)


def lay(photo: Pixels, face: Pixels, quad: Floats, shadow: float, offset: Floats) -> None:
    low = np.maximum(quad.min(axis=0) - 6, 0).astype(int)
    high = np.minimum(quad.max(axis=0) + 6, len(photo)).astype(int)
    if (high - low).min() < 2:
        return
    size, matrix = (high - low).tolist(), homography(FACE, quad - low)
    shrink = np.array([WIDE, HIGH]) / np.linalg.norm(quad[[1, 3]] - quad[0], axis=1)
    face = cv2.GaussianBlur(face, (5, 5), 0.35 * shrink[0], sigmaY=0.35 * shrink[1])
    face = cv2.warpPerspective(face, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(CUT, matrix, size)
    shade = cv2.blur(cv2.warpPerspective(CUT, homography(FACE, quad - low + offset), size), (4, 4))
    under = photo[low[1] : high[1], low[0] : high[0]]
    shaded = cv2.blendLinear(under, np.zeros_like(under), 1 - shadow * shade, shadow * shade)
    under[:] = cv2.blendLinear(face, shaded, cover, 1 - cover)


def light(rng: Generator, photo: Pixels) -> Pixels:
    """Uneven light with a cast, shadows of another colour, and glare."""
    small, size = 96, len(photo)
    warmth = np.array([1, 0.1, -1.2])
    cast = np.exp(warmth * rng.normal(0.03, 0.13) + rng.normal(0, 0.035, 3))
    gain = np.exp(clouds(rng, small, 3) * rng.uniform(0, 0.2))[..., None] * cast / cast.max()
    for _ in range(rng.choice([0, 0, 1, 2])):
        blot = rounded(rng.uniform(-30, small + 30, (5, 2)), rng.integers(3)).astype(np.int32)
        shadow = cv2.fillPoly(np.zeros((small, small), np.float32), [blot], 1)
        shadow = cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.4, 4))[..., None]
        gain *= 1 - shadow * (1 - rng.uniform(0.35, 0.85) * np.exp(warmth * rng.normal(0, 0.11)))
    gain *= rng.uniform(0.65, 1.2) if rng.random() < 0.8 else rng.uniform(0.25, 0.65)
    glare = np.zeros((small, small, 1))
    if rng.random() < 0.35:
        spot = (np.mgrid[:small, :small].T - rng.uniform(0, small, 2)) / rng.uniform(5, 35, 2)
        glare = rng.uniform(0.15, 0.65) * np.exp(-(spot**2).sum(axis=2, keepdims=True))
    gain, glare = (
        cv2.resize(field.astype(np.float32), (size, size))
        for field in (gain * (1 - glare), 270 * glare * (cast / cast.max()) ** 0.5)
    )
    return cv2.add(cv2.multiply(photo, gain, dtype=cv2.CV_32F), glare, dtype=cv2.CV_8U)


def develop(rng: Generator, photo: Pixels) -> bytes:
    """A camera's blur, noise, sharpening, tone curve and compression."""
    size = len(photo)
    if rng.random() < 0.6:
        photo = cv2.GaussianBlur(photo, (0, 0), rng.uniform(0.3, 1.3), sigmaY=rng.uniform(0.3, 1.3))
    noise = cv2.resize(rng.integers(0, 256, (size // 2, size // 2, 3), np.uint8), (size, size))
    grain = 0.1 * rng.random() ** 2
    photo = cv2.addWeighted(photo, 1, noise, grain, -128 * grain)
    if rng.random() < 0.35:
        amount = rng.uniform(0.3, 1.3)
        photo = cv2.addWeighted(photo, 1 + amount, cv2.blur(photo, (5, 5)), -amount, 0)
    vivid = rng.uniform(0.65, 1.25)
    photo = cv2.transform(photo, vivid * np.eye(3) + (1 - vivid) / 3)
    curve = 255 * np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.35)
    photo = cv2.cvtColor(cv2.LUT(photo, curve.astype(np.uint8)), cv2.COLOR_RGB2BGR)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))]
    return cv2.imencode(".jpg", photo, quality)[1].tobytes()


def render(rng: Generator, quads: Floats, size: int, real: list[tuple[int, Pixels]]) -> Shot:
    """A square photo with a card on most quads. `real` are photographed faces to mix in."""
    photo, deck, cards = table(rng, size), Deck(rng), rng.permutation(81)[: len(quads)]
    shadow, offset = 0.6 * rng.random() ** 1.5, rng.normal(0, 1.2, 2)
    impostors, photos = rng.choice([0, 0.1, 0.6], p=[0.5, 0.42, 0.08]), rng.choice([0, 0.2, 0.9])
    for at, quad in enumerate(quads):
        if rng.random() < impostors:
            cards[at], face = IMPOSTOR, impostor(rng)
        elif real and rng.random() < photos:
            cards[at], face = real[rng.integers(len(real))]
        else:
            face = deck.face(cards[at], rng)
        face = cv2.convertScaleAbs(
            cv2.flip(face, int(rng.integers(-1, 2))), None, rng.normal(1, 0.015)
        )
        lay(photo, face, quad, shadow, offset)
    return Shot(develop(rng, light(rng, photo)), quads, cards)


def detail(rng: Generator, size: int, real: list[tuple[int, Pixels]]) -> Shot:
    """Part of a table, with cards of the sizes that the networks learn, some cut by the frame."""
    length = 76 * 3 ** rng.random()
    most = size / length
    columns, rows = (1 + int(most * rng.uniform(0.1, reach)) for reach in (1.3, 1.1))
    quads = photograph(rng, deal(rng, columns, rows), length, size)
    quads += rng.normal(0, 30, 2).astype(np.float32)
    return render(
        rng, quads[(abs(quads - size / 2).max(axis=2) < size / 2).any(axis=1)], size, real
    )


def board(rng: Generator, columns: int, rows: int, size: int) -> Shot:
    """A whole deal within the frame, as a player would take it. Nothing is trained on these."""
    quads = photograph(rng, deal(rng, columns, rows), size / max(columns, rows, 3), size)
    low, high = quads.min(axis=(0, 1)), quads.max(axis=(0, 1))
    zoom = rng.uniform(0.65, 0.98) * size / (high - low).max()
    return render(rng, (quads - (low + high) / 2) * np.float32(zoom) + size / 2, size, [])
