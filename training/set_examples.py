"""Cuts each network's inputs and right answers from rendered photos."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator
from set_scenes import IMPOSTOR, Shot, turned

from plyground_plugins.games.set.photo import views
from plyground_plugins.games.set.photo.views import SQUARE, STRIDE, Floats

#: The side of a rendered photo. The finder sees it at half of that.
SIZE = 512
CELLS = SIZE // 2 // STRIDE
MIDDLES = (np.mgrid[:CELLS, :CELLS].T.reshape(-1, 2) + 0.5) * STRIDE - 0.5


def for_finder(rng: Generator, shots: list[Shot]) -> Iterator[tuple[Floats, ...]]:
    """A view; and for each cell, its nearness to a card's middle, the way there and the pose."""
    while True:
        shot = shots[rng.integers(len(shots))]
        photo = cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_REDUCED_COLOR_2)
        photo = cv2.cvtColor(photo, cv2.COLOR_BGR2RGB)
        quads = shot.quads[shot.cards != IMPOSTOR] / 2 - 0.25
        if rng.random() < 0.5:
            photo, quads = cv2.transpose(photo), quads[..., ::-1].copy()
        for axis in np.flatnonzero(rng.random(2) < 0.5):
            photo, quads[..., axis] = (
                cv2.flip(photo, 1 - int(axis)),
                SIZE / 2 - 1 - quads[..., axis],
            )
        quads = quads[(abs(quads.mean(axis=1) - SIZE / 4) < SIZE / 4).all(axis=1)]
        answers = np.zeros((CELLS**2, 8), np.float32)
        if len(quads):
            ways = quads.mean(axis=1)[:, None] - MIDDLES
            own = ways @ np.linalg.inv(np.stack(views.axes(quads), 1))
            distance = own**2 @ (5.0, 9.0)
            heat = np.exp(distance.min(axis=1, keepdims=True) - distance)
            nearest, cells = heat.argmax(axis=0), np.arange(CELLS**2)
            answers[:, 0], answers[:, 1:3] = heat[nearest, cells], ways[nearest, cells] / STRIDE
            answers[:, 3:] = views.poses(quads)[nearest]
        yield views.overview(photo), answers.reshape(CELLS, CELLS, 8)


def near(rng: Generator) -> Floats:
    """A frame that the finder might propose, in the card's own terms."""
    frame = turned(SQUARE * (0.65, 1), rng.normal(0, 0.09)) / (0.65, 1)
    frame = frame * np.exp(rng.normal(0, 0.07) + rng.normal(0, 0.05, 2)) + rng.normal(0, 0.1, 2)
    return SQUARE + (frame + rng.normal(0, 0.05, (4, 2)) - SQUARE) * rng.uniform(0.1, 1.4)


def astray(rng: Generator) -> Floats:
    """A frame that misses a card: beside it, across it, on a part of it, or round several."""
    kind, frame = rng.integers(6), near(rng)
    if kind < 2:
        way = rng.uniform(-0.5, 0.5, 2)
        way[kind] = rng.choice([-1, 1]) * rng.uniform(0.65, 1.2)
        return frame + way
    if kind == 2:
        return turned(frame * (0.65, 1), rng.uniform(1, np.pi - 1)) / (0.65, 1)
    if kind == 3:
        return frame * rng.uniform(1.8, 2.6)
    part = turned(frame * (0.65, 1), rng.integers(2) * np.pi / 2) / (0.65, 1)
    return part * rng.uniform(0.3, 0.55) + (0, rng.uniform(-0.55, 0.55))


def frames(rng: Generator, shot: Shot) -> Iterator[tuple[Floats, int, Floats]]:
    """Quads to look at, each with the card that it frames, if any, and that card's own quad."""
    middles = shot.quads[shot.cards != IMPOSTOR].mean(axis=1)

    def is_clear(frame: Floats) -> bool:
        own = views.carry(middles, views.homography(frame, SQUARE)) if len(middles) else middles
        return not (abs(own) < 0.55).all(axis=1).any()

    for at in rng.permutation(len(shot.quads))[:8]:
        quad, card = shot.quads[at], shot.cards[at]
        quad = quad[[(0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0)][rng.integers(4)],]
        if abs(views.within(quad, SQUARE * (0.3, 0.6)) - SIZE / 2).max() > SIZE / 2:
            continue
        yield views.within(quad, near(rng)), card, quad
        if rng.random() < 0.17:
            frame = views.within(quad, astray(rng))
            if abs(frame.mean(axis=0) - quad.mean(axis=0)).max() < 20 or is_clear(frame):
                yield frame, IMPOSTOR, frame
    half = np.array([rng.uniform(0.4, 0.9), 1]) * rng.uniform(25, 120)
    frame = turned(SQUARE * half, rng.uniform(0, np.pi)) + rng.uniform(40, SIZE - 40, 2)
    if is_clear(frame):
        yield frame, IMPOSTOR, frame


def for_reader(rng: Generator, shots: list[Shot]) -> Iterator[tuple[Floats, ...]]:
    """A view, the card in it, and how far each of that card's corners is from the frame's."""
    while True:
        shot = shots[rng.integers(len(shots))]
        photo = cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
        for frame, card, quad in frames(rng, shot):
            vivid, contrast = rng.uniform(0.7, 1.2), rng.uniform(0.7, 1.2)
            tint = vivid * np.eye(3) + (1 - vivid) / 3 + rng.normal(0, 0.025, (3, 3))
            view = cv2.transform(views.close_up(photo, frame), contrast * tint)
            shift = views.carry(quad, views.homography(frame, SQUARE)) - SQUARE
            yield view, np.int64(card), shift.ravel()
