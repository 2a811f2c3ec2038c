"""The `serve` command."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any

import typer


def serve(
    host: Annotated[
        str | None, typer.Option(help="Listen here; 0.0.0.0 for everyone.  [default: 127.0.0.1]")
    ] = None,
    port: Annotated[int | None, typer.Option(help="0 picks a free one.  [default: 7474]")] = None,
    web_port: Annotated[
        int | None, typer.Option(help="Also serve browser pages on this port; 0 picks a free one.")
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH_OR_URL", help="The database.  [default: in your data folder]"),
    ] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings in TOML. Flags override them.")
    ] = None,
    embedded: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Host matches until stopped.

    Example: plyground serve --host 0.0.0.0 --web-port 8080 --db club.db
    """
    from plyground.address import BUSY
    from plyground_server.process import run
    from plyground_server.settings import Settings, read_settings
    from plyground_server.storage.database import Busy

    flags: dict[str, Any] = {"host": host, "port": port, "web_port": web_port, "db": db}
    given = {name: value for name, value in flags.items() if value is not None}
    settings = dataclasses.replace(read_settings(config) if config else Settings(), **given)
    try:
        run(settings, embedded=embedded)
    except Busy:
        if not embedded:
            raise
        raise typer.Exit(BUSY) from None
