"""The messages about passwords and tokens, and those by which the operator keeps order."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from plyground.protocol.parts import Limit, Word
from plyground.protocol.replies import Committed, Ok
from plyground.protocol.requests import Request

Span = Annotated[float, Meta(ge=0, le=1e9)]


class Dismissed(Struct, frozen=True, tag_field="t", tag="dismissed"):
    """The server is about to hang up on purpose. Show `message`, and do not reconnect."""

    reason: Literal["kicked", "banned", "removed", "revoked"]
    message: str


class TokenInfo(Struct, frozen=True):
    #: What `revoke` takes. It does not help to guess the token.
    id: str
    #: Where it came from: a `device` that signed in by password, or `roster` or `reset`.
    label: str | None
    created: float
    #: Whether this connection signed in with it.
    current: bool


class Restraint(Struct, frozen=True):
    #: Nil if it lasts until it is lifted.
    until: float | None
    reason: str | None


class AccountInfo(Struct, frozen=True, kw_only=True):
    name: str
    bot: bool
    guest: bool
    operator: bool
    online: bool
    created: float
    #: Whether it has one.
    password: bool
    tokens: int
    muted: Restraint | None
    banned: Restraint | None


class Invitee(Struct, frozen=True):
    name: Word
    token: Word


class Issued(Struct, frozen=True):
    """`kept` means that the name had this token already, and `taken` that it is someone's."""

    status: Literal["new", "kept", "taken", "refused"]
    reason: str | None = None


class TokenList(Ok):
    tokens: list[TokenInfo]
    #: Whether the account has one.
    password: bool


class AccountPage(Ok):
    accounts: list[AccountInfo]
    next: str | None


class Roll(Ok):
    invitees: list[Issued]
    #: The setting `web_url`.
    pages: str | None


class Changed(Ok):
    account: AccountInfo


class Reissued(Ok):
    name: str
    token: str


class Rerated(Ok):
    #: How many later matches were rated again, and how many players' ratings were touched.
    matches: int
    players: int


class Password(Request[Ok]):
    """Set your password, of 8 characters or more. With none given, do without one."""

    password: Word | None = None


class Tokens(Request[TokenList]):
    """List your tokens, oldest first."""

    #: For the operator: whose.
    name: Word | None = None


class Revoke(Request[Ok]):
    """End one of your tokens, and the connections that use it. It must not be your last way in."""

    #: Its `id`.
    token: Word
    #: For the operator: whose.
    name: Word | None = None


class Accounts(Request[AccountPage], kw_only=True):
    """For the operator: list accounts, by name."""

    #: Only the names that contain this.
    containing: Word | None = None
    guests: bool = False
    limit: Limit = 500
    after: Word | None = None


class Issue(Request[Roll]):
    """For the operator: make accounts, with tokens that the sender has drawn and saved.

    No account that exists is changed, so it is safe to repeat.
    """

    invitees: Annotated[list[Invitee], Meta(max_length=100)]


class Measure(Request[Changed]):
    """A request of the operator's about one account."""

    name: Word
    #: It is logged, and shown to the player who is muted or sent away.
    reason: Word | None = None


class Mute(Measure, kw_only=True):
    """For the operator: stop an account's chat."""

    #: With none, until it is lifted. 0 lifts it.
    seconds: Span | None = None


class Kick(Measure):
    """For the operator: send an account's connections away. It may come back."""


class Ban(Measure, kw_only=True):
    """For the operator: send an account away, end its part in matches, and keep it out."""

    #: With none, until it is lifted. 0 lifts it.
    seconds: Span | None = None


class Rename(Measure, kw_only=True):
    """For the operator: change a name. Its tokens, ratings and history go with it."""

    to: Word


class Remove(Measure):
    """For the operator: close an account for good. Its matches stay, under a made-up name."""


class Promote(Measure, kw_only=True):
    """For the operator: let an account do all that the operator may, from anywhere, or stop it."""

    operator: bool = True


class Reset(Request[Reissued]):
    """For the operator: replace all of an account's tokens, and its password, by one new token."""

    name: Word


class Halt(Request[Committed]):
    """For the operator: abort a match that is not over."""

    match: Word
    reason: Word | None = None


class Void(Request[Rerated]):
    """For the operator: strike out a result, and work out again every rating that rested on it."""

    match: Word
    reason: Word | None = None
