"""Makes an agent's thought fit to send, so that it can never cost the move."""

import math
from typing import Any

import msgspec

from plyground import WIN
from plyground.protocol import MAX_THOUGHT


def sendable(thought: object) -> Any:
    """A thought as plain, finite data within the protocol's limit, or None if it cannot be."""
    try:
        data = _finite(msgspec.to_builtins(thought, str_keys=True, enc_hook=_plain))
        while _size(data) > MAX_THOUGHT:
            data = _halved(data)
    except Exception:  # it may hold any object at all, and so fail in any way
        return None
    return data


def _plain(value: Any) -> object:
    """NumPy's numbers and arrays become Python's, and anything else becomes text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _finite(data: Any) -> Any:
    match data:
        case float() if math.isnan(data):
            return None
        case float() if math.isinf(data):
            return math.copysign(WIN, data)
        case dict():
            return {key: _finite(value) for key, value in data.items()}
        case list() | tuple():
            return [_finite(item) for item in data]
    return data


def _halved(data: Any) -> Any:
    """Cut the bulkiest field by half. Lines and candidates come best first, so their tails go."""
    if not isinstance(data, dict):
        return data[: len(data) // 2]
    rest = dict(data)
    name = max(rest, key=lambda key: _size(rest[key]))
    bulk = rest.pop(name)
    if isinstance(bulk, str | list) and len(bulk) > 1:
        rest[name] = _halved(bulk)
    return rest


def _size(data: object) -> int:
    return len(msgspec.msgpack.encode(data))
