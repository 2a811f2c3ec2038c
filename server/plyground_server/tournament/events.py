"""What a tournament's log is made of. This is a stored format: fields may be added, never changed.

The log says who takes part and who is to meet whom. How each game went is in that match's own log.
The rules for changing it are those of `match.events`.
"""

from typing import Any

from msgspec import Struct

from plyground.protocol import Scoring, System, TimeControl, Trial
from plyground_server.match.events import Member, Occupant


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="t", tag=str.lower):
    pass


class Announced(_Event, frozen=True, kw_only=True):
    """The terms, which mean what they do in the `organise` request."""

    organiser: Member
    at: float
    name: str
    game: str
    options: dict[str, Any]
    seats: int
    clock: TimeControl
    rated: bool
    system: System
    rounds: int | None
    pairs: bool
    scoring: Scoring
    #: Their accounts.
    challengers: tuple[int, ...]
    open: bool
    starts: float | None
    concurrency: int
    per_bot: int
    patience: float
    rest: float
    openings: tuple[str, ...]
    sprt: tuple[float, float] | None
    seed: int | None
    #: Of the game's rules.
    version: int = 1


class Invited(_Event, frozen=True):
    member: Member


class Entered(_Event, frozen=True):
    occupant: Occupant


class Withdrew(_Event, frozen=True):
    account: int


class Began(_Event, frozen=True):
    rounds: int


class Drawn(_Event, frozen=True):
    """The next round: the accounts at each table, by seat. A table that is not full is a bye."""

    tables: tuple[tuple[int, ...], ...]


class Closed(_Event, frozen=True):
    """No more games will begin."""

    reason: str
    trial: Trial | None = None


class Finished(_Event, frozen=True):
    pass


Event = Announced | Invited | Entered | Withdrew | Began | Drawn | Closed | Finished
