"""WTHOR, the binary archive of the French Othello federation. Passes are not stored."""

from collections.abc import Callable, Iterator
from itertools import product
from struct import Struct
from typing import NamedTuple

from plyground import BadInput, Format, GameRecord, Skipped, Source
from plyground_plugins.formats import dates, records
from plyground_plugins.games.othello.board import SQUARES
from plyground_plugins.games.othello.formats import line

_HEADER = Struct("<4BIHH3Bx")
#: The tournament, Black, White, Black's discs, the same with a perfect ending, and the moves.
_GAME = Struct("<3H2B60s")
#: A move is ten times its row plus its column.
_SQUARES = {10 * (at // 8) + at % 8 + 11: square for at, square in enumerate(SQUARES)}


class _Header(NamedTuple):
    #: The day the file was made.
    made_century: int
    made_year: int
    made_month: int
    made_day: int
    games: int
    names: int
    year: int
    size: int
    solitaires: int
    depth: int


class Wthor(Format):
    name = "wthor"
    endings = (".wtb",)

    def recognises(self, source: Source) -> bool:
        return _header(source) is not None

    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        header = _games_header(source)
        players, events = _names(beside, "jou", 20), _names(beside, "trn", 26)

        def record(at: int) -> GameRecord:
            if at + _GAME.size > len(source.content):
                raise BadInput(f"the file is cut short here; it should hold {header.games:,} games")
            event, black, white, discs, perfect, moves = _GAME.unpack_from(source.content, at)
            played = line.Line()
            for code in moves.rstrip(b"\0"):
                played.play(_SQUARES.get(code) or f"code {code}")
            tags = {"Event": events.get(event) or f"WTHOR tournament {event}"}
            tags |= {"Date": str(header.year), "TheoreticalScore": str(perfect)}
            return played.record(
                [players.get(player) or f"WTHOR player {player}" for player in (black, white)],
                (discs, 64 - discs) if discs <= 64 else None,
                when=dates.read(tags["Date"]),
                tags=tags,
            )

        # One record beyond the content is enough to report that the rest are missing.
        end = min(_HEADER.size + header.games * _GAME.size, len(source.content) + 1)
        return records.each(range(_HEADER.size, end, _GAME.size), record, "a year of WTHOR games")


def _header(source: Source) -> _Header | None:
    if len(source.content) < _HEADER.size:
        return None
    header = _Header(*_HEADER.unpack_from(source.content))
    dated = header.made_century in (19, 20, 21) and header.made_month <= 12
    return header if dated and header.made_day <= 31 and header.size in (0, 8, 10) else None


def _games_header(source: Source) -> _Header:
    header = _header(source)
    if header is None:
        raise BadInput("this is not a WTHOR file: it does not begin with their header")
    if header.solitaires == 1:
        raise BadInput("this WTHOR file holds solitaires, not games")
    if header.names and not header.games:
        raise BadInput(
            "this is WTHOR's list of players or tournaments, and has no games; "
            "import a .wtb file from the same folder, and its names are taken from here"
        )
    if header.size == 10:
        raise line.other_board("10x10")
    return header


def _names(beside: Callable[[str], Source | None], ending: str, width: int) -> dict[int, str]:
    spellings = product(("WTHOR", "wthor", "Wthor", "WThor"), (ending.upper(), ending))
    source = next(filter(None, (beside(f"{stem}.{end}") for stem, end in spellings)), None)
    if source is None or (header := _header(source)) is None:
        return {}
    starts = range(_HEADER.size, len(source.content), width)[: header.names]
    fields = (source.content[at : at + width].partition(b"\0")[0] for at in starts)
    return dict(enumerate(field.decode("cp1252", errors="replace").strip() for field in fields))
