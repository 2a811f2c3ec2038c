"""Places for a game to begin: read from a file as people save them, or drawn at random."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

from plyground import BadInput, Game, Playthrough, Turn
from plyground.errors import brief
from plyground_clients.analysis.moves import mover, play_written

_TAG = re.compile(r'\[\s*(\w+)\s*"([^\n]*?)"\s*\]')
#: A tag is matched first, to be kept whatever it holds.
_COMMENT = re.compile(rf"({_TAG.pattern})|(?:^|\s)(?:#|%|//).*")
_RESULT = re.compile(r"(?:^|\s)(?:\*|1-0|0-1|2-0|0-2|1/2-1/2)$")
_MOVE_NUMBER = re.compile(r"(?<!\S)\d+\.+")
_LATER_MOVE = re.compile(r"(?!1\.)\d+\.")
_RUN_TOGETHER = re.compile(r"(?:[a-z]\d\d?){2,}", re.IGNORECASE)
#: So many draws in a row without a new opening mean that there are hardly any left.
_PATIENCE = 1000


class Opening(NamedTuple):
    """A position, or the usual start, and the moves that are played from it."""

    position: str | None = None
    moves: tuple[str, ...] = ()

    def reach(self, game: Game[Any]) -> Playthrough:
        playthrough = Playthrough(game, self.position)
        play_written(playthrough, self.moves)
        return playthrough


def read_openings(game: Game[Any], text: str, start: str | None = None) -> list[Opening]:
    """Each line is a position, or moves from `start`. Records with tags, as in PGN, do too."""
    openings = []
    for number, record in _records(text) if _TAG.search(text) else lines(text):
        with on_line(number):
            opening = read_opening(game, record.partition(";")[0], start)
            if opening.moves:
                _require_turns(game)
            if not opening.reach(game).movers:
                raise BadInput("the game is over by then")
        openings.append(opening)
    if not openings:
        raise BadInput("there are no openings in it")
    return openings


def read_opening(game: Game[Any], text: str, start: str | None = None) -> Opening:
    """A position, a list of moves, or a `FEN` tag followed by moves."""
    if tags := {name.upper(): value for name, value in _TAG.findall(text)}:
        return _follow(game, tags.get("FEN", start), _TAG.sub(" ", text))
    text = text.strip()
    if not game.supplies("read_position"):
        return _follow(game, start, text)
    try:
        game.read_position(text)
    except BadInput as as_position:
        try:
            return _follow(game, start, text)
        except BadInput as as_moves:
            if not str(as_moves).startswith("move 1:"):
                raise
            raise BadInput(
                f"{brief(text)} is neither a position ({as_position}) nor moves ({as_moves})"
            ) from None
    return Opening(text)


def reach_turn(
    game: Game[Any], position: str | None, moves: str, seat: int | None, seed: int | None
) -> Turn:
    """The turn after a position and moves as typed, and after any chance that follows them."""
    playthrough = reach(game, position, moves)
    playthrough.roll(Random(None if seed is None else f"chance {seed}"))
    return playthrough.turn(mover(playthrough, seat), Random(seed))


def reach(game: Game[Any], position: str | None, text: str) -> Playthrough:
    """The state after moves that were typed, or pasted from a record with their numbers."""
    try:  # as they stand first: a game's own moves may look like numbers or results
        return Opening(position, tuple(text.split())).reach(game)
    except BadInput:
        return _follow(game, position, text).reach(game)


def random_openings(
    game: Game[Any], plies: int, count: int, rng: Random, start: str | None = None
) -> list[Opening]:
    """Up to `count` lines of random moves. No two reach the same position, and none ends play."""
    _require_turns(game)
    found: dict[Any, Opening] = {}
    misses = 0
    while len(found) < count and misses < _PATIENCE:
        line = Playthrough(game, start)
        while (movers := line.movers) and len(line.steps) < plies:
            line.play(movers[0], rng.choice(game.moves(line.state, movers[0])))
        key = game.write_position(line.state) if game.supplies("write_position") else line.state
        if movers and key not in found:
            found[key], misses = Opening(start, tuple(step.move for step in line.steps)), 0
        else:
            misses += 1
    if not found:
        raise BadInput(f"random games of {game.title} do not last beyond {plies} plies")
    return list(found.values())


def lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, numbered, without comments or a spreadsheet's additions."""
    bare = re.sub(r"\{[^{}]*\}", lambda comment: " " + "\n" * comment[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        line = _COMMENT.sub(r"\1", line)
        line = " ".join(line.split()).rstrip(",; ")
        if line.startswith('"'):
            line = re.sub(r'"("?)', r"\1", line)
        if line and not line.startswith(";"):
            yield number, line


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"line {number}: {error}") from None


def _records(text: str) -> Iterator[tuple[int, str]]:
    """Where there are tags, a record runs on to its result, or to the next record's tags."""
    first, record = 0, ""
    for number, line in lines(text):
        line = _TAG.sub(lambda tag: tag[0].replace(";", ","), line).partition(";")[0].rstrip()
        known, named = (dict(_TAG.findall(each)).keys() for each in (record, line))
        is_plain_line = record and not known and not _LATER_MOVE.match(line)
        if is_plain_line or (named and (_TAG.sub("", record).strip() or known & named)):
            yield first, record
            record = ""
        first, record = first if record else number, f"{record} {line}"
        if _RESULT.search(_TAG.sub(" ", line)):
            yield first, record
            record = ""
    if record:
        yield first, record


def _follow(game: Game[Any], position: str | None, text: str) -> Opening:
    """Written moves in the game's own spelling, with the passes that were left out."""
    words = _MOVE_NUMBER.sub(" ", _RESULT.sub("", text.strip())).split()
    written = [word for word in (word.strip(",").rstrip("!?") for word in words) if word]
    line = Playthrough(game, position)
    try:
        play_written(line, written)
    except BadInput:
        apart = [move for word in written for move in _take_apart(word)]
        if apart == written:
            raise
        play_written(line := Playthrough(game, position), apart)
    several = game.simultaneous
    moves = (f"{s}:{m}" if several and s >= 0 else m for _, s, m in line.steps)
    return Opening(position, tuple(moves))


def _take_apart(word: str) -> list[str]:
    """Moves that have no spaces between them: `f5d6c3` or `11-15,23-19`."""
    return re.findall(r"\D\d+", word) if _RUN_TOGETHER.fullmatch(word) else word.split(",")


def _require_turns(game: Game[Any]) -> None:
    if game.chance or game.simultaneous:
        why = "chance" if game.chance else "simultaneous moves"
        raise BadInput(f"{game.title} has {why}, so its first moves cannot be set beforehand")
