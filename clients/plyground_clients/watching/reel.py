"""A bounded sample of the pictures of a search, however long it runs."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from plyground import Scene
from plyground_clients.watching.show import Ending, Tone

MOST_FRAMES = 200
#: The first steps are always kept, for only consecutive ones show how a method works.
_OPENING = 40
#: Pictures of a large instance are kept more sparingly.
_MOST_SHAPES, _FEWEST_FRAMES = 100_000, 12


class Frame(NamedTuple):
    """A search after so many steps."""

    steps: int
    scene: Scene
    counters: Mapping[str, int]
    tone: Tone = "ink"
    #: For a terminal, if it was asked for.
    text: str = ""
    ending: Ending | None = None


class Reel:
    """Keeps every step while it can, then every second one, every fourth, and so on."""

    def __init__(self) -> None:
        self._frames: list[Frame] = []
        self._stride, self._room = 1, MOST_FRAMES

    def offer(self, steps: int, take: Callable[[], Frame]) -> None:
        if not self._wants(steps):
            return
        frame = take()
        affordable = _MOST_SHAPES // max(1, len(frame.scene.shapes))
        self._room = max(_FEWEST_FRAMES, min(self._room, affordable))
        self._frames.append(frame)
        while len(self._frames) >= self._room:
            self._stride *= 2
            self._frames = [each for each in self._frames if self._wants(each.steps)]

    def up_to(self, last: Frame) -> list[Frame]:
        """The animation that ends with a frame. Any thread may ask."""
        return [*(each for each in self._frames[:] if each.steps < last.steps), last]

    def _wants(self, steps: int) -> bool:
        return steps % self._stride == 0 or steps < _OPENING * self._room // MOST_FRAMES
