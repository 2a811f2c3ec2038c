"""Alembic revisions of the server's database.

Each is `versions/rNNNN_subject.py` with the revision `NNNN`, and follows the one before. The
server can therefore tell that a database is up to date without importing Alembic, which is slow.

A revision takes its types from `columns`, and changes a column within `op.batch_alter_table`, which
SQLite needs. It imports nothing from the server, whose tables are those of the newest revision.
"""

from pathlib import Path

FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Every revision of this release, oldest first."""
    return sorted(path.name[1:5] for path in (FOLDER / "versions").glob("r[0-9]*.py"))
