"""Stores imported matches, each at most once."""

from collections.abc import Sequence

import sqlalchemy as sa

from plyground.protocol import Admitted
from plyground_server.storage import logs, rows
from plyground_server.storage.logs import Change


def admit(connection: sa.Connection, commits: Sequence[tuple[Change, ...]]) -> list[Admitted]:
    """A match is here already if its claim is, or if it was exported from this very database."""
    firsts = [commit[0] for commit in commits]
    origins = [first.match.opened.origin for first in firsts]
    ids = [origin.match if origin else None for origin in origins]
    claims = [first.claim for first in firsts]
    known = dict(rows.where_in(connection, "SELECT id, id FROM matches", "id", ids))
    claimed = dict(rows.where_in(connection, "SELECT claim, id FROM matches", "claim", claims))
    outcomes, fresh = [], []
    for commit, first, former in zip(commits, firsts, ids, strict=True):
        if earlier := known.get(former) or claimed.get(first.claim):
            outcomes.append(Admitted(earlier))
        else:
            claimed[first.claim] = first.match.id
            outcomes.append(Admitted(first.match.id, added=True))
            fresh.append(commit)
    logs.append(connection, fresh)
    return outcomes
