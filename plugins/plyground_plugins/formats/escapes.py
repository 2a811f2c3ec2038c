"""Backslash escapes, by which any text fits on one line between a format's delimiters."""

import re

#: Control codes, line breaks, and the marks that reorder the text around them.
_HIDDEN = r"\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_CODE = "00[0189][0-9a-f]|007f|061c|200[ef]|202[89a-e]|206[6-9]"


class Escapes:
    """`\\` goes before itself and the `special` marks. A control code is written like `\\u001b`."""

    def __init__(self, special: str) -> None:
        self._marks = special + "\\"
        marks = re.escape(self._marks)
        self._unsafe = re.compile(rf"[{marks}{_HIDDEN}]")
        # Any other backslash stands for itself, as in the Windows paths that programs write.
        self._escaped = re.compile(rf"\\([{marks}]|u(?:{_CODE}))")

    def escape(self, text: str) -> str:
        return self._unsafe.sub(
            lambda c: "\\" + (c[0] if c[0] in self._marks else f"u{ord(c[0]):04x}"), text
        )

    def unescape(self, written: str) -> str:
        return self._escaped.sub(
            lambda c: c[1] if c[1] in self._marks else chr(int(c[1][1:], 16)), written
        )
