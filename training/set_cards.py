"""Faces to lay on a table: SET cards of made-up decks, photographed ones, and other things."""

import colorsys
import string
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from plyground_plugins.games.set.photo.views import DECK, Floats, Pixels, paper

WIDE, HIGH = 160, 248
#: Half of a squiggle's outline. The other half is the same after a half turn.
SQUIGGLE = np.array(
    [(-0.8, -1.08), (-0.5, -0.72), (-0.2, -0.58), (0.12, -0.8), (0.45, -0.98), (0.78, -0.68),
     (0.97, 0.0), (0.98, 0.7)]
)  # fmt: skip


def photographed(folder: Path) -> list[tuple[int, Pixels]]:
    """The crops of the two openly licensed decks, upright and in white light, with their cards."""
    names = [str(face).replace(" ", "-") for face in DECK]
    faces = []
    for path in sorted([*folder.glob("white/cards/*"), *folder.glob("wang/cards/*")]):
        face = cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2RGB)
        if face.shape[1] > face.shape[0]:
            face = cv2.rotate(face, cv2.ROTATE_90_CLOCKWISE)
        face = cv2.transform(cv2.resize(face, (WIDE, HIGH)), np.diag(235 / paper(face[::4, ::4])))
        faces.append((names.index(path.stem.split("_")[0]), face))
    return faces


def colour(rng: Generator, hue=(0, 360), saturation=(0, 1), value=(0, 1)) -> Floats:
    shade = rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value)
    return 255 * np.array(colorsys.hsv_to_rgb(*shade))


def rounded(points: Floats, times: int) -> Floats:
    """Chaikin's corner cutting."""
    for _ in range(times):
        after = np.roll(points, -1, axis=0)
        points = np.stack([3 * points + after, points + 3 * after], 1).reshape(-1, 2) / 4
    return points


class Deck:
    """One printer's idea of the cards: its inks, outlines, stripes and spacing."""

    def __init__(self, rng: Generator) -> None:
        self.inks = {
            "red": colour(rng, (-20, 20), (0.7, 1), (0.65, 0.95)),
            "green": colour(rng, (95, 168), (0.55, 1), (0.3, 0.75)),
            "purple": colour(rng, (245, 305), (0.45, 0.95), (0.25, 0.68)),
        }
        self.pitch = HIGH * rng.uniform(0.225, 0.3)
        self.size = np.array([WIDE * rng.uniform(0.29, 0.39), self.pitch * rng.uniform(0.35, 0.44)])
        self.weight = int(rng.choice([2, 3, 3, 4, 5, 6]))
        angles = np.linspace(-np.pi / 2, np.pi / 2, 12)
        radius = self.size[1] / self.size[0] * rng.uniform(0.85, 1.2)
        end = np.stack([1 - radius + radius * np.cos(angles), np.sin(angles)], 1)
        half = SQUIGGLE + rng.normal(0, (0.035, 0.07), SQUIGGLE.shape)
        half[:, 1] += rng.uniform(-0.1, 0.3) * np.sin(-4 * half[:, 0]) + rng.uniform(0, 0.15)
        squiggle = rounded(np.vstack([half, -half]), 2)
        self.outlines = {
            "diamond": 1.05 * np.array([(-1, 0), (0, -1), (1, 0), (0, 1)]),
            "oval": np.vstack([end, -end]),
            "squiggle": squiggle / abs(squiggle).max(axis=0),
        }
        turn = rng.choice([0, np.pi / 2, np.pi / 4], p=[0.8, 0.12, 0.08])
        period = 2 * self.size[0] / rng.uniform(7, 30)
        duty = rng.uniform(0.13, 0.5)
        phase = np.arange(WIDE) * np.cos(turn) + np.arange(HIGH)[:, None] * np.sin(turn)
        cover = period * (duty / 2 - abs(phase / period % 1 - 0.5)) + 0.5
        self.stripes = (255 * cover.clip(0, min(1, period * duty))).astype(np.uint8)

    def face(self, card: int, rng: Generator) -> Pixels:
        number, ink, shading, shape = DECK[card]
        middle = np.array([WIDE, HIGH]) / 2 + rng.normal(0, 1.5, 2)
        drops = self.pitch * (np.arange(number) - (number - 1) / 2)
        outline = self.outlines[shape] * self.size + middle
        symbols = [(16 * np.add(outline, (0, drop))).astype(np.int32) for drop in drops]
        inked = np.zeros((HIGH, WIDE), np.uint8)
        if shading != "empty":
            cv2.fillPoly(inked, symbols, 255, shift=4)
        if shading == "striped":
            inked &= self.stripes
        cv2.polylines(inked, symbols, True, 255, self.weight - 1, cv2.LINE_AA, 4)
        shades = np.linspace((235, 235, 235), self.inks[ink] * rng.uniform(0.9, 1.03, 3), 256)
        return cv2.applyColorMap(inked, shades.astype(np.uint8)[:, None])


def scribble(canvas: Pixels, rng: Generator, count: int, largest: float) -> None:
    """Words, rings, boxes, strokes and blots."""
    for _ in range(count):
        ink = colour(rng, value=(0, rng.choice([0.3, 1, 1]))).tolist()
        at = rng.uniform(0, canvas.shape[1::-1]).astype(int)
        size = 3 + int(largest * rng.random() ** 2)
        weight = int(rng.choice([-1, -1, 1, 2, 4]))
        kind = rng.integers(5)
        if kind == 0:
            word = "".join(rng.choice(list(string.ascii_letters + string.digits), 6))
            origin = (int(at[0]) - 2 * size, int(at[1]))
            cv2.putText(canvas, word, origin, 0, 0.3 + size / 40, ink, abs(weight), cv2.LINE_AA)
        elif kind == 1:
            radii = size, int(size * rng.uniform(0.6, 1))
            cv2.ellipse(canvas, at.tolist(), radii, rng.uniform(0, 180), 0, 360, ink, weight)
        elif kind == 2:
            box = at.tolist(), (2 * size, size * rng.uniform(0.2, 2)), rng.uniform(0, 180)
            cv2.drawContours(canvas, [cv2.boxPoints(box).astype(np.int32)], 0, ink, weight)
        else:
            points = rounded(at + rng.normal(0, size, (5, 2)), rng.integers(3)).astype(np.int32)
            if kind == 3:
                cv2.polylines(canvas, [points], False, ink, abs(weight), cv2.LINE_AA)
            else:
                cv2.fillPoly(canvas, [points], ink, cv2.LINE_AA)


def impostor(rng: Generator) -> Pixels:
    """The size of a card, but no face of one: a blank, a back, a note or another game's card."""
    ground = (235, 235, 235) if rng.random() < 0.7 else colour(rng).tolist()
    face = cv2.rectangle(np.empty((HIGH, WIDE, 3), np.uint8), (0, 0), (WIDE, HIGH), ground, -1)
    kind = rng.integers(5)
    if kind == 0:
        cv2.rectangle(face, (10, 10), (WIDE - 10, HIGH - 10), colour(rng).tolist(), -1)
    if kind == 1:
        pip, ink = rng.choice(list("vAo*8&@#")), (int(rng.choice([20, 200])), 20, 30)
        for x, y in rng.integers(3, size=(rng.integers(1, 9), 2)).tolist():
            cv2.putText(face, pip, (25 + 40 * x, 70 + 65 * y), 0, 1.5, ink, 6)
        cv2.putText(face, str(rng.integers(2, 10)), (6, 30), 0, 0.9, ink, 2)
    elif kind != 2:
        scribble(face, rng, rng.integers(1, 16), 60)
    return face
