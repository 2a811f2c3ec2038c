"""`plyground import`."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict

import typer

from plyground.errors import BadInput, brief
from plyground_clients.commands import flags
from plyground_clients.printing import print_json

if TYPE_CHECKING:
    from plyground.address import Address
    from plyground.protocol import Admitted
    from plyground.records import GameRecord, Skipped

_SKIPS_SHOWN = 20


class _Skip(TypedDict):
    record: int
    reason: str


@dataclass
class _Report:
    """What became of one file. It is a line of `--json`."""

    file: str
    matches: list[str] = field(default_factory=list)
    added: int = 0
    skipped: list[_Skip] = field(default_factory=list)
    error: str | None = None

    def count(self, outcomes: Iterable["Admitted"]) -> None:
        for number, outcome in enumerate(outcomes, 1):
            if outcome.match is None:
                self.skipped.append({"record": number, "reason": outcome.reason or ""})
            else:
                self.matches.append(outcome.match)
                self.added += outcome.added


def import_(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Files of games; - is standard input.")
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Which game the files hold.")
    ] = None,
    format_name: Annotated[
        str | None, typer.Option("--format", metavar="FORMAT", help="Such as pdn, ggf or jsonl.")
    ] = None,
    as_json: flags.Json = False,
    db: flags.Database = None,
) -> None:
    """Add games from files to the history, unrated.

    The format is recognised by content and ending. Games that are here already are left alone.

    \b
      plyground import tinsley.pdn WTH_1984.wtb
    """
    from contextlib import ExitStack
    from functools import cache

    from plyground.address import Local
    from plyground_clients.archive.formats import readers
    from plyground_clients.archive.progress import progress
    from plyground_clients.archive.reading import read_games
    from plyground_clients.archive.upload import upload
    from plyground_clients.terminal.visitor import visit

    address, formats, failed = Local.parse(db), readers(game, format_name), False
    with ExitStack() as stack:
        connect = cache(lambda: stack.enter_context(visit(address, None)))
        for path in files:
            report = _Report(str(path).encode(errors="replace").decode())
            try:
                records = _only(game, read_games(path, formats))
                report.count(progress(upload(connect(), records), path.name))
            except BadInput as error:
                report.error = str(error)
            if not (report.matches or report.error):
                report.error = "nothing could be imported" if report.skipped else "it has no games"
            _tell(report, address, as_json)
            failed |= report.error is not None
    if failed:
        raise typer.Exit(1)


def _only(
    game: str | None, records: Iterable["GameRecord | Skipped"]
) -> Iterator["GameRecord | Skipped"]:
    from plyground.records import Skipped

    for record in records:
        if game is None or isinstance(record, Skipped) or record.game == game:
            yield record
        else:
            yield Skipped(f"this is a game of {brief(record.game)}, not {game}")


def _tell(report: _Report, address: "Address", as_json: bool) -> None:
    from plyground_clients import advice
    from plyground_clients.wording import clean, counted

    known, skipped, lines = len(report.matches) - report.added, report.skipped, []
    if report.matches:
        parts = [
            f"added {counted(report.added, 'game') if report.added else 'nothing'}",
            f"{known} {'was' if known == 1 else 'were'} here already" if known else "",
            f"skipped {len(skipped)}" if skipped else "",
        ]
        review = advice.command(address, "review", report.matches[0])
        only = f" To see it: {review}" if len(report.matches) == 1 else ""
        lines.append(f"{report.file}: {', '.join(filter(None, parts))}.{only}")
    details = [f"  record {skip['record']}: {skip['reason']}" for skip in skipped[:_SKIPS_SHOWN]]
    if len(skipped) > _SKIPS_SHOWN:
        details.append(f"  and {len(skipped) - _SKIPS_SHOWN} more, which --json lists")
    if as_json:
        print_json(report)
    elif lines:
        print(*map(clean, lines + details), sep="\n", flush=True)
    if report.error:
        complaint = [f"error: {report.file}: {report.error}", *([] if lines else details)]
        print(*map(clean, complaint), sep="\n", file=sys.stderr)
