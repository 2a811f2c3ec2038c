"""Tells names that a reader could mistake for one another."""

import re
import unicodedata

from plyground.tokens import fold

#: Each Latin letter, with the digits and the Cyrillic, Greek and other letters that pass for it.
_TWINS = {
    "a": "аАΑαɑ", "b": "ВΒ", "c": "сСϲ", "d": "ԁ", "e": "еЕΕ", "g": "ɡ", "h": "һНΗ",
    "i": "іıιɩІΙӀ", "j": "јЈ", "k": "КΚ", "l": "1|ӏǀ", "m": "МΜ", "n": "Ν", "o": "0оОοΟօ",
    "p": "рРΡρ", "q": "ԛ", "s": "ѕЅ", "t": "ТΤ", "u": "υս", "v": "νѵ", "w": "ԝ", "x": "хХΧ",
    "y": "уУΥү", "z": "Ζ", "-": "‐‒–—−", "'": "‘’ʼ`", ":": "꞉∶",
}  # fmt: skip
_LATIN = {
    ord(twin): letter.upper() if twin.isupper() else letter
    for letter, twins in _TWINS.items()
    for twin in twins
}
#: A capital I passes for an l only among small letters: Ian is not Lan.
_FALSE_L = re.compile(r"(?<=[a-z])I+|(?<=[A-Z])I+(?=[a-z])")


def shape(name: str) -> str:
    """What names that look alike have in common.

    >>> shape("AIice") == shape("a1ice") == shape("Alice") != shape("Alicé")
    True
    """
    latin = unicodedata.normalize("NFKD", name).translate(_LATIN)
    return fold(_FALSE_L.sub(lambda found: "l" * len(found[0]), latin))
