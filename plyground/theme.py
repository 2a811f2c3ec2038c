"""The colours that a scene's roles stand for.

The seat colours are from the Okabe-Ito set, which colour-blind players can tell apart.
"""

import re
from collections.abc import Mapping

#: role: (light, dark)
_ROLES = {
    "background": ("#f1efea", "#181715"),
    "surface": ("#ffffff", "#282623"),
    "ink": ("#2b2a28", "#e4e1db"),
    "muted": ("#6f6b64", "#9d988f"),
    "line": ("#d3cfc6", "#45423d"),
    "accent": ("#1f6fc4", "#5ba3ee"),
    "good": ("#2f8a4c", "#5fbd7c"),
    "warn": ("#c77c02", "#eaa838"),
    "bad": ("#c8402f", "#ec6f5f"),
    "last": ("#e8cf4a", "#d9c04a"),
    "board-light": ("#eedcbc", "#cdbb9d"),
    "board-dark": ("#b08662", "#8d6a4d"),
    "felt": ("#3f8763", "#2f6b4e"),
    "felt-line": ("#2c6648", "#204d37"),
    "tile": ("#b9c2cc", "#56606b"),
    "sky": ("#cfe6f5", "#22344a"),
    "black": ("#26252a", "#1d1c20"),
    "white": ("#faf7f0", "#f0ece3"),
    "grey": ("#8a8782", "#8a8782"),
    "card": ("#ffffff", "#f4f1ea"),
    "card-back": ("#3d5a8a", "#38517c"),
    "red": ("#d1382c", "#d1382c"),
    "green": ("#139a63", "#139a63"),
    "purple": ("#5b34a3", "#5b34a3"),
    "gold": ("#e3b02c", "#e3b02c"),
    "seat0": ("#0072b2", "#56b4e9"),
    "seat1": ("#d55e00", "#f08a3c"),
    "seat2": ("#009e73", "#2cc79b"),
    "seat3": ("#b85a90", "#dd8fbb"),
    "seat4": ("#b98100", "#f0e442"),
    "seat5": ("#5f6b78", "#b4bfca"),
}

THEMES: Mapping[str, Mapping[str, str]] = {
    "light": {role: light for role, (light, _) in _ROLES.items()},
    "dark": {role: dark for role, (_, dark) in _ROLES.items()},
}

_LITERAL = re.compile(r"#[0-9a-fA-F]{6}")


def is_colour(colour: str) -> bool:
    return colour in _ROLES or _LITERAL.fullmatch(colour) is not None


def resolve(colour: str, theme: str) -> str:
    """A role or a literal as `#rrggbb`. A role from a later release is drawn as ink."""
    palette = THEMES[theme]
    return colour if _LITERAL.fullmatch(colour) else palette.get(colour, palette["ink"])
