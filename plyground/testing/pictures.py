"""Checks that every client can show a view, and can enter every legal move."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any
from xml.etree import ElementTree

import msgspec

from plyground.errors import brief
from plyground.game import Game
from plyground.scene import Card, Scene, Sprite
from plyground.svg import to_svg
from plyground.testing.report import Broken, require
from plyground.theme import is_colour
from plyground.wire import frame

_KEYS = {"left", "right", "up", "down", "space", "shift"}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")


def check_pictures(game: Game[Any], view: Any, legal: Sequence[str]) -> None:
    text = game.text(view, legal)
    require(isinstance(text, str) and text.strip(), f"text() gave {brief(text)}")
    require(not _CONTROL.search(text), "text() has a control character other than a line break")
    scene = game.scene(view, legal)
    _check_delivery(scene)
    _check_input(scene, legal)
    _check_shapes(scene)
    require(set(scene.turned_for) <= set(range(game.seats)), "turned_for names no such seat")
    ElementTree.fromstring(to_svg(scene, seat=min(scene.turned_for, default=None)))


def _check_delivery(scene: Scene) -> None:
    require(isinstance(scene, Scene), f"scene() gave {brief(scene)}")
    try:
        arrived = msgspec.msgpack.decode(frame(scene)[4:], type=Scene)
    except msgspec.ValidationError as error:
        raise Broken(f"the scene does not survive the wire: {error}") from None
    require(arrived == scene, "the scene changes on the wire: look for a list or a NaN in it")
    require(scene.width > 0 and scene.height > 0, "the scene has no size")


def _check_input(scene: Scene, legal: Sequence[str]) -> None:
    offered, spots = [action.move for action in scene.actions], [s.name for s in scene.spots]
    needed = [*scene.flaggable, *(name for action in scene.actions for name in action.clicks)]
    if pad := scene.pad:
        offered += pad.moves()
        needed += chain(pad.keys, pad.empty, pad.written, pad.fixed, *pad.groups)
    _none({*legal} - {*offered}, "the scene has no action for the legal move")
    _none({*offered} - {*legal}, "the scene has an action for the illegal move")
    for by_click in (True, False):
        alike = (action.move for action in scene.actions if bool(action.clicks) == by_click)
        _none(_repeated(alike), "the scene has several actions for the move")
    _none(_repeated(spots), "several spots have the name")
    _none({*needed} - {*spots}, "the scene has no spot named")
    keys = {key for action in scene.actions for key in action.keys} - _KEYS
    _none({key for key in keys if len(key) != 1 or key != key.lower()}, "clients have no key")
    for spot in scene.spots:
        x, y = spot.centre
        require(0 < x < scene.width and 0 < y < scene.height, f"spot {spot.name!r} is out of sight")


def _check_shapes(scene: Scene) -> None:
    _none(_repeated(shape.id for shape in scene.shapes if shape.id), "several shapes have the id")
    art = {shape.art for shape in scene.shapes if isinstance(shape, Sprite | Card) and shape.art}
    _none(art - scene.art.keys(), "the scene has no art named")
    colours = {
        getattr(shape, paint, None)
        for shape in chain(scene.shapes, *scene.art.values())
        for paint in ("fill", "stroke", "alternate", "ink")
    }
    _none((c for c in colours if c and not is_colour(c)), "the theme has no colour")


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _none(offenders: Iterable[str], problem: str) -> None:
    first = min(offenders, default=None)
    require(first is None, f"{problem} {first!r}")
