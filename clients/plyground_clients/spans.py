"""Lengths of time as people type them."""

import re

_SPAN = re.compile(r"\+?([0-9]{0,6}\.?[0-9]{1,6}) ?([smhdw]|(?:sec|min|hour|day|week)s?)")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def read_span(text: str) -> float | None:
    """The seconds in `90s`, `10m` or `2 hours`, or None for any other text."""
    found = _SPAN.fullmatch(text.strip())
    return float(found[1]) * _SECONDS[found[2][0]] if found else None
