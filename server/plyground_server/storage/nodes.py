"""The roll of a cluster's nodes, and the passing on of what a lost node owned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from plyground_server.storage import rows, schema
from plyground_server.storage.lease import ALIVE, GONE, SETTLED

_nodes, _unfinished = schema.nodes.c, schema.unfinished.c


class Roll(NamedTuple):
    #: Each living node, with a count that grows while it is well.
    beats: dict[int, int]
    #: The node that runs the tournaments, the pairing of seeks and the house bots.
    steward: int | None
    #: The numbers of the matches that the caller has just been given.
    inherited: Sequence[int] = ()


def call_roll(connection: sa.Connection, fit: bool, silent: Mapping[int, int]) -> Roll:
    """A node that is `fit` says so, evicts those still at their `silent` beat, and inherits."""
    me, change = connection.info["node"], sa.update(schema.nodes)
    if fit:
        connection.execute(change.where(_nodes.id == me).values(beat=_nodes.beat + 1))
        for node, beat in silent.items():
            still = change.where(_nodes.id == node, _nodes.beat == beat, _nodes.status == ALIVE)
            connection.execute(still.values(status=GONE))
    found = connection.execute(sa.select(schema.nodes).where(_nodes.status != SETTLED)).all()
    beats = {row.id: row.beat for row in found if row.status == ALIVE}
    steward = next((row.id for row in found if row.steward and row.status == ALIVE), None)
    if not fit or (steward is not None and len(beats) == len(found)):
        return Roll(beats, steward)
    # All at once, so that a tournament's matches are always with the steward.
    connection.execute(change.where(_nodes.status == GONE).values(status=SETTLED))
    if steward is None:
        connection.execute(change.where(_nodes.id == me).values(steward=True))
    orphaned = _unfinished.node.is_(None) | _unfinished.node.not_in(beats)
    adopt = sa.update(schema.unfinished).where(orphaned).values(node=me)
    return Roll(
        beats, steward or me, sorted(connection.scalars(adopt.returning(_unfinished.match)))
    )


def retire(connection: sa.Connection) -> None:
    """Leave this node's matches to the others, who need not wait for its lease to run out."""
    own = sa.update(schema.nodes).where(_nodes.id == connection.info["node"])
    connection.execute(own.values(status=GONE))


def still_unfinished(connection: sa.Connection, numbers: Sequence[int]) -> set[int]:
    found = rows.where_in(connection, 'SELECT "match" FROM unfinished', "match", numbers)
    return {number for (number,) in found}
