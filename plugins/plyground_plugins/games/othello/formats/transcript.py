"""Bare lists of squares, `f5d6c3d3c4`: a game to a line, or games that run over several."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

from plyground import BadInput, Format, GameRecord, Skipped, Source
from plyground_plugins.formats import records
from plyground_plugins.formats.movetext import MOST_TAGS
from plyground_plugins.formats.records import MOST_LINE
from plyground_plugins.games.othello.board import BIT, PASS
from plyground_plugins.games.othello.formats import line
from plyground_plugins.games.othello.formats.pgn import Pgn

_ASIDE = re.compile(r"\([^()]*+\)|\{[^{}]*+\}|\[[^\[\]]*+\]|[#%].*")
_RESULT = re.compile(
    rf"(?<![^\s,;:])(?:(?P<result>{line.RESULT}|{line.WINNER}|{line.MARGIN})"
    r"|(?P<score>[0-9]{1,2}))(?=[\s,;]*+$)"
)
_SIGN = re.compile(r"\+(?=[a-h][1-8]|p[as])|:(?=\s|$)")
_SQUARE = re.compile("[a-h][1-8]")
_WORD = re.compile(r"[^\W\d]{3}")
_MOVES = re.compile(r"(?:[-+ ]?(?:[a-z][0-9]|pass|p[as]|--))++")
_RUN = re.compile(r"(?:[a-h][1-8][-, ]?){3}", re.IGNORECASE)
_SQUARES_TO_FILL = 60


@dataclass
class _Row:
    """A line of moves, or several joined."""

    words: list[str]
    result: str | None = None
    after_gap: bool = False
    too_long: bool = False
    wrapped: bool = False
    #: What else its line says.
    tags: dict[str, str] = field(default_factory=dict)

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
        if any(entry.tags() for entry in islice(Pgn.syntax.entries(head), 5)):  # without quotes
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
        if row := _columns(written) or _row(written):
            row.after_gap = after_gap or after_blank
            yield row
            after_gap = False
        else:
            after_gap = True


def _row(written: str) -> _Row | None:
    written = _ASIDE.sub(" ", written.replace('"', " ")).lower()
    end = _RESULT.search(written)
    moves = _SIGN.sub(" ", written[: end.start()] if end else written)
    words = [move or other for move, other in line.WORDS.findall(moves) if move or other]
    row = _Row(words, end["result"] if end else None)
    if not words:
        return row if row.result else None
    if end and end["score"]:  # discs or a margin, and whose, is anyone's guess
        row.tags["Score"] = end["score"]
    is_garbled = _SQUARE.search(moves) and not _WORD.search(moves)
    return row if words[0] in BIT or _all_moves(row) or is_garbled or _RUN.search(moves) else None


def _columns(written: str) -> _Row | None:
    """A line of a table that has its moves in one column. The others are kept as tags."""
    for delimiter in ("\t", ";", ",") if written[0] not in "#%" else ():
        if delimiter not in written or _ASIDE.match(written):
            continue
        try:
            cells = [cell.strip() for cell in next(csv.reader([written], delimiter=delimiter))]
        except csv.Error:
            return None
        runs = [cell for cell in cells if _MOVES.fullmatch(cell.lower()) and len(cell) > 3]
        tags = {f"Column{n}": cell for n, cell in enumerate(cells, 1) if cell and cell not in runs}
        if len(runs) != 1 or len(cells) > MOST_TAGS or not (row := _row(runs[0])):
            continue
        has_more_moves = any(_SQUARE.match(cell.lower()) for cell in tags.values())
        if has_more_moves or not row.opens or (cells[0] in runs and len(tags) < 2 and _ends(cells)):
            continue
        for name, cell in tags.items():
            if re.fullmatch(f"{line.RESULT}|{line.WINNER}", cell):
                row.result = tags.pop(name)
                break
        row.tags = tags
        return row
    return None


def _ends(cells: Sequence[str]) -> bool:
    return bool(_RESULT.fullmatch(cells[-1]))


def _games(rows: Iterator[_Row]) -> Iterator[_Row]:
    first = list(islice(rows, 100))
    squares = [square for row in first for square in row.squares]
    # Two games of any length share a square, while one game never repeats one.
    misbegun = sum(_misbegun(*two) for two in pairwise(first))
    single = (
        len(squares) == len(set(squares))
        and not misbegun
        and (
            len(squares) >= 16 or (_legal(squares) and not all(_legal(row.words) for row in first))
        )
    )
    beginnings = sum(row.opens for row in first) + misbegun
    one_a_line = not single and 2 * beginnings > len(first)
    game = None
    for row in chain(first, rows):
        if game and _continues(game, row) and (not one_a_line or _belongs(game, row)):
            game.words += row.words
            game.tags |= row.tags
            game.wrapped = True
            game.result = row.result
        else:
            if game:
                yield game
            game = row if row.words or row.too_long else None
    if game:
        yield game


def _misbegun(before: _Row, row: _Row) -> bool:
    """Whether a line that begins with nonsense is another game, as it repeats a square."""
    if not row.words or row.words[0] in BIT:
        return False
    return not set(before.words).isdisjoint(_SQUARE.findall(" ".join(row.words)))


def _belongs(game: _Row, row: _Row) -> bool:
    """Among games of a line each, whether the rules show a line to be the rest of the last."""
    if not row.words:
        return True
    if not set(game.words).isdisjoint(row.squares) or not _legal(game.words + row.words):
        return False
    return game.wrapped or not _legal(row.words)


def _legal(words: Sequence[str]) -> bool:
    try:
        line.Line().play_all(words)
    except BadInput:
        return False
    return True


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
    result = game.result or ""
    scores, reason = line.read_scores(result), line.read_reason(result)
    return played.record(scores=scores, reason=reason, tags=game.tags)
