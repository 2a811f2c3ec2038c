"""The messages of the wire protocol, each declared once for both ends.

A request names its reply: `Request[Created]` is answered by an `ok` with the fields of `Created`.
"""

from typing import Annotated, Any, Final, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from plyground.options import OptionInfo
from plyground.scene import Scene

VERSION: Final = 1
DEFAULT_PORT: Final = 7474
MAX_THOUGHT: Final = 4096

Word = Annotated[str, Meta(max_length=200)]
MoveText = Annotated[str, Meta(max_length=1000)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Cursor = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Moment = Annotated[float, Meta(ge=-1e12, le=1e12)]
Limit = Annotated[int, Meta(ge=1, le=2**53)]
#: Base and increment, in seconds.
TimeControl = tuple[
    Annotated[float, Meta(ge=0.001, le=30 * 86400)], Annotated[float, Meta(ge=0, le=86400)]
]
Offer = Literal["draw", "takeback", "rematch"]


# Parts of replies and events


class Player(Struct, frozen=True):
    """Who holds a seat, as they were when they sat down."""

    name: str
    bot: bool = False
    guest: bool = False
    agent: str | None = None
    rating: float | None = None
    provisional: bool = True


class RatingChange(Struct, frozen=True):
    before: float
    after: float


class Result(Struct, frozen=True, omit_defaults=True):
    """How a match ended. An `aborted` one has no winner, and its scores are all 0."""

    scores: tuple[float, ...]
    reason: str
    #: Why it was aborted, or `won` or `lost` for a solo game that its rules ended so.
    detail: str | None = None
    #: By seat, if the match was rated.
    ratings: tuple[RatingChange, ...] | None = None

    @property
    def won(self) -> bool | None:
        """Whether a solo game was won, if that is said."""
        return {"won": True, "lost": False}.get(self.detail or "")


class Played(Struct, frozen=True):
    """A move as its receiver may know it. Chance is seat -1; a secret move is nil."""

    seat: int
    move: str | None
    ms: int = 0
    thought: Any = None


class Forfeit(Struct, frozen=True):
    """A seat that left after `ply` moves, while the others played on."""

    seat: int
    ply: int
    reason: str
    #: How long it had been on move.
    ms: int = 0


class Origin(Struct, frozen=True, omit_defaults=True):
    """What an imported match's file said of it, beyond its players, moves and result."""

    tags: dict[str, str] = {}
    started: float | None = None
    ended: float | None = None
    #: Its id, and how it was rated, on the server that it was played on.
    match: str | None = None
    rated: bool = False
    ratings: tuple[RatingChange, ...] | None = None


class Verdict(Struct, frozen=True, omit_defaults=True):
    """An engine's opinion of move number `ply`, from 1. Scores are for the seat that moved."""

    ply: int
    score: float
    best_score: float
    #: The engine's choice, and what it expects to follow.
    line: tuple[MoveText, ...]
    #: The share of a win that the move threw away, from 0 to 1.
    loss: float = 0.0
    mark: Literal["inaccuracy", "mistake", "blunder"] | None = None
    exact: bool = False
    #: The share of a win that the mover had left, from 0 to 1.
    chance: float = 0.5


class Analysis(Struct, frozen=True):
    agent: Annotated[str, Meta(max_length=500)]
    verdicts: tuple[Verdict, ...]


class GameInfo(Struct, frozen=True):
    name: str
    #: Each option's default.
    options: dict[str, Any]
    house: list[str]
    title: str
    rules: str
    version: int
    sides: tuple[str, ...]
    option_info: list[OptionInfo]
    secret: bool
    chance: bool
    race: bool
    tick: float | None
    #: A picture of the game, for connections that asked for scenes.
    scene: Scene | None = None


class Listing(Struct, frozen=True):
    """A match in the lobby. `players` is nil for an empty seat, and `invited` says whose it is."""

    match: str
    game: str
    options: dict[str, Any]
    status: Literal["open", "live", "over"]
    creator: str | None
    players: tuple[str | None, ...]
    seats: tuple[Player | None, ...]
    invited: tuple[str | None, ...]
    clock: TimeControl | None
    rated: bool
    private: bool
    position: str | None


class Sought(Struct, frozen=True):
    """Terms on which people are waiting for opponents. To accept, `seek` the same."""

    game: str
    options: dict[str, Any]
    clock: TimeControl | None
    rated: bool
    #: The first few of those who wait.
    players: tuple[Player, ...]


class Summary(Struct, frozen=True):
    """A finished match in the history. Times are seconds since 1970."""

    match: str
    game: str
    options: dict[str, Any]
    players: tuple[str, ...]
    seats: tuple[Player, ...]
    result: Result
    rated: bool
    private: bool
    clock: TimeControl | None
    started: float
    ended: float
    plies: int
    imported: bool = False


class Score(Struct, frozen=True):
    """How some matches of one game went. `other` were aborted, unfinished or solo."""

    game: str
    wins: int
    draws: int
    losses: int
    other: int


class Admitted(Struct, frozen=True):
    """What became of one imported record: its `match`, new or not, or the `reason` it has none."""

    match: str | None
    added: bool = False
    reason: str | None = None


class Standing(Struct, frozen=True):
    name: str
    rating: float
    deviation: float
    games: int
    provisional: bool
    bot: bool


class HighScore(Struct, frozen=True):
    """A player's best result in a solo game."""

    name: str
    score: float
    ms: int
    match: str
    bot: bool


class LedgerEntry(Struct, frozen=True):
    #: Nil for a private match.
    match: str | None
    ended: float
    before: float
    after: float
    deviation: float


class Person(Struct, frozen=True):
    name: str
    bot: bool
    guest: bool


# Events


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
    scene: Scene | None = None
    text: str | None = None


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


class Presence(Person, frozen=True, tag_field="t", tag="presence"):
    """An opponent, or anyone if you follow the lobby, has come or gone."""

    online: bool


Event = State | Invite | Table | Paired | Seeks | Said | Presence


# Replies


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


class RecordPage(Ok):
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


# Requests

R = TypeVar("R", bound=Ok)


class Request(Struct, Generic[R], kw_only=True, omit_defaults=True, tag_field="t", tag=str.lower):
    """A message that gets exactly one reply. `Connection` fills in `id`."""

    id: int | None = None


class Hello(Request[Welcome]):
    """Sign in, claim a free name, or become a guest."""

    v: int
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


class Ping(Request[Pong]):
    """Allowed before `hello`."""


class Games(Request[GameList]):
    """List the installed games."""


class Create(Request[Created]):
    """Open a table. Each seat is `me`, `open`, `@name` or `house:NAME`."""

    game: Word
    options: dict[str, Any] = {}
    position: Annotated[str, Meta(max_length=4096)] | None = None
    seats: Annotated[list[Word], Meta(max_length=64)] | None = None
    clock: TimeControl | None = None
    rated: bool = False
    private: bool = False
    key: Word | None = None
    #: For the operator only: fixes the dice and deals of an unrated match.
    seed: int | None = None


class Join(Request[Seated]):
    """Take the seat kept for you, or else an open one."""

    match: Word


class Seek(Request[Ok]):
    """Wait for opponents who want the same terms. It lasts as long as the connection."""

    game: Word
    options: dict[str, Any] = {}
    clock: TimeControl | None = None
    rated: bool = False


class Unseek(Request[Ok]):
    """Withdraw this connection's seeks."""


class Lobby(Request[LobbyPage]):
    """List open and live matches, newest first, and waiting seeks, and follow the changes."""

    game: Word | None = None
    limit: Limit = 100
    before: Count | None = None


class Who(Request[People]):
    """List who is online, by name."""

    limit: Limit = 200


class Watch(Request[Ok]):
    """Follow a match."""

    match: Word


class Unwatch(Request[Ok]):
    """Stop following a match or, with none named, the lobby."""

    match: Word | None = None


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


class Resign(Gesture):
    """Give up."""


class Abort(Gesture):
    """Call a match off before every seat has moved, or leave a table that has not started."""


class Draw(Gesture):
    """Offer a draw, or accept one."""


class Takeback(Gesture):
    """Ask to take back your last move, or agree that the asker may."""


class Rematch(Gesture):
    """Offer to play again with the seats moved round, or accept."""


class Decline(Gesture):
    """Refuse an invitation, or refuse or withdraw the standing offers."""

    offer: Offer | None = None


class Chat(Request[Ok]):
    """Say something in a match or, with none named, to everyone."""

    text: Annotated[str, Meta(min_length=1, max_length=500)]
    match: Word | None = None


class Search(Request[R]):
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


class History(Search[HistoryPage]):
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

    data: bytes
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


class Ratings(Request[Ladder]):
    """A game's ladder or, for a solo game, the score table of one set of options."""

    game: Word
    options: dict[str, Any] = {}
    limit: Limit = 1000


class Ledger(Request[LedgerPage]):
    """A player's rating changes in one game, newest first."""

    player: Word
    game: Word
    limit: Limit = 1000
    before: Count | None = None


class Share(Request[Shared]):
    """For the operator: also listen at `host`, for as long as this connection lasts.

    If `port` is taken, a free one is used. With no `host`, stop, and send away those who came in.
    """

    host: Word | None = None
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT


REQUESTS: Final[tuple[type[Request[Any]], ...]] = (
    *(Hello, Ping, Games, Create, Join, Seek, Unseek, Lobby, Who, Watch, Unwatch, Move),
    *(Resign, Abort, Draw, Takeback, Rematch, Decline, Chat),
    *(History, Record, Replay, Ratings, Ledger),
    *(Tally, Prune, Import, Annotate, Annotations, Share),
)
