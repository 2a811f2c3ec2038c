"""Quiet sounds, made from sine waves. Without an audio device there is silence."""

import math
import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Literal

import pygame

Cue = Literal["move", "capture", "notice", "refused", "hurry", "won", "lost", "drawn"]

_RATE = 22_050
_LOUDNESS = 0.16
#: Each note's start in seconds, its pitch in hertz, and the seconds that it rings for.
_NOTES: dict[Cue, tuple[tuple[float, float, float], ...]] = {
    "move": ((0, 330, 0.07), (0, 740, 0.03)),
    "capture": ((0, 392, 0.06), (0.06, 262, 0.09)),
    "notice": ((0, 660, 0.15), (0.09, 880, 0.2)),
    "refused": ((0, 165, 0.14),),
    "hurry": ((0, 988, 0.07), (0.13, 988, 0.07)),
    "won": ((0, 523, 0.25), (0.1, 659, 0.25), (0.2, 784, 0.4)),
    "lost": ((0, 440, 0.25), (0.14, 349, 0.4)),
    "drawn": ((0, 523, 0.25), (0.14, 523, 0.35)),
}


def play(cue: Cue) -> None:
    if _has_device():
        _sound(cue).play()


def samples(cue: Cue) -> "array[int]":
    """A cue as signed 16-bit samples."""
    wave = [0.0] * round(_RATE * max(start + ring for start, _, ring in _NOTES[cue]) + 1)
    for start, pitch, ring in _NOTES[cue]:
        for at in range(int(_RATE * ring)):
            t = at / _RATE
            swell = min(1.0, t / 0.003) * (1 - t / ring) ** 3  # a sudden edge would click
            wave[int(_RATE * start) + at] += swell * math.sin(math.tau * pitch * t)
    return array("h", (round(32_767 * _LOUDNESS * value) for value in wave))


@cache
def _has_device() -> bool:
    try:
        with _hushed():
            pygame.mixer.init(_RATE, -16, 1, 1024, allowedchanges=0)
    except (pygame.error, NotImplementedError, OSError):
        return False
    return True


@contextmanager
def _hushed() -> Iterator[None]:
    """Finding no sound card, ALSA writes a page of errors straight to the terminal."""
    terminal = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


@cache
def _sound(cue: Cue) -> "pygame.mixer.Sound":
    return pygame.mixer.Sound(buffer=samples(cue))
