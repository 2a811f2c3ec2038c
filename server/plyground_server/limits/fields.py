"""The bounds on a request's fields that their declarations cannot state."""

import math
from typing import Any

import msgspec
from msgspec.structs import astuple

from plyground.errors import Refused
from plyground.protocol import Move, Request
from plyground.wire import LOOSE


def check_fields(request: Request[Any]) -> None:
    """Refuse what is too large or too deep, and what a database would not take."""
    if type(request) is Move and not (
        request.thought or request.then or "\0" in request.match + request.move
    ):
        return  # nearly every request is such a move
    for name, value in zip(request.__struct_fields__, astuple(request), strict=True):
        if not value or type(value) is int:
            continue
        try:
            if name in LOOSE:
                _check_loose(value, *LOOSE[name])
            if name != "thought":  # it is kept as JSON, which escapes a NUL and has nil for NaN
                _check_plain(value)
        except ValueError as error:
            raise Refused("bad_request", f"the {name} cannot be used: {error}") from None


def _check_loose(value: object, most: int, deepest: int) -> None:
    try:
        size = len(msgspec.msgpack.encode(value))
    except RecursionError:
        raise ValueError(f"it is nested more than {deepest} deep") from None
    if size > most:
        raise ValueError(f"it is {size} bytes, and the limit is {most}")
    if _is_deeper(value, deepest):
        raise ValueError(f"it is nested more than {deepest} deep")


def _is_deeper(value: object, allowed: int) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if not isinstance(value, list | tuple):
        return False
    return not allowed or any(_is_deeper(item, allowed - 1) for item in value)


def _check_plain(value: object) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise ValueError("text may not hold a NUL")
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError("numbers must be finite")
    elif isinstance(value, list | tuple):
        for item in value:
            _check_plain(item)
    elif isinstance(value, dict):
        _check_plain(list(value.items()))
    elif isinstance(value, msgspec.Struct):
        _check_plain(astuple(value))
