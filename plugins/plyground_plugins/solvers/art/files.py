"""Work as files: pictures to look at, and a checkpoint to go on from."""

import io
from typing import Annotated, Any

import msgspec
import numpy as np
from PIL import Image

from plyground import BadInput
from plyground_plugins.solvers.art.drawing import (
    GRID,
    Drawing,
    Moment,
    Subject,
    Work,
    colour,
    corners_of,
)

#: A checkpoint is this and then msgpack. It is a stored format: fields may only be added.
MAGIC = b"Plyground art 1\n"
MOST_SIDE, MOST_POLYGONS, MOST_CORNERS = 1000, 200, 12
_GIF_SIDE, _FRAME_MS, _LAST_MS = 400, 100, 3000

_Side = Annotated[int, msgspec.Meta(ge=1, le=2 * MOST_SIDE)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
_Rows = list[list[Annotated[int, msgspec.Meta(ge=0, le=2 * MOST_SIDE * GRID)]]]


class _Checkpoint(msgspec.Struct):
    width: _Side
    height: _Side
    #: RGB, by rows.
    pixels: bytes
    polygons: Annotated[int, msgspec.Meta(ge=1, le=MOST_POLYGONS)]
    corners: Annotated[int, msgspec.Meta(ge=3, le=MOST_CORNERS)]
    seed: _Count
    population: Annotated[list[_Rows], msgspec.Meta(min_length=1, max_length=200)]
    #: Generation, fitness and drawing.
    history: Annotated[
        list[tuple[_Count, float, _Rows]], msgspec.Meta(min_length=1, max_length=999)
    ]


def checkpoint(subject: Subject, work: Work) -> bytes:
    stored = _Checkpoint(
        *subject.size,
        subject.pixels.tobytes(),
        subject.polygons,
        subject.corners,
        work.seed,
        [drawing.tolist() for drawing in work.population],
        [(each.generation, each.fitness, each.drawing.tolist()) for each in work.history],
    )
    return MAGIC + msgspec.msgpack.encode(stored)


def read_checkpoint(content: bytes) -> Subject:
    """Native code trusts a drawing's corners, so each one is checked here."""
    try:
        stored = msgspec.msgpack.decode(content.removeprefix(MAGIC), type=_Checkpoint)
        pixels = np.frombuffer(stored.pixels, np.uint8).reshape(stored.height, stored.width, 3)
        population = [np.array(rows, np.int32) for rows in stored.population]
        history = [
            Moment(n, fitness, np.array(rows, np.int32)) for n, fitness, rows in stored.history
        ]
    except ValueError as error:
        raise BadInput(f"the checkpoint is damaged: {error}") from None
    work = Work(population, history, stored.seed)
    subject = Subject(pixels.copy(), stored.polygons, stored.corners, work)
    if not all(map(subject.allows, [*population, *(each.drawing for each in history)])):
        raise BadInput("the checkpoint is damaged: a polygon does not fit its picture")
    return subject


def png(subject: Subject, drawing: Drawing, zoom: float) -> bytes:
    return _encode(Image.fromarray(subject.render(drawing, zoom)), "PNG")


def svg(subject: Subject, drawing: Drawing) -> bytes:
    width, height = subject.size
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        ' fill-rule="evenodd">',
        f'<rect width="{width}" height="{height}" fill="{colour(subject.ground)}"/>',
        *(
            f'<polygon points="{" ".join(map("{:g}".format, corners_of(polygon).flat))}"'
            f' fill="{colour(polygon)}" fill-opacity="{polygon[3] / 255:.3f}"/>'
            for polygon in drawing
        ),
    ]
    return "\n".join([*lines, "</svg>\n"]).encode()


def time_lapse(subject: Subject, work: Work) -> bytes:
    zoom = _GIF_SIDE / max(subject.size)
    frames = [Image.fromarray(subject.render(each.drawing, zoom)) for each in work.history]
    palette = frames[-1].quantize()  # with one for all, nothing flickers
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [_FRAME_MS] * len(rest) + [_LAST_MS] if rest else _LAST_MS
    return _encode(first, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _encode(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
