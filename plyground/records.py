"""Whole games as data, and the contract for the file formats that hold them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple

from msgspec import UNSET, Struct
from msgspec.structs import replace

from plyground.errors import BadInput
from plyground.protocol import Forfeit, Played, Player, RecordPage, Result, TimeControl
from plyground.source import Source


class GameRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One game. Its moves are legal and in the game's own notation, with no pass left out."""

    game: str
    version: int
    options: dict[str, Any] = {}
    position: str | None = None
    players: tuple[Player, ...]
    moves: tuple[Played, ...] = ()
    forfeits: tuple[Forfeit, ...] = ()
    #: As the file gives it, or None if it gives none. The reason is `rules` only if the moves
    #: themselves end the game with these scores, and otherwise usually `recorded`.
    result: Result | None = None
    clock: TimeControl | None = None
    #: What each seat had left at the end, in milliseconds.
    clocks: tuple[int, ...] | None = None
    #: Seconds since 1970. A date that is known only in part counts from the start of that part.
    started: float | None = None
    ended: float | None = None
    #: Whatever else the file says, such as `Event`, or a `Date` as it was written.
    tags: dict[str, str] = {}
    #: These say how it was played on the server that it came from.
    match: str | None = None
    rated: bool = False
    private: bool = False
    key: str | None = None


def game_record(page: RecordPage) -> GameRecord:
    """A match's whole record. An imported one comes back as it went in."""
    origin, result = page.origin, page.result
    if result and result.reason == "unfinished":
        result = None
    elif result and origin:
        result = replace(result, ratings=origin.ratings)
    told = origin or page
    return GameRecord(
        game=page.game,
        version=page.version,
        options=page.options,
        position=page.position,
        players=tuple(player or Player("?") for player in page.seats),
        moves=tuple(replace(m, written=UNSET) if m.written else m for m in page.moves),
        forfeits=tuple(page.forfeits),
        result=result,
        clock=page.clock,
        clocks=page.clocks,
        started=told.started,
        ended=told.ended,
        tags=origin.tags if origin else {},
        match=told.match or page.match,
        rated=told.rated,
        private=page.private,
        key=page.key,
    )


class Skipped(NamedTuple):
    """Stands in for a record that cannot be read, and names the move at fault and why."""

    reason: str


class Format(ABC):
    """A file format of one game, which `Game.formats` supplies. No method does I/O."""

    #: What `--format` calls it.
    name: ClassVar[str]
    #: In lower case with the dot, the usual one first.
    endings: ClassVar[tuple[str, ...]]
    #: A larger file is refused unread.
    most_bytes: ClassVar[int] = 64 * 2**20

    @abstractmethod
    def recognises(self, source: Source) -> bool:
        """Whether the start of the content looks like this format, for this game."""

    @abstractmethod
    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        """Each record in turn. `BadInput` is for a file of which nothing can be read.

        `beside` fetches a file of that name from the same folder, such as a list of players.
        """

    def write(self, record: GameRecord) -> str:
        """One record, ending so that another can follow it."""
        raise BadInput(f"{self.name} can be read, but not written")


def can_write(kind: Format) -> bool:
    return type(kind).write is not Format.write
