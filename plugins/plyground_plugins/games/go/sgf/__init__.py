"""The Smart Game Format, through sgfmill: `(;SZ[9]KM[7.5]PB[Ann]RE[B+R];B[ee];W[gc])`."""

import re
from collections.abc import Callable, Iterator

from plyground import Format, GameRecord, Skipped, Source
from plyground_plugins.formats import records
from plyground_plugins.games.go.sgf import collection, reading, writing

_START = re.compile(r"[^\[]*?\(\s*+(?:;\s*+)++[A-Za-z]{1,64}+\s*+\[")
_GAME_TYPE = re.compile(r"(?<![A-Z])GM\s*+\[\s*+([^\]\s]{0,20})")


class Sgf(Format):
    name = "sgf"
    endings = (".sgf", ".sgfs")

    def recognises(self, source: Source) -> bool:
        head = records.head(source)
        kind = _GAME_TYPE.search(head)
        return bool(_START.match(head)) and (kind is None or kind[1] in reading.GO)

    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        return records.each(collection.games(source), reading.record, "(;GM[1] ... )")

    def write(self, record: GameRecord) -> str:
        return writing.text(record)
