"""The messages that clients send."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from plyground.protocol.parts import (
    DEFAULT_PORT,
    Analysis,
    Blob,
    Count,
    Cursor,
    Limit,
    Moment,
    MoveText,
    Offer,
    Seed,
    TimeControl,
    Word,
)
from plyground.protocol.replies import (
    Committed,
    Created,
    GameList,
    HistoryPage,
    Imported,
    Ladder,
    LedgerPage,
    LobbyPage,
    Notes,
    Ok,
    People,
    Pong,
    Pruned,
    RecordPage,
    Scores,
    Seated,
    Shared,
    Snapshot,
    Welcome,
)

R = TypeVar("R", bound=Ok)


class Request(Struct, Generic[R], kw_only=True, omit_defaults=True, tag_field="t", tag=str.lower):
    """A message that gets exactly one reply. `Connection` fills in `id`."""

    id: int | None = None


class _OfGame(Request[R]):
    game: Word


class Hello(Request[Welcome], kw_only=True):
    """Sign in, claim a free name, or become a guest."""

    v: Cursor
    name: Word | None = None
    token: Word | None = None
    bot: bool = False
    scenes: bool = False
    #: Ask for each state's `text`.
    text: bool = False
    #: The agent's name and options, stored with each match that this connection sits down to.
    agent: Annotated[str, Meta(max_length=500)] | None = None
    #: The operator's token, from the file beside the database.
    operator: Word | None = None
    #: Leave a guest out of `who` and the lobby's `presence`, as befits a screen that only watches.
    unlisted: bool = False
    #: This device hangs up when it sleeps, so its absence counts only while it is to move.
    sleeps: bool = False
    #: Tried if `token` does not open the name. The reply then has a new token for this machine.
    password: Word | None = None
    #: What to call that token in the account's list.
    device: Word | None = None


class Ping(Request[Pong]):
    """Allowed before `hello`."""


class Games(Request[GameList], kw_only=True):
    """List the installed games."""

    #: Ask for each game's `scene`.
    covers: bool = False


class Create(_OfGame[Created], kw_only=True):
    """Open a table. Each seat is `me`, `open`, `@name` or `house:NAME`."""

    options: dict[str, Any] = {}
    position: Annotated[str, Meta(max_length=4096)] | None = None
    seats: Annotated[list[Word], Meta(max_length=64)] | None = None
    clock: TimeControl | None = None
    rated: bool = False
    private: bool = False
    key: Word | None = None
    #: For the operator only: fixes the dice and deals of an unrated match.
    seed: Seed | None = None


class Join(Request[Seated]):
    """Take the seat kept for you, or else an open one."""

    match: Word


class Seek(_OfGame[Ok], kw_only=True):
    """Wait for opponents who want the same terms. It lasts as long as the connection."""

    options: dict[str, Any] = {}
    clock: TimeControl | None = None
    rated: bool = False


class Unseek(Request[Ok]):
    """Withdraw this connection's seeks."""


class Lobby(Request[LobbyPage], kw_only=True):
    """List open and live matches, newest first, and waiting seeks, and follow the changes."""

    game: Word | None = None
    limit: Limit = 100
    before: Count | None = None


class Who(Request[People], kw_only=True):
    """List who is online, by name."""

    limit: Limit = 200


class Watch(Request[Ok]):
    """Follow a match."""

    match: Word


class Unwatch(Request[Ok], kw_only=True):
    """Stop following a match or a tournament or, with neither named, the lobby."""

    match: Word | None = None
    tournament: Word | None = None


class Move(Request[Committed]):
    """Play a move, citing the `seq` of the state that it answers."""

    match: Word
    seq: Count
    move: MoveText
    thought: Any = None
    then: Annotated[tuple[MoveText, ...], Meta(max_length=1000)] = ()


class Gesture(Request[Committed]):
    """With `seq`, the request is `stale` if a move has been made or taken back since."""

    match: Word
    seq: Count | None = None


class Resign(Gesture, kw_only=True):
    """Give up."""

    #: From a bot's runner: how the bot failed. It becomes the result's `detail`.
    fault: Literal["crash", "illegal", "timeout"] | None = None


class Abort(Gesture):
    """Call a match off before every seat has moved, or leave a table that has not started."""


class Draw(Gesture):
    """Offer a draw, or accept one."""


class Takeback(Gesture):
    """Ask to take back your last move, or agree that the asker may."""


class Rematch(Gesture):
    """Offer to play again with the seats moved round, or accept."""


class Decline(Gesture, kw_only=True):
    """Refuse an invitation, or refuse or withdraw the standing offers."""

    offer: Offer | None = None


class Chat(Request[Ok]):
    """Say something in a match or, with none named, to everyone."""

    text: Annotated[str, Meta(min_length=1, max_length=500)]
    match: Word | None = None


class Search(Request[R], kw_only=True):
    """A request about the finished matches that meet all of some filters."""

    player: Word | None = None
    opponent: Word | None = None
    game: Word | None = None
    #: For `player`; with none named, for the first seat.
    result: Literal["win", "draw", "loss"] | None = None
    #: The result's reason.
    ending: Word | None = None
    #: It ended at or after this time, in seconds since 1970.
    since: Moment | None = None
    #: It ended before this time.
    until: Moment | None = None
    rated: bool | None = None
    imported: bool | None = None


class History(Search[HistoryPage], kw_only=True):
    """List finished matches, newest first."""

    limit: Limit = 50
    before: Cursor | None = None


class Tally(Search[Scores]):
    """Count wins, draws and losses by game: a player's record or, with `opponent`, head to head."""


class Prune(Search[Pruned]):
    """For the operator: delete some unrated matches that fit. Repeat it until none is left."""


class Import(Request[Imported]):
    """For the operator: store games from elsewhere, unrated, unless they are here already.

    `data` is a JSON list of pairs: a record as in the JSON Lines format, and how many identical
    records came before it in its file. With `more`, it goes on in the next `import`.
    """

    data: Blob
    more: bool = False


class Annotate(Request[Ok]):
    """Store the analysis of a finished match, for its players or the operator."""

    match: Word
    analysis: Analysis


class Annotations(Request[Notes]):
    """Fetch a match's stored analysis, if it has one."""

    match: Word


class Record(Request[RecordPage]):
    """A match's moves, from move number `after` on."""

    match: Word
    after: Count = 0


class Replay(Request[Snapshot]):
    """A match as it stood after `ply` moves. A finished one can be seen from any `seat`."""

    match: Word
    ply: Count
    seat: Count | None = None


class Ratings(_OfGame[Ladder], kw_only=True):
    """A game's ladder or, for a solo game, the score table of one set of options."""

    options: dict[str, Any] = {}
    limit: Limit = 1000


class Ledger(Request[LedgerPage]):
    """A player's rating changes in one game, newest first."""

    player: Word
    game: Word
    limit: Limit = 1000
    before: Count | None = None


class Share(Request[Shared], kw_only=True):
    """For the operator: also listen at `host`, for as long as this connection lasts.

    If `port` is taken, a free one is used. With no `host`, stop, and send away those who came in.
    """

    host: Word | None = None
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    #: Serve the browser pages too, on this port or else on a free one.
    web_port: Annotated[int, Meta(ge=0, le=65535)] | None = None
