"""A run at one tick."""

from msgspec import Struct

from plyground_plugins.games.runner.physics import TILE, Body

TICKS_A_SECOND = 24


class State(Struct, frozen=True):
    #: Empty until chance has laid it.
    course: str
    body: Body
    ticks_left: int

    @property
    def tile(self) -> int:
        return self.body.x // TILE

    @property
    def flag(self) -> int:
        """The tile to reach."""
        return len(self.course) - 3

    @property
    def finished(self) -> bool:
        return bool(self.course) and self.tile >= self.flag

    @property
    def fallen(self) -> bool:
        return self.body.y < -3 * TILE
