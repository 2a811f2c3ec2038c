"""The values and structures that requests, replies and events are made of."""

from typing import Annotated, Any, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from plyground.options import OptionInfo
from plyground.scene import Scene

VERSION: Final = 1
DEFAULT_PORT: Final = 7474
MAX_THOUGHT: Final = 4096
MAX_FRAME: Final = 1 << 20

Word = Annotated[str, Meta(max_length=200)]
MoveText = Annotated[str, Meta(max_length=1000)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Cursor = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Seed = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Blob = Annotated[bytes, Meta(max_length=MAX_FRAME)]
Moment = Annotated[float, Meta(ge=-1e12, le=1e12)]
Limit = Annotated[int, Meta(ge=1, le=2**53)]
#: Base and increment, in seconds.
TimeControl = tuple[
    Annotated[float, Meta(ge=0.001, le=30 * 86400)], Annotated[float, Meta(ge=0, le=86400)]
]
Offer = Literal["draw", "takeback", "rematch"]


class _Particulars(Struct, frozen=True, kw_only=True):
    bot: bool = False
    guest: bool = False
    agent: str | None = None
    rating: float | None = None
    provisional: bool = True


class Player(_Particulars, frozen=True):
    """Who holds a seat, as they were when they sat down."""

    name: str


class RatingChange(Struct, frozen=True):
    before: float
    after: float


class Result(Struct, frozen=True, omit_defaults=True):
    """How a match ended. An `aborted` or `void` one has no winner, and its scores are all 0."""

    scores: tuple[float, ...]
    reason: str
    #: Why it is aborted or void, the `fault` of a bot that resigned, or a solo `won` or `lost`.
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
    #: The move as people write it, such as `Nf3`. It is left out if that is `move` itself.
    written: str | UnsetType = UNSET

    @property
    def shown(self) -> str | None:
        return self.written or self.move


class Forfeit(Struct, frozen=True):
    """A seat that left after `ply` moves, while the others played on."""

    seat: int
    ply: int
    reason: str
    #: How long it had been on move.
    ms: int = 0


class Origin(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What an imported match's file said of it, beyond its players, moves and result."""

    tags: dict[str, str] = {}
    started: float | None = None
    ended: float | None = None
    #: Its id, and how it was rated, on the server that it was played on.
    match: str | None = None
    rated: bool = False
    ratings: tuple[RatingChange, ...] | None = None


class Verdict(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """An engine's opinion of move number `ply`, from 1. Scores are for the seat that moved."""

    ply: Count
    score: float
    best_score: float
    #: The engine's choice, and what it expects to follow.
    line: Annotated[tuple[MoveText, ...], Meta(max_length=1000)]
    #: The share of a win that the move threw away, from 0 to 1.
    loss: float = 0.0
    mark: Literal["inaccuracy", "mistake", "blunder"] | None = None
    exact: bool = False
    #: The share of a win that the mover had left, from 0 to 1.
    chance: float = 0.5
    #: `line` as people write it, if the game has such a form.
    written: Annotated[tuple[MoveText, ...], Meta(max_length=1000)] = ()

    @property
    def shown(self) -> tuple[str, ...]:
        return self.written or self.line


class Analysis(Struct, frozen=True):
    agent: Annotated[str, Meta(max_length=500)]
    verdicts: Annotated[tuple[Verdict, ...], Meta(max_length=20_000)]


class GameInfo(Struct, frozen=True, kw_only=True):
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
    #: A picture of the game, if `covers` were asked for.
    scene: Scene | None = None


class Listing(Struct, frozen=True, kw_only=True):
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
    #: The table's creator has stepped away. It can be joined by its id, but is not to be listed.
    away: bool = False


class Sought(Struct, frozen=True):
    """Terms on which people are waiting for opponents. To accept, `seek` the same."""

    game: str
    options: dict[str, Any]
    clock: TimeControl | None
    rated: bool
    #: The first few of those who wait.
    players: tuple[Player, ...]


class Summary(Struct, frozen=True, kw_only=True):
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
    """How some matches of one game went. `other` were aborted, void, unfinished or solo."""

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
