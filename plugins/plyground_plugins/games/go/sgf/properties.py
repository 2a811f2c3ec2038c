"""The values that reading and writing must agree on: text, tags and results."""

import re
from collections.abc import Sequence

from plyground_plugins.formats.escapes import Escapes

#: What is kept as a tag, by the name that other formats give it if they have one.
TAGS = {
    "GN": "Name",
    "EV": "Event",
    "RO": "Round",
    "PC": "Site",
    "DT": "Date",
    "BR": "BlackRank",
    "WR": "WhiteRank",
    "BT": "BlackTeam",
    "WT": "WhiteTeam",
    "RU": "Rules",
    "HA": "Handicap",
    "TM": "Time",
    "OT": "Overtime",
    "RE": "Result",
    "ON": "Opening",
    "AN": "Annotator",
    "SO": "Source",
    "CP": "Copyright",
    "GC": "Summary",
    "C": "Comment",
}
COLOURS = "B", "W"
#: The letter after the plus of a game that was not counted.
ENDINGS = {"resign": "R", "timeout": "T", "abandoned": "F"}

_ESCAPES = Escapes("]")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_DRAW = re.compile(r"0|draw|jigo|和棋?|持碁")
_WIN = re.compile(r"(?:(b|black|[黑黒흑])|w|white|[白백])\s*+(?:\+|w[io]n|(?=.*[胜勝승]))\s*+(.*)")


def escape(text: str) -> bytes:
    return _ESCAPES.escape(text).encode(errors="replace")


def unescape(raw: bytes) -> str:
    """On one line. A backslash hides a line break, and makes any other character stand as it is."""
    kept = {"\n": "", "\\": "\\\\", "u": "\\u"}
    text = _ESCAPED.sub(lambda escaped: kept.get(escaped[1], escaped[1]), raw.decode())
    return _ESCAPES.unescape(re.sub(r"[\t-\r]+", " ", text).strip())


def read_result(written: str) -> tuple[tuple[float, float] | None, str | None]:
    """Who won, in points of a match, and the reason if it was not by counting."""
    if _DRAW.fullmatch(text := written.lower()):
        return (0.5, 0.5), None
    if not (win := _WIN.match(text)):
        return None, None
    reasons = {letter.lower(): reason for reason, letter in ENDINGS.items()}
    how = re.sub(r"^s? ?(?:by|on) ", "", win[2])[:1]
    reason = "resign" if re.search("中[盘盤押]|불계", text) else reasons.get(how)
    return (1.0, 0.0) if win[1] else (0.0, 1.0), reason


def write_result(scores: Sequence[float], how: str | None = None) -> str:
    """`how` follows the plus. Without it, that is the margin."""
    lead = scores[0] - scores[1]
    return f"{COLOURS[lead < 0]}+{f'{abs(lead):g}' if how is None else how}" if lead else "0"
