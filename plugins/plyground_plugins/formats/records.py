"""What every reader and writer of game records does alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from plyground import BadInput, Game, GameRecord, Player, Result, Skipped, Source
from plyground._bundled import short

T = TypeVar("T")

MOST_MOVES = 10_000
MOST_LINE = 10_000
_LINE = re.compile(r"[^\s\ufeff].*")


def each(
    items: Iterable[T], read: Callable[[T], GameRecord], expected: str
) -> Iterator[GameRecord | Skipped]:
    """A record for each item. One that `read` refuses is skipped, and the rest go on."""
    empty = True
    for item in items:
        empty = False
        try:
            record: GameRecord | Skipped = read(item)
        except BadInput as error:
            record = Skipped(str(error))
        yield record
    if empty:
        raise BadInput(f"there are no games in it; expected {expected}")


def lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line that is not blank, and whether a blank one comes before it."""
    end = 0
    for line in _LINE.finditer(text):
        yield line[0], text.count("\n", end, line.start()) > 1
        end = line.end()


def head(source: Source) -> str:
    """Enough of a file to tell its format by, or nothing if it is not text."""
    try:
        return Source(source.content[: 2**16]).text
    except BadInput:
        return ""


def quoted(text: str) -> str:
    """A piece of a file, short and harmless enough for a message."""
    return repr(short(text, 40))


def bad_move(number: int, side: str, written: str, why: str) -> BadInput:
    return BadInput(f"{side}'s move {number}, {quoted(written)}, {why}")


def players(*names: str | None) -> tuple[Player, ...]:
    return tuple(Player(name if name and name.strip() else "?") for name in names)


def result(
    given: Sequence[float] | None, final: Sequence[float] | None, reason: str | None = None
) -> Result | None:
    """The scores that a file gives, or failing those the `final` ones of moves that end a game."""
    if final is not None and (given is None or tuple(given) == tuple(final)):
        return Result(tuple(map(float, final)), "rules")
    return None if given is None else Result(tuple(map(float, given)), reason or "recorded")


def decided(record: GameRecord) -> tuple[float, ...] | None:
    """The scores to write down. An aborted or void match has none."""
    result = record.result
    return result.scores if result and result.reason not in ("aborted", "void") else None


def moves_to_write(record: GameRecord, game: Game[Any], name: str, form: str) -> list[str]:
    """The moves of a record, if it is one that a format of this game can hold."""
    if record.game != name:
        raise BadInput(f"{form} holds {name}, not {record.game}; use jsonl")
    if {len(record.players), len(decided(record) or record.players)} != {game.seats}:
        raise BadInput(f"{form} needs a name and a score for each of {game.seats} players")
    if len(record.moves) > MOST_MOVES:
        raise BadInput(f"{form} holds up to {MOST_MOVES:,} moves a game; use jsonl")
    moves = [played.move for played in record.moves if played.move is not None]
    if len(moves) < len(record.moves):
        raise BadInput(f"{form} cannot hold a hidden move; use jsonl")
    return moves
