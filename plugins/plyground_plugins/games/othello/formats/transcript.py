"""Bare lists of squares, `f5d6c3d3c4`: a game to a line, or games that run over several."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from plyground import BadInput, Format, GameRecord, Skipped, Source
from plyground_plugins.formats import records
from plyground_plugins.formats.records import MOST_LINE
from plyground_plugins.games.othello.board import BIT, PASS
from plyground_plugins.games.othello.formats import line

_ASIDE = re.compile(r"\([^()]*+\)|\{[^{}]*+\}|\[[^\[\]]*+\]|[#%].*")
_RESULT = re.compile(rf"(?<![^\s,;])(?:{line.RESULT})(?=[\s,;]*+$)")
_RUN = re.compile(r"(?:[a-h][1-8][-, ]?){3}", re.IGNORECASE)
_SQUARES_TO_FILL = 60


@dataclass
class _Row:
    """A line of moves, or several joined."""

    words: list[str]
    result: str | None = None
    after_gap: bool = False
    too_long: bool = False

    @property
    def opens(self) -> bool:
        return bool(self.words) and self.words[0] in line.OPENINGS

    @property
    def squares(self) -> list[str]:
        return [word for word in self.words if word in BIT]


class Transcript(Format):
    name = "transcript"
    endings = (".txt",)

    def recognises(self, source: Source) -> bool:
        head = records.head(source)
        if re.search(r'\[\w++ *+"|\(;', head):  # the same squares, in a richer format
            return False
        return any(row.opens and _all_moves(row) for row in islice(_rows(head), 5))

    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        return records.each(_games(_rows(source.text)), _record, "moves like f5d6c3")

    def write(self, record: GameRecord) -> str:
        moves = records.moves_to_write(record, line.GAME, line.NAME, self.name)
        if record.position:
            raise BadInput("a transcript cannot hold a set-up position; use pgn or ggf")
        if not moves:
            raise BadInput("a transcript cannot hold a game without moves; use pgn or ggf")
        # Only the move after a pass implies it.
        return "".join(moves).replace(PASS, "") + ("pa\n" if moves[-1] == PASS else "\n")


def _all_moves(row: _Row) -> bool:
    return all(word in BIT or word in line.PASSES for word in row.words[:10])


def _rows(text: str) -> Iterator[_Row]:
    """The lines that have moves or a result. Titles and remarks are passed over."""
    after_gap = False
    for written, after_blank in records.lines(text):
        if len(written) > MOST_LINE:
            yield _Row([], too_long=True)
            continue
        written = _ASIDE.sub(" ", written.replace('"', " ")).lower()
        result = _RESULT.search(written)
        found = line.WORDS.findall(written[: result.start()] if result else written)
        words = [move or other for move, other in found if move or other]
        row = _Row(words, result[0] if result else None, after_gap or after_blank)
        begins_well = words[0] in BIT or _all_moves(row) if words else result
        if begins_well or _RUN.search(written):
            yield row
            after_gap = False
        else:
            after_gap = True


def _games(rows: Iterator[_Row]) -> Iterator[_Row]:
    first = list(islice(rows, 100))
    squares = [square for row in first for square in row.squares]
    # Two games of any length share a square, while one game never repeats one.
    single = len(squares) == len(set(squares)) >= 16
    one_a_line = not single and 2 * sum(row.opens for row in first) > len(first)
    game = None
    for row in chain(first, rows):
        if game and not (one_a_line and row.words) and _continues(game, row):
            game.words += row.words
            game.result = row.result
        else:
            if game:
                yield game
            game = row if row.words or row.too_long else None
    if game:
        yield game


def _continues(game: _Row, row: _Row) -> bool:
    if game.result or game.too_long or row.too_long:
        return False
    if row.opens and (row.after_gap or row.words[0] in game.words):
        return False
    if len(game.words) > 2 * _SQUARES_TO_FILL:
        return False
    return len(game.squares) < _SQUARES_TO_FILL or not row.squares


def _record(game: _Row) -> GameRecord:
    if game.too_long:
        raise BadInput(f"its line is over {MOST_LINE:,} characters long")
    played = line.Line()
    played.play_all(game.words)
    return played.record(scores=line.read_scores(game.result or ""))
