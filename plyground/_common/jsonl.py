"""JSON Lines: one `GameRecord` a line, for every game, with nothing left out."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import accumulate

import msgspec

from plyground.errors import BadInput
from plyground.records import Format, GameRecord, Skipped
from plyground.source import Source

MOST_LINE_BYTES = 16 * 2**20
MOST_NESTING = 100

# Not strict, since other tools write 1 as 1.0 or "1".
_decode = msgspec.json.Decoder(GameRecord, strict=False).decode
_LINE = re.compile(rb"[^\s\x1a][^\r\n]*")
#: A list of records, or one that is indented.
_PLAIN_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:\[\s*+\{|\{[ \t]*+[\r\n]\s*+")')
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NOT_BRACKETS = bytes(set(range(256)) - set(_STEPS))


class JsonLines(Format):
    name = "jsonl"
    endings = (".jsonl", ".ndjson", ".json")
    most_bytes = 2**30

    def recognises(self, source: Source) -> bool:
        # A comment in PDN or PGN begins with a brace too, but not with a key.
        start = source.content[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
        return re.match(rb'\s*\{\s*"\w+"\s*:', start) is not None

    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        # UTF-8 is read in place: a long file is not copied, and a damaged line spoils no other.
        content = source.text.encode() if 0 in source.content[:4] else source.content
        if _PLAIN_JSON.match(content):
            raise BadInput("each record must be on a line of its own, as `jq -c` writes them")
        for found in _LINE.finditer(content):
            if found.end() - found.start() > MOST_LINE_BYTES:
                yield Skipped(f"the line is over the limit of {MOST_LINE_BYTES >> 20} MiB")
            elif line := found[0].removeprefix(codecs.BOM_UTF8).strip():
                yield _record(line)

    def write(self, record: GameRecord) -> str:
        return msgspec.json.encode(record).decode() + "\n"


def _record(line: bytes) -> GameRecord | Skipped:
    brackets = _STRING.sub(b"", line).translate(None, _NOT_BRACKETS)
    if any(depth > MOST_NESTING for depth in accumulate(map(_STEPS.__getitem__, brackets))):
        return Skipped(f"the line is nested more than {MOST_NESTING} deep")
    try:
        return _decode(Source(line).text)
    except msgspec.ValidationError as error:
        return Skipped(f"not a game record: {str(error)[:200].replace('$.', '')}")
    except (msgspec.DecodeError, ValueError) as error:
        detail = str(error).removeprefix("JSON is malformed: ")
        return Skipped(f"the line is not one whole JSON object ({detail})")
