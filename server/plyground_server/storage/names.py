"""What a change of name means for the archive.

Nothing that is stored is rewritten. An account's matches stay filed under its first name, a search
is led there from its present one, and logs are shown with the present one. A name that has been
given up is never anyone's first name again, so nobody inherits another's history.
"""

from collections.abc import Iterable

import sqlalchemy as sa

from plyground.tokens import fold
from plyground_server.match.events import Occupant
from plyground_server.storage import rows, schema

_accounts, _former = schema.accounts.c, schema.former_names.c
#: Nothing is filed under it.
_NOWHERE = "\n"
_RENAMED = "(SELECT * FROM accounts WHERE filed IS NOT NULL) AS renamed"


def filed_as(connection: sa.Connection, name: str) -> str:
    """The key of a name's matches in `players` and `postings`."""
    folded = fold(name)
    present = sa.select(_accounts.filed, _accounts.removed).where(_accounts.folded == folded)
    if row := connection.execute(present).first():
        return str(row.filed or folded)
    former = sa.select(_accounts.filed, _accounts.removed).where(_former.folded == folded)
    former = former.where(_accounts.id == _former.account).order_by(_former.until.desc())
    if row := connection.execute(former).first():
        return _NOWHERE if row.removed else str(row.filed)
    return folded


def keys(connection: sa.Connection, occupants: Iterable[Occupant]) -> dict[int | str, str]:
    """Keys where they may differ from the name: by account or, for an import, by folded name."""
    seated = list(occupants)
    accounts = list({each.account for each in seated if each.account})
    imported = list({fold(each.player.name) for each in seated if not each.account})
    found = rows.where_in(connection, f"SELECT id, filed FROM {_RENAMED}", "id", accounts)
    found += rows.where_in(connection, f"SELECT folded, filed FROM {_RENAMED}", "folded", imported)
    return dict(found)


def changed(connection: sa.Connection, accounts: Iterable[int]) -> dict[int, str]:
    """The present names of those of some accounts that have been renamed."""
    return dict(rows.where_in(connection, f"SELECT id, name FROM {_RENAMED}", "id", list(accounts)))
