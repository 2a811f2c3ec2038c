"""`plyground export`."""

import codecs
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered
from plyground_clients.printing import print_json

if TYPE_CHECKING:
    from plyground.address import Address


@filtered
def export(
    filters: Filters,
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Matches, as history lists them."),
    ] = None,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="jsonl, csv, text, gif, or a game's own, such as pdn.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Write here; its ending tells the format."),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option("--seat", metavar="N", min=0, help="In text and gif, this seat's view."),
    ] = None,
    name: flags.Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Write matches to a file or standard output.

    It takes the matches that are named, or else all that fit the filters. The usual format is the
    game's own, or jsonl, which holds any game with its clocks and thoughts.

    \b
      plyground export ID --out match.gif
      plyground export --player ada --game checkers --out ada.pdn
    """
    from plyground.address import Local, locate
    from plyground_clients.archive import export, formats
    from plyground_clients.archive.progress import progress
    from plyground_clients.archive.sheet import csv_lines
    from plyground_clients.terminal.visitor import existing, visit
    from plyground_clients.wording import counted

    address, ids, out = locate(server, db), ids or [], None if out == Path("-") else out
    if ids and filters:
        raise BadInput("name matches or give filters, not both")
    if out and isinstance(address, Local) and out.resolve() == address.database:
        raise BadInput(f"{out} is the database itself; give --out another name")
    if as_json and not out:
        if format_name not in (None, "jsonl"):
            raise BadInput(f"with --json, {format_name} needs a file to go to: add --out")
        format_name = "jsonl"
    with visit(existing(address), name) as connection:
        chosen = export.choose(connection, ids, filters)
        is_open = format_name is None and not (out and out.suffix)
        games, suspects = set(chosen.values()), ids or list(chosen)[:1]  # the oldest
        if is_open and export.outdated(connection, suspects):
            format_name = "jsonl"
        kind = formats.writer(games, format_name, out)
        to_do = chosen if not out else progress(chosen, str(out), len(chosen))
        if not isinstance(kind, str):
            texts = export.written if ids else export.written_in_order
            _write(texts(connection, to_do, kind), out)
        elif kind == "text":
            _write((export.boards(connection, match, seat) for match in to_do), out)
        elif kind == "csv":
            # Without the mark, Excel misreads accented names.
            mark = codecs.BOM_UTF8 if out else b""
            _write(csv_lines(export.summaries(connection, ids, filters)), out, mark)
        else:
            _animate(address, name, list(chosen), seat, out)
    written = kind if isinstance(kind, str) else kind.name
    if out and as_json:
        print_json({"file": str(out), "format": written, "matches": list(chosen)})
    elif out:
        print(f"Wrote {counted(len(chosen), 'match')} to {out} as {written}.", file=sys.stderr)


def _write(texts: Iterable[str], out: Path | None, mark: bytes = b"") -> None:
    from plyground_clients.archive.output import output
    from plyground_clients.wording import clean

    with output(out) as file:
        file.write(mark)
        is_seen = file.isatty()
        for text in texts:
            if is_seen:
                text = "\n".join(clean(row.removesuffix("\r")) for row in text.split("\n"))
            file.write(text.encode(errors="replace"))


def _animate(
    address: "Address", name: str | None, ids: list[str], seat: int | None, out: Path | None
) -> None:
    from plyground_clients.archive.gif import write_gif
    from plyground_clients.archive.output import output
    from plyground_clients.terminal.visitor import visit

    if len(ids) > 1:
        raise BadInput(f"a GIF shows one match, not {len(ids)}; give one ID")
    if not out and sys.stdout.isatty():
        raise BadInput("a GIF needs a file to go to: add --out match.gif")
    with visit(address, name, scenes=True) as connection, output(out) as file:
        write_gif(connection, connection.record(*ids), seat, file)
