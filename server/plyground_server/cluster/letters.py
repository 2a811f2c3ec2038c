"""What nodes say to each other. Nothing here is stored, or seen by a client."""

from typing import Any

from msgspec import Struct

from plyground.protocol import Hello, TimeControl
from plyground_server.accounts import Account
from plyground_server.match.events import Occupant, Opened
from plyground_server.match.transcript import Status
from plyground_server.ratings import Skill


class _Letter(Struct, array_like=True, tag=True):
    pass


class Wish(Struct, array_like=True):
    """The terms of a seek."""

    game: str
    options: dict[str, Any]
    clock: TimeControl | None
    rated: bool


class Entered(_Letter):
    """A session, under the key that every node knows it by."""

    session: int
    account: Account
    #: Without its secrets.
    hello: Hello
    operator: bool
    watching: list[str] = []
    seeks: list[Wish] = []


class Left(_Letter):
    session: int


class Followed(_Letter):
    session: int
    name: str
    follows: bool


class Sought(_Letter):
    """Only a session's own node speaks of its seeks."""

    session: int
    #: None stands for them all.
    wish: Wish | None
    wanted: bool


class Paired(_Letter):
    wish: Wish
    sessions: list[int]
    #: The id that their match is to have.
    match: str


class Unpaired(_Letter):
    """That match will not be opened after all."""

    match: str


class Listed(_Letter):
    """A match that the sender owns, as the lobby sees it."""

    number: int
    id: str
    #: Without the key to its chance.
    opened: Opened
    occupants: tuple[Occupant | None, ...]
    status: Status
    started: float | None
    unlisted: bool


class Concluded(_Letter):
    """The listing of a match that has been played to its end, and who is sent its last state."""

    listing: Listed
    told: list[int]


class Staged(_Letter):
    tournament: str
    over: bool


class Parted(_Letter):
    """A node has been evicted. Whatever it still says must not follow what its heir says."""

    node: int


class Everything(_Letter):
    """All of the sender's sessions and matches, in place of whatever was known of them."""

    sessions: list[Entered]
    matches: list[Listed]
    tournaments: list[str] = []
    #: The nodes that were evicted last.
    parted: list[int] = []


class Rated(_Letter):
    account: int
    game: str
    skill: Skill


class Revised(_Letter):
    accounts: list[int] | None


class GaveUp(_Letter):
    house_bot: int


class Announced(_Letter):
    body: bytes
    accounts: list[int]
    people: bool


class Delivery(_Letter):
    """A message for some of the receiver's sessions. With no body, it hangs up on them."""

    body: bytes | None
    sessions: list[int]


class Question(_Letter):
    ticket: int
    #: None for a visitor to the pages.
    session: int | None
    request: bytes


class Answer(_Letter):
    ticket: int
    #: An `ok` or, if `refused`, an `error`. None if what was asked about is not there.
    reply: bytes | None
    refused: bool = False


Letter = (
    Entered | Left | Followed | Sought | Paired | Listed | Everything | Rated | Revised | GaveUp
    | Unpaired | Concluded | Staged | Parted | Announced | Delivery | Question | Answer
)  # fmt: skip


class Envelope(Struct, array_like=True):
    """All that one node has for another after a turn of its reactor."""

    sender: int
    receiver: int
    #: Counts from 1 for each pair, so that a gap shows.
    number: int
    #: While the sender waits for `Everything`, the last number that it saw from the receiver.
    lost_at: int
    letters: list[Letter]
