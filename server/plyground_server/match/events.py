"""What a match's log is made of. This is a stored format: fields may be added, never changed.

A class's name is its tag, and a default is left out, so neither may change either. The protocol's
types are checked as they are read back, so their bounds may only widen. A new kind of event needs
a revision of the schema, even an empty one, to keep earlier releases away from it.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from plyground.protocol import Offer, Origin, Player, TimeControl


class Occupant(Struct, frozen=True):
    account: int
    player: Player

    def renamed(self, names: Mapping[int, str]) -> "Occupant":
        """`names` are by account."""
        name = names.get(self.account, self.player.name)
        return Occupant(self.account, replace(self.player, name=name))


class Member(Struct, frozen=True):
    """An account that has a part in a table without sitting at it: its creator, or an invitee."""

    account: int
    name: str

    def renamed(self, names: Mapping[int, str]) -> "Member":
        return Member(self.account, names.get(self.account, self.name))


class Billing(Struct, frozen=True):
    """Which game of which tournament a match is."""

    tournament: str
    fixture: int


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="t", tag=str.lower):
    pass


class Opened(_Event, frozen=True):
    game: str
    version: int
    options: dict[str, Any]
    #: By seat, whom it is kept for.
    invited: tuple[Member | None, ...]
    creator: Member | None = None
    position: str | None = None
    clock: TimeControl | None = None
    race: bool = False
    rated: bool = False
    private: bool = False
    #: The key of the chance stream, in hex.
    key: str | None = None
    seeded: bool = False
    #: Only an imported match has one.
    origin: Origin | None = None
    billing: Billing | None = None


class Sat(_Event, frozen=True):
    seat: int
    occupant: Occupant


class Left(_Event, frozen=True):
    seat: int


class Started(_Event, frozen=True):
    pass


class Moved(_Event, frozen=True, gc=False):
    """Most of a server's objects are these, so the garbage collector is spared them."""

    seat: int
    move: str
    #: The `seq` that the request cited; None for chance.
    cited: int | None = None
    ms: int = 0
    thought: Any = None
    #: On the first move of a batch, the rest as they were asked for.
    then: tuple[str, ...] = ()


class Forfeited(_Event, frozen=True):
    """A seat left, and the game's own rules say what follows."""

    seat: int
    reason: str
    #: How long it had been on move.
    ms: int = 0
    #: How a bot failed, if that is why it resigned.
    fault: str | None = None


class Offered(_Event, frozen=True):
    offer: Offer
    seat: int


class Declined(_Event, frozen=True):
    offer: Offer


class TookBack(_Event, frozen=True):
    #: How many moves remain.
    ply: int


class Ended(_Event, frozen=True):
    scores: tuple[float, ...]
    reason: str
    detail: str | None = None
    clocks: tuple[int, ...] | None = None
    #: The seat whose leaving ended the match, if the game's rules had no say in that.
    quitter: int | None = None


class Rematched(_Event, frozen=True):
    match: str


class Voided(_Event, frozen=True):
    """The operator has struck the result out."""

    reason: str | None = None


Event = (
    Opened | Sat | Left | Started | Moved | Forfeited | Offered | Declined | TookBack | Ended
    | Rematched | Voided
)  # fmt: skip


class Entry(Struct, frozen=True):
    """One change of a match: the events that were committed together, and when."""

    seq: int
    at: float
    events: tuple[Event, ...]
