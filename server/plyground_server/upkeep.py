"""The `backup`, `restore` and `copy` commands. They need no server, and start none."""

import os
import signal
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from plyground.address import Local

Database = Annotated[
    str | None,
    typer.Option(metavar="PATH_OR_URL", help="The database. Default: the one that serve uses."),
]
Config = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The server's settings, for their database.")
]


def backup(
    file: Annotated[str, typer.Argument(help="A new file, or a folder to put a dated one in.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    db: Database = None,
    config: Config = None,
) -> None:
    """Save the database in one verified file, while play goes on.

    \b
      plyground backup backups/ --db club.db
    """
    from plyground_server.storage import backups

    _tidy_up_on_sigterm()
    local, path = _database(db, config), _file(file)
    if path.is_dir() or file.endswith(("/", os.sep)):
        path /= time.strftime("plyground-%Y%m%d-%H%M%S.db")
    counts = backups.back_up(local, path, overwrite=force)
    print(f"Backed up {local} to {path}: {_verified(counts)}.")


def restore(
    file: Annotated[str, typer.Argument(help="A file that backup made.")],
    db: Database = None,
    config: Config = None,
) -> None:
    """Put a backup in the database's place, and keep what was there. Stop the server first.

    \b
      plyground restore friday.db --db club.db
    """
    from plyground_server.storage import backups

    _tidy_up_on_sigterm()
    local, path = _database(db, config), _file(file)
    counts, kept = backups.restore(path, local)
    print(f"Restored {path} to {local}: {_verified(counts)}.")
    if kept:
        print(f"What was there is kept as {kept}.")


def copy(
    file: Annotated[str, typer.Argument(help="The SQLite database. It is left as it is.")],
    url: Annotated[str, typer.Argument(help="An empty PostgreSQL database.")],
) -> None:
    """Copy a SQLite database into PostgreSQL, and verify the copy. Stop the server first.

    \b
      plyground copy club.db postgresql://club@db.example.org/club
    """
    from plyground.address import Local
    from plyground_server.storage import backups

    origin, local = Local.parse(file), Local.parse(url)
    print(f"Copied {origin} to {local}: {_verified(backups.copy(origin, local))}.")


def _database(db: str | None, config: Path | None) -> "Local":
    from plyground.address import Local
    from plyground_server.operating.configuration import read_settings

    return Local.parse(read_settings(config, os.environ, {"db": db}).db if db is None else db)


def _file(text: str) -> Path:
    from plyground.address import Local
    from plyground.errors import BadInput

    if "://" in text and not text.startswith("sqlite:///"):
        raise BadInput("a backup is a file; name the database with --db")
    return Local.parse(text).database


def _tidy_up_on_sigterm() -> None:
    """So that a backup that is stopped leaves no half-written file."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


def _verified(counts: dict[str, int]) -> str:
    named = [(counts["matches"], "match", "matches"), (counts["accounts"], "account", "accounts")]
    things = " and ".join(f"{n:,} {one if n == 1 else many}" for n, one, many in named)
    return f"{things}, with all {sum(counts.values()):,} rows verified"
