"""`.obf` problem files: a position on each line, then its moves with their exact scores."""

import re
from collections.abc import Callable, Iterator

from plyground import BadInput, Format, GameRecord, Skipped, Source
from plyground_plugins.formats import records
from plyground_plugins.formats.records import MOST_LINE
from plyground_plugins.games.othello import obf
from plyground_plugins.games.othello.formats.line import Line

_PROBLEM = re.compile(r"^[ \t]*+[-XO.]{64}[ \t]++[XO]\b", re.IGNORECASE | re.MULTILINE)


class Problems(Format):
    name = "obf"
    endings = (".obf",)

    def recognises(self, source: Source) -> bool:
        return bool(_PROBLEM.search(records.head(source)))

    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        problems = (line for line, _ in records.lines(source.text) if line[0] not in "%#")
        return records.each(problems, _record, "64 squares and the side to move on each line")


def _record(written: str) -> GameRecord:
    if len(written) > MOST_LINE:
        raise BadInput(f"its line is over {MOST_LINE:,} characters long")
    solution = written.partition(";")[2].strip()
    return Line(obf.read(written)).record(tags={"Solution": solution} if solution else {})
