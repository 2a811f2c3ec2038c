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
    session: int
    #: None withdraws them all.
    wish: Wish | None


class Paired(_Letter):
    wish: Wish
    sessions: list[int]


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


class Everything(_Letter):
    """All of the sender's sessions and matches, in place of whatever was known of them."""

    sessions: list[Entered]
    matches: list[Listed]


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
    | Announced | Delivery | Question | Answer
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
