"""Tells which release's format a database has, and brings it up to date."""

import sqlalchemy as sa

import plyground_migrations
from plyground.errors import BadInput


class Busy(BadInput):
    """Another server has the database."""


def revision_of(connection: sa.Connection, name: object) -> str | None:
    """The format of a database, or None if it is empty. It must be one that this release knows."""
    tables, known = sa.inspect(connection).get_table_names(), plyground_migrations.revisions()
    if not tables:
        return None
    if "alembic_version" in tables:
        found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found in known and "facts" in tables:
            return str(found)
        if found is not None and found not in known:
            raise BadInput(
                f"{name} is from a newer release of Plyground (its format is {found}, and this "
                f"release knows up to {known[-1]}); upgrade Plyground to open it"
            )
    raise BadInput(f"{name} is a database, but not one of Plyground's")


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    """Apply the missing revisions, within the connection's transaction."""
    from alembic import command, config

    setup = config.Config()
    setup.set_main_option("script_location", str(plyground_migrations.FOLDER).replace("%", "%%"))
    setup.attributes["connection"] = connection
    command.upgrade(setup, revision)


def gist(error: BaseException) -> str:
    """What went wrong, in a line, without the statement or its values."""
    cause = getattr(error, "orig", None) or error
    said = getattr(cause, "strerror", None) or str(cause).strip() or type(cause).__name__
    return " ".join(said.splitlines()[0].split())
