"""The `serve` command."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer


def serve(
    host: Annotated[
        str | None,
        typer.Option(metavar="HOST", help="Listen here; 0.0.0.0 for everyone. Default: 127.0.0.1."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="PORT", help="0 picks a free one. Default: 7474.")
    ] = None,
    web_port: Annotated[
        int | None,
        typer.Option(
            metavar="PORT", help="Also serve browser pages on this port; 0 picks a free one."
        ),
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH_OR_URL", help="The database. Default: in your data folder."),
    ] = None,
    redis: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Be a node of a cluster, with a postgresql:// database."),
    ] = None,
    tls_cert: Annotated[
        str | None, typer.Option(metavar="FILE", help="Speak TLS, with this certificate in PEM.")
    ] = None,
    tls_key: Annotated[
        str | None, typer.Option(metavar="FILE", help="Its key, unless that is in the same file.")
    ] = None,
    tls_self_signed: Annotated[
        bool, typer.Option("--tls-self-signed", help="Speak TLS, with a certificate made here.")
    ] = False,
    config: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Settings in TOML. PLYGROUND_* variables and flags override them."
        ),
    ] = None,
    embedded: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Host matches until stopped.

    \b
      plyground serve --host 0.0.0.0 --web-port 8080 --db club.db
    """
    from plyground.address import BUSY
    from plyground_server.operating.configuration import read_settings
    from plyground_server.operating.process import run
    from plyground_server.storage.database import Busy

    flags: dict[str, Any] = {"host": host, "port": port, "web_port": web_port, "db": db}
    flags |= {"redis": redis}
    flags |= {"tls_cert": tls_cert, "tls_key": tls_key, "tls_self_signed": tls_self_signed or None}
    # What is exported for a public server must not open the one that a local command starts.
    quiet = {"PLYGROUND_LOG_LEVEL": "warning", "PLYGROUND_LOG_FORMAT": "text"}
    settings = read_settings(config, quiet if embedded else os.environ, flags)
    try:
        run(settings, embedded=embedded)
    except Busy:
        if not embedded:
            raise
        raise typer.Exit(BUSY) from None
