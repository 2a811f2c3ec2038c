"""The messages that the server sends of its own accord."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from plyground.protocol.parts import Listing, Person, Played, Player, Result, Sought, TimeControl
from plyground.scene import Scene


class State(Struct, tag_field="t", tag="state"):
    """A whole snapshot of a match for one receiver."""

    match: str
    game: str
    options: dict[str, Any]
    seq: int
    seat: int | None
    players: tuple[str | None, ...]
    movers: tuple[int, ...]
    view: Any
    legal: tuple[str, ...]
    #: The newest moves, the last of which is move number `ply`.
    last: tuple[Played, ...]
    clocks: tuple[int, ...] | None
    #: The seats behind each standing offer.
    offers: dict[str, tuple[int, ...]]
    result: Result | None
    ply: int
    #: The seats whose clocks are running.
    running: tuple[int, ...]
    #: The seats that have forfeited while play goes on.
    out: tuple[int, ...]
    seats: tuple[Player | None, ...]
    sides: tuple[str, ...]
    clock: TimeControl | None
    rated: bool
    position: str | None
    key_hash: str | None
    #: The match that followed this one.
    rematch: str | None = None
    tournament: str | None = None
    #: The `number` of its pairing in that tournament.
    pairing: int | None = None
    scene: Scene | None = None
    text: str | None = None
    #: With `text`: each of `legal` as people write it, in a game where that differs.
    written: tuple[str, ...] | UnsetType = UNSET


class Invite(Listing, frozen=True, tag_field="t", tag="invite"):
    """A seat is kept for you. Answer with `join` or `decline`."""


class Table(Listing, frozen=True, tag_field="t", tag="table"):
    """A match has opened, filled a seat, started or ended."""


class Paired(Struct, frozen=True, tag_field="t", tag="paired"):
    """Your seek is used up. The match's first `state` follows."""

    match: str
    game: str


class Seeks(Struct, frozen=True, tag_field="t", tag="seeks"):
    """The waiting seeks have changed. This list replaces the last."""

    seeks: list[Sought]


class Said(Struct, frozen=True, tag_field="t", tag="chat"):
    name: str
    text: str
    match: str | None


class Presence(Person, frozen=True, tag_field="t", tag="presence", kw_only=True):
    """An opponent, or anyone if you follow the lobby, has come or gone."""

    online: bool
