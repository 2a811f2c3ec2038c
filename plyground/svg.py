"""Draws a scene as SVG."""

import re
from base64 import b64encode
from html import escape

from plyground.primitives import primitives, turned
from plyground.scene import Disc, Image, Line, Point, Polygon, Primitive, Rect, Scene, Text
from plyground.theme import resolve

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Browsers round fonts that are a fraction of a unit high, so the drawing is done larger.
_UNIT = 100


def to_svg(scene: Scene, *, theme: str = "light", seat: int | None = None, size: int = 640) -> str:
    """A scene as an SVG document whose longer side is `size` pixels, turned to face `seat`.

    Path("start.svg").write_text(to_svg(game.scene(view, legal)), encoding="utf-8")
    """
    if seat in scene.turned_for:
        scene = turned(scene)
    zoom = size / max(scene.width, scene.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{scene.width * zoom:.0f}" '
        f'height="{scene.height * zoom:.0f}" viewBox="0 0 {_n(scene.width)} {_n(scene.height)}" '
        'font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{_text(scene.caption)}</title>",
        _element(Rect(0, 0, scene.width, scene.height, fill="background"), theme),
    ]
    for shape in scene.shapes:
        name = f' data-id="{_text(shape.id)}"' if shape.id else ""
        parts = "".join(_element(part, theme) for part in primitives(shape, scene))
        lines.append(f"<g{name}{_opacity(shape.opacity)}>{parts}</g>")
    return "\n".join([*lines, "</svg>\n"])


def _element(shape: Primitive, theme: str) -> str:
    if isinstance(shape, Image):
        return _image(shape)
    paint = _paint(shape, theme) + _opacity(shape.opacity)
    match shape:
        case Rect(x, y, width, height, radius):
            box = f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'
            return f'<rect {box} rx="{_n(radius)}" {paint}/>'
        case Disc(x, y, radius):
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}" {paint}/>'
        case Polygon(points):
            return f'<polygon points="{_points(points)}" {paint}/>'
        case Line(points):
            return f'<polyline points="{_points(points)}" {paint}/>'
        case Text(x, y, text, size):
            font = f'font-size="{_n(size)}" text-anchor="{_ANCHORS[shape.align]}"'
            font += ' font-weight="bold"' * shape.bold
            font += ' font-family="monospace" xml:space="preserve"' * shape.mono
            baseline = y + 0.36 * size
            return f'<text x="{_n(x)}" y="{_n(baseline)}" {font} {paint}>{_text(text)}</text>'


def _image(image: Image) -> str:
    x, y, width, height = map(_n, (image.x, image.y, image.width, image.height))
    kind = "png" if image.data.startswith(b"\x89PNG") else "jpeg"
    return (
        f'<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" '
        f'href="data:image/{kind};base64,{b64encode(image.data).decode()}"{_opacity(image.opacity)}/>'
    )


def _paint(shape: Rect | Disc | Polygon | Line | Text, theme: str) -> str:
    fill = None if isinstance(shape, Line) else shape.fill
    paint = f'fill="{resolve(fill, theme) if fill else "none"}"'
    if not isinstance(shape, Text) and shape.stroke:
        paint += f' stroke="{resolve(shape.stroke, theme)}" stroke-width="{_n(shape.weight)}"'
    return paint


def _opacity(opacity: float) -> str:
    return "" if opacity == 1 else f' opacity="{opacity:g}"'


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_n(x)},{_n(y)}" for x, y in points)


def _n(length: float) -> str:
    return f"{round(length * _UNIT, 2):g}"


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
