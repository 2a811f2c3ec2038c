"""Turns clicks and keys into the moves of a pad, and keeps the pencil marks."""

import math
from collections import defaultdict
from collections.abc import Iterator

from plyground.scene import Pad, Rect, Scene, Shape, Spot, Text

_ALIASES = {"backspace": "erase", "delete": "erase", "0": "erase", "p": "pencil", "space": "pencil"}


class Writer:
    """It does what `Pad` asks of a client. Without a pad it is idle, and forgets nothing."""

    def __init__(self) -> None:
        self.chosen: str | None = None
        self.pencil = False
        self.marks: defaultdict[str, set[str]] = defaultdict(set)
        #: Whether each cell will be written, where moves that are on their way will change that.
        self._ahead: dict[str, bool] = {}
        self._pad, self._spots, self._cells = Pad(()), dict[str, Spot](), list[str]()

    def show(self, scene: Scene) -> None:
        self._pad = pad = scene.pad or Pad(())
        self._spots = {spot.name: spot for spot in scene.spots} if scene.pad else {}
        self._cells = [name for name in pad.empty + pad.written + pad.fixed if name in self._spots]
        self._ahead = {at: will for at, will in self._ahead.items() if will != (at in pad.written)}

    def button_for(self, key: str) -> str | None:
        """The button that a key stands for, if it would do anything."""
        key = key.removeprefix("[").removesuffix("]")  # as the number pad's keys are named
        button = key if key in self._pad.keys else _ALIASES.get(key)
        return button if self._cells and (self.chosen or button == "pencil") else None

    def takes(self, name: str) -> bool:
        return name in self._spots and name in (*self._cells, *self._pad.keys, "erase", "pencil")

    def touch(self, name: str, shifted: bool = False) -> str | None:
        """Use a cell or a button. Returns the move that this makes."""
        pad, cell = self._pad, self.chosen
        if name in self._cells:
            self.chosen = name
        elif name == "pencil":
            self.pencil = not self.pencil
        elif cell is None or cell not in pad.empty + pad.written:
            pass
        elif name == "erase":
            if self._ahead.get(cell, cell in pad.written):
                return f"{cell}="
            self.marks.pop(cell, None)
        elif not (self.pencil or shifted):
            return f"{cell}={name}"
        elif not self._ahead.get(cell, cell in pad.written):
            self.marks[cell] ^= {name}
        return None

    def wrote(self, move: str) -> None:
        cell, _, key = move.partition("=")
        self._ahead[cell] = bool(key)
        for fellow in self._fellows(cell):
            self.marks[fellow].discard(key)

    def refused(self) -> None:
        self._ahead.clear()

    def steer(self, dx: int, dy: int) -> None:
        if self.chosen is None or self.chosen not in self._cells:
            self.chosen = next(iter(self._cells), None)
            return
        x, y = self._spots[self.chosen].centre
        ahead = []
        for name in self._cells:
            right, down = self._spots[name].centre[0] - x, self._spots[name].centre[1] - y
            if right * dx + down * dy > 1e-3 > abs(right * dy - down * dx):
                ahead.append((abs(right + down), name))
        self.chosen = min(ahead, default=(0, self.chosen))[1]

    def shapes(self) -> Iterator[Shape]:
        if self.chosen in self._cells:
            for name in self._fellows(self.chosen):
                spot = self._spots[name]
                yield Rect(spot.x, spot.y, spot.width, spot.height, fill="accent", opacity=0.07)
            yield from _framed(self._spots[self.chosen], 0.04)
        if self.pencil and "pencil" in self._spots:
            yield from _framed(self._spots["pencil"], 0.18)
        for name in self._spots.keys() & self._pad.empty & self.marks.keys():
            yield from self._pencilled(self._spots[name])

    def _fellows(self, cell: str) -> set[str]:
        groups = (group for group in self._pad.groups if cell in group)
        return {name for group in groups for name in group if name in self._spots} - {cell}

    def _pencilled(self, spot: Spot) -> Iterator[Shape]:
        across = math.ceil(math.sqrt(len(self._pad.keys)))
        for at, key in enumerate(self._pad.keys):
            if key in self.marks[spot.name]:
                x, y = (0.06 + 0.88 * (place + 0.5) / across for place in divmod(at, across)[::-1])
                size = 0.8 * min(spot.width, spot.height) / across
                yield Text(spot.x + x * spot.width, spot.y + y * spot.height, key, size, "muted")


def _framed(spot: Spot, corner: float) -> Iterator[Shape]:
    side = min(spot.width, spot.height)
    box = spot.x, spot.y, spot.width, spot.height, corner * side
    yield Rect(*box, fill="accent", opacity=0.14)
    yield Rect(*box, stroke="accent", weight=0.06 * side)
