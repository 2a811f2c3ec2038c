"""A server's right to write to a database that other machines can reach.

Every transaction begins by stamping the server's row in `nodes`. That does two things. Once the row
is marked as gone, the server can write nothing more, however long it slept. And when the line
breaks during a commit, the stamp later tells whether the commit landed.
"""

import secrets
from typing import Any

import sqlalchemy as sa

from plyground.errors import BadInput, Refused
from plyground_server.storage import rows, schema, serials

#: A node is `alive`, or `gone` and waiting for an heir, or `settled`.
ALIVE, GONE, SETTLED = "alive", "gone", "settled"
#: The slot of a server that has the database to itself.
_SOLE = 0

_nodes = schema.nodes.c
_STAMP = f"UPDATE nodes SET stamp = ? WHERE id = ? AND status = '{ALIVE}' RETURNING id"


class Evicted(Refused):
    def __init__(self, node: int) -> None:
        super().__init__("unavailable", "this server has lost its place; try again", 1.0)
        self.node = node


class Lease:
    """`node` and `renew` are for the reactor's thread, and all the rest for the writer's."""

    def __init__(self, *, sole: bool) -> None:
        self._sole = sole
        #: What each job of the last transaction gave, while it is not known whether that landed.
        self.doubtful: list[Any] = []
        #: The node that made the last stamp, and the last one whose row is known to be stored.
        self._stamper = self._enlisted = 0
        self._stamps = 0
        self.renew()

    def renew(self) -> None:
        """Begin again as a new node, which owns nothing. The next transaction enlists it."""
        self.node = 1 + secrets.randbits(52)

    def stamp(self, connection: sa.Connection) -> None:
        self._stamps += 1
        self._stamper = connection.info["node"] = self.node
        if self._stamper != self._enlisted:
            self._enlist(connection)
        elif not rows.execute(connection, _STAMP, self._stamps, self._stamper):
            raise Evicted(self._stamper)

    def committed(self) -> None:
        self._enlisted = self._stamper

    def settle(self, connection: sa.Connection) -> bool:
        """Whether the last transaction landed. If it is still under way, this waits for its end."""
        with connection.begin():
            if self._stamper != self._enlisted:
                rows.take_turn(connection)  # there is no row to wait for
            own = sa.select(_nodes.stamp).where(_nodes.id == self._stamper)
            landed = bool(connection.scalar(own.with_for_update()) == self._stamps)
        if landed:
            self.committed()
        return landed

    def _enlist(self, connection: sa.Connection) -> None:
        rows.take_turn(connection)
        # Opening the database has shown that a server which excludes this one is not running.
        rivals = sa.update(schema.nodes).where(_nodes.status == ALIVE).values(status=GONE)
        connection.execute(rivals if self._sole else rivals.where(_nodes.slot == _SOLE))
        taken = set(connection.scalars(sa.select(_nodes.slot).where(_nodes.status == ALIVE)))
        free = (slot for slot in range(1, serials.SLOTS) if slot not in taken)
        slot = _SOLE if self._sole else next(free, None)
        if slot is None:
            raise BadInput(f"a cluster has at most {serials.SLOTS - 1} nodes")
        row = self._stamper, slot, ALIVE, self._stamps, 0, False
        rows.insert(connection, schema.nodes, [row])
        if not self._sole:
            serials.keep_to(slot)
        serials.continue_after(connection)
