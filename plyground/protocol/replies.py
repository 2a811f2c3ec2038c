"""The answers to requests."""

from typing import Any

from msgspec import Struct

from plyground.protocol.events import State
from plyground.protocol.parts import (
    Admitted,
    Analysis,
    Forfeit,
    GameInfo,
    HighScore,
    LedgerEntry,
    Listing,
    Origin,
    Person,
    Played,
    Player,
    Result,
    Score,
    Sought,
    Standing,
    Summary,
    TimeControl,
)


class Ok(Struct, kw_only=True, tag_field="t", tag="ok"):
    id: int | None = None


class Error(Struct, omit_defaults=True, tag_field="t", tag="error"):
    """`id` is nil if the request's own could not be read."""

    id: int | None
    code: str
    message: str
    retry_after: float | None = None


class Welcome(Ok, omit_defaults=True):
    v: int
    name: str
    guest: bool
    #: The account's live matches. A `state` follows for each.
    live: list[str]
    token: str | None = None


class Pong(Ok):
    #: Names the server's database, whatever port it is served on.
    server: str


class GameList(Ok):
    games: list[GameInfo]
    #: The games that wait for an extra to be installed, each with the advice to show.
    missing: dict[str, str] = {}
    #: The games that have finished matches here, but are no longer installed.
    former: list[str] = []


class Created(Ok):
    match: str


class Seated(Ok):
    seat: int


class Committed(Ok):
    seq: int


class LobbyPage(Ok):
    matches: list[Listing]
    next: int | None
    seeks: list[Sought] = []


class People(Ok):
    players: list[Person]
    total: int


class HistoryPage(Ok):
    matches: list[Summary]
    next: int | None
    #: On the first page, your unfinished matches whose rules the server lacks. The operator is told
    #: of everyone's. Of the filters, only `game` applies.
    on_hold: list[Listing] = []


class RecordPage(Ok, kw_only=True):
    match: str
    game: str
    version: int
    options: dict[str, Any]
    position: str | None
    started: float | None
    players: tuple[str | None, ...]
    seats: tuple[Player | None, ...]
    clock: TimeControl | None
    rated: bool
    moves: list[Played]
    forfeits: list[Forfeit]
    next: int | None
    result: Result | None
    key_hash: str | None
    key: str | None
    ended: float | None = None
    private: bool = False
    #: What each seat had left at the end, in milliseconds.
    clocks: tuple[int, ...] | None = None
    imported: bool = False
    origin: Origin | None = None


class Scores(Ok):
    games: list[Score]


class Imported(Ok):
    records: list[Admitted]


class Pruned(Ok):
    removed: int


class Notes(Ok):
    analysis: Analysis | None


class Snapshot(Ok):
    state: State


class Ladder(Ok):
    ratings: list[Standing]
    #: For a solo game, which has these instead of ratings.
    scores: list[HighScore]


class LedgerPage(Ok):
    entries: list[LedgerEntry]
    next: int | None


class Shared(Ok):
    #: What others can connect to, each as `HOST:PORT`, the likeliest first.
    addresses: list[str]
    #: The links to the browser pages, in the same order.
    pages: list[str] = []
