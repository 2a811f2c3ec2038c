"""The photo with its cards and sets outlined, beside a list of the sets."""

import io
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor, ImageDraw, ImageFont
from PIL.Image import fromarray

from plyground import Card, Display, Image, Outcome, Polygon, Rect, Scene, Shape, Step, Text
from plyground_plugins.games.set.art import art
from plyground_plugins.games.set.cards import NAMES
from plyground_plugins.games.set.photo.table import DOUBTFUL, Corners, Seen, Table

#: The photo's longer side, the least height, and the width of the list.
_SIDE, _LOWEST, _LIST = 12, 8, 3
_PIXELS = 1280
#: One for each set that is drawn. These lie on a photo, so they are the same in every theme.
_COLOURS = (
    "#ffc400", "#00b0ff", "#ff4fa3", "#00d68f", "#ff6d00", "#9575ff", "#b2e000", "#e53935",
    "#00e5e5", "#b98b5e", "#3d5afe", "#ffb3c7",
)  # fmt: skip


class Markup(Display[Table]):
    def __init__(self, photo: NDArray[np.uint8]) -> None:
        self._photo, picture = photo, fromarray(photo)
        self._size = np.array(picture.size) * _SIDE / max(picture.size)
        self._height = max(_LOWEST, float(self._size[1]))
        self._origin = np.array([0, (self._height - self._size[1]) / 2])
        picture.thumbnail((_PIXELS, _PIXELS))
        picture.save(file := io.BytesIO(), "JPEG", quality=85)
        (x, y), (width, height) = self._origin.tolist(), self._size.tolist()
        self._image = Image(x, y, width, height, file.getvalue())
        self._table, self._caption = Table(), "Looking for cards"
        self._refused: Corners = ()

    def apply(self, step: Step) -> None:
        if step.kind == "prune":
            self._refused, self._caption = step.value, "No new card here"
        else:
            self._table = Table((*self._table.cards, step.value))
            self._refused, self._caption = (), str(step.value.face)

    def finish(self, outcome: Outcome[Table]) -> None:
        self._refused = ()
        if outcome.answer is not None:
            self._table, self._caption = outcome.answer, outcome.answer.summary()

    def scene(self) -> Scene:
        cards, sets = self._table.cards, self._table.sets
        names = {NAMES[cards[at].face] for trio in sets[: len(_COLOURS)] for at in trio}
        return Scene(
            float(self._size[0]) + _LIST,
            self._height,
            (self._image, *self._marks(), *self._list()),
            art={name: art(name) for name in sorted(names)},
            caption=self._caption,
        )

    def text(self) -> str:
        return "\n".join(self._table.lines())

    def jpeg(self) -> bytes:
        """The photo and its marks, without the list."""
        picture = fromarray(self._photo)
        pen, zoom = ImageDraw.Draw(picture, "RGBA"), max(picture.size) / _SIDE

        def pixels(*points: tuple[float, float]) -> list[float]:
            return [*((np.array(points) - self._origin) * zoom).flat]

        for mark in self._marks():
            match mark:
                case Polygon(points):
                    weight = max(1, round(mark.weight * zoom))
                    pen.line(pixels(*points, *points[:2]), mark.stroke, weight, "curve")
                case Rect(x, y, width, height, radius, fill=str(fill)):
                    paint = *ImageColor.getrgb(fill), round(255 * mark.opacity)
                    box = pixels((x, y), (x + width, y + height))
                    pen.rounded_rectangle(box, radius * zoom, paint)
                case Text(x, y, words, size, fill):
                    font = ImageFont.load_default(max(1, size * zoom))
                    left, top = pixels((x, y))
                    pen.text((left, top), words, fill, font, anchor="mm")
        picture.save(file := io.BytesIO(), "JPEG", quality=90)
        return file.getvalue()

    def _marks(self) -> Iterator[Shape]:
        yield from self._outlines()
        for number, card in enumerate(self._table.cards, 1):
            yield from self._label(number, card)

    def _points(self, corners: Corners, inset: float = 0) -> Corners:
        points = self._origin + self._size * np.clip(corners, 0, 1)
        points += inset * (points.mean(axis=0) - points)
        return tuple(map(tuple, points.round(3).tolist()))

    def _girth(self, card: Seen) -> float:
        """The side of a square of the card's area."""
        points = np.array(self._points(card.corners))
        return float(np.sqrt(abs(np.linalg.det(points[:2] - points[2:])) / 2))

    def _outlines(self) -> Iterator[Shape]:
        """A card has a ring in the colour of each of its sets, one inside the other."""
        if self._refused:
            yield Polygon(self._points(self._refused), stroke="bad", weight=0.04)
        for at, card in enumerate(self._table.cards):
            weight = 0.03 * self._girth(card)
            yield Polygon(self._points(card.corners), stroke="#202020", weight=weight)
            yield Polygon(self._points(card.corners), stroke="#ffffff", weight=weight / 3)
            drawn = zip(_COLOURS, self._table.sets, strict=False)
            for ring, colour in enumerate(colour for colour, trio in drawn if at in trio):
                yield Polygon(self._points(card.corners, 0.07 * ring), stroke=colour, weight=weight)

    def _label(self, number: int, card: Seen) -> Iterator[Shape]:
        points, is_doubtful = np.array(self._points(card.corners)), card.confidence < DOUBTFUL
        size = min(0.26, float(np.ptp(points[:, 0])) / 13, self._girth(card) / 14)
        x, y = float(points[:, 0].mean()), float(np.sort(points[:, 1])[2:].mean()) - 0.3 * size
        words = f"#{number}  {card.confidence:.0%}{'?' * is_doubtful}", str(card.face)
        width, fill = 0.53 * size * (len(words[1]) + 1), "#a31515" if is_doubtful else "#202020"
        box = x - width / 2, y - 1.25 * size, width, 2.5 * size
        yield Rect(*box, size / 3, fill=fill, opacity=0.8)
        yield Text(x, y - 0.55 * size, words[0], size, "#ffffff", bold=True)
        yield Text(x, y + 0.55 * size, words[1], size, "#ffffff")

    def _list(self) -> Iterator[Shape]:
        cards, sets = self._table.cards, self._table.sets
        middle, shown = float(self._size[0]) + _LIST / 2, sets[: len(_COLOURS)]
        title = f"Cards: {len(cards)}"
        if sets:
            title += f"   Sets: {len(shown)}" + f" of {len(sets)}" * (shown != sets)
        yield Text(middle, 0.3, title, 0.22, bold=True)
        pitch = min(1.4, (self._height - 0.7) / max(1, len(shown)))
        for row, (colour, trio) in enumerate(zip(_COLOURS, shown, strict=False)):
            top = 0.65 + row * pitch
            yield Rect(middle - 0.95 * pitch, top, 1.9 * pitch, 0.94 * pitch, 0.08, fill=colour)
            for column, at in enumerate(trio):
                x, name = middle + 0.6 * pitch * (column - 1), NAMES[cards[at].face]
                yield Card(x, top + 0.39 * pitch, 0.48 * pitch, 0.67 * pitch, art=name)
                yield Text(x, top + 0.83 * pitch, f"#{at + 1}", 0.17 * pitch, "#000000", bold=True)
