"""One player's results by side and by opening, and their worst blunders."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from plyground import Connection
from plyground.protocol import Analysis, GameInfo, Games, RecordPage, Verdict
from plyground.tokens import fold
from plyground_clients.analysis import marks
from plyground_clients.analysis.analyst import can_analyse
from plyground_clients.analysis.outcomes import HEADINGS, Outcomes
from plyground_clients.lineup import OPEN, Wishes, side_names
from plyground_clients.terminal.tables import align
from plyground_clients.wording import clean, counted

_BLUNDERS = 10
#: Of each game, in the text. The data has them all.
_OPENINGS = 10


class Side(Outcomes):
    game: str
    side: str


class Opening(Side):
    moves: tuple[str, ...]


class Blunder(Struct, frozen=True):
    match: str
    game: str
    ply: int
    move: str | None
    better: str
    line: tuple[str, ...]
    loss: float
    #: What was left of the player's winning chances.
    chance: float
    #: The command that shows it.
    command: str


class Report(Struct):
    player: str
    games: int = 0
    analysed: int = 0
    #: Those that lack an analysis and could have one.
    unanalysed: int = 0
    sides: list[Side] = []
    openings: list[Opening] = []
    blunders: list[Blunder] = []


S = TypeVar("S", bound=Side)


def compile_report(
    server: Connection,
    player: str,
    records: Iterable[RecordPage],
    *,
    opening: int,
    unstored: Mapping[str, Analysis],
    review: Callable[..., str],
) -> Report:
    """`opening` moves make an opening, and `review` makes that command from its arguments."""
    games = {game.name: game for game in server.call(Games()).games}
    report = Report(player)
    sides: dict[object, Side] = {}
    openings: dict[object, Opening] = {}
    for record in records:
        names = [fold(name or "") for name in record.players]
        if record.result is None or fold(player) not in names:
            continue
        seat, game = names.index(fold(player)), games.get(record.game)
        game = game if game and game.version == record.version else None
        side = _side(record, seat, game)
        report.games += 1
        row = sides.setdefault((record.game, side), Side(game=record.game, side=side))
        row.add(record.result, seat)
        if moves := _opening(record, game, opening):
            new = Opening(game=record.game, side=side, moves=moves)
            openings.setdefault((record.game, side, moves), new).add(record.result, seat)
        if analysis := unstored.get(record.match) or marks.stored(server, record):
            report.analysed += 1
            report.blunders += [
                _blunder(record, each, review)
                for each in analysis.verdicts
                if each.mark == "blunder" and record.moves[each.ply - 1].seat == seat
            ]
            report.blunders = sorted(report.blunders, key=lambda each: -each.loss)[:_BLUNDERS]
        else:
            report.unanalysed += can_analyse(record)
    report.sides, report.openings = _ranked(sides.values()), _ranked(openings.values())
    return report


def as_text(report: Report) -> str:
    count = counted(report.games, "match")
    sides = [[each.game, each.side, *each.cells()] for each in report.sides]
    parts = [
        clean(f"{report.player}: {count}, {report.analysed} analysed"),
        "By side\n" + align(["Game", "Side", *HEADINGS], sides, range(2, 7)),
    ]
    if report.openings:
        parts.append(_openings_text(report.openings))
    if report.blunders:
        rows = [
            [b.game, f"{b.move}??", b.better, f"{b.loss:.0%}", b.command] for b in report.blunders
        ]
        headings = ["Game", "Move", "Better", "Lost", "To see it"]
        parts.append("Worst blunders\n" + align(headings, rows, {3}))
    elif report.analysed:
        parts.append("No blunders in the analysed matches.")
    if lacking := report.unanalysed:
        verb = "lacks" if lacking == 1 else "lack"
        parts.append(f"{lacking} of these {verb} analysis. Add --analyse to fill it in.")
    return "\n\n".join(parts)


def _openings_text(openings: Sequence[Opening]) -> str:
    rows = [
        [game, each.side, " ".join(each.moves), *each.cells()]
        for game in dict.fromkeys(each.game for each in openings)
        for each in [each for each in openings if each.game == game][:_OPENINGS]
    ]
    table = align(["Game", "Side", "Opening", *HEADINGS], rows, range(3, 8))
    rest = len(openings) - len(rows)
    return f"By opening\n{table}" + (f"\nand {counted(rest, 'other opening')}" if rest else "")


def _ranked(rows: Iterable[S]) -> list[S]:
    return sorted(rows, key=lambda row: (row.game, -row.games, row.side))


def _side(record: RecordPage, seat: int, game: GameInfo | None) -> str:
    wishes = Wishes(opponents=[OPEN] * (len(record.players) - 1), options=record.options)
    return side_names(wishes, game)[seat] if game else f"Player {seat + 1}"


def _opening(record: RecordPage, game: GameInfo | None, length: int) -> tuple[str, ...]:
    """First moves mean little after a deal or a roll, or from a position that was set up."""
    if game is None or game.chance or game.secret or game.race or record.position is not None:
        return ()
    return tuple(played.move or "" for played in record.moves[:length])


def _blunder(record: RecordPage, verdict: Verdict, review: Callable[..., str]) -> Blunder:
    ply, line = verdict.ply, verdict.line
    move, shown = record.moves[ply - 1].move, review(record.match, "--ply", str(ply))
    return Blunder(
        record.match, record.game, ply, move, line[0], line, verdict.loss, verdict.chance, shown
    )
