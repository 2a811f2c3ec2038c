"""A tournament's standings as rows of text, the same in the terminal, the window and the pages."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from plyground.protocol import Pairing, Placing, Scoreboard, Strength, Tournament, Trial
from plyground.sheets import csv_line

SYSTEMS = {"round-robin": "Round robin", "gauntlet": "Gauntlet", "swiss": "Swiss"}
_COUNTS = {
    "games": "Games",
    "wins": "Won",
    "draws": "Drawn",
    "losses": "Lost",
    "crashes": "Crashes",
    "illegal": "Illegal",
    "timeouts": "Timeouts",
    "absent": "Absent",
    "byes": "Byes",
    "other": "Other",
}
_TIEBREAKS = {
    "direct": "Direct",
    "buchholz": "Buchholz",
    "sonneborn_berger": "SB",
    "points": "Points",
    "seconds": "Seconds",
}
_ENDINGS = {
    "stopped": "Stopped early",
    "sprt": "Decided by the sequential test",
    "too few": "Called off for want of entrants",
}
_LAPSES = {"crash": "crashed", "illegal": "moved illegally", "timeout": "ran out of time"}
#: A page of `pairings` that begins this many games back also reaches those that are next.
_RECENT = 400


class Sheet(NamedTuple):
    """A row for each placing, in order. The first two columns are the rank and the name."""

    headings: list[str]
    rows: list[list[str]]


def table(board: Scoreboard) -> Sheet:
    """The standings, without the columns in which nobody has anything to show."""
    placings = board.placings
    columns: dict[str, Callable[[Placing], str]] = {
        "#": lambda each: str(each.rank),
        "Name": _name,
        board.tournament.scoring.capitalize(): lambda each: number(each.score),
    }
    sheet = Sheet(list(columns), [[cell(each) for cell in columns.values()] for each in placings])

    def add(heading: str, cells: list[str]) -> None:
        sheet.headings.append(heading)
        for row, cell in zip(sheet.rows, cells, strict=True):
            row.append(cell)

    for field, heading in _COUNTS.items():
        counts = [getattr(each, field) for each in placings]
        if any(counts) or field == "games":
            add(heading, list(map(str, counts)))
    for field, heading in _TIEBREAKS.items():
        values = [each.tiebreaks.get(field, 0.0) for each in placings]
        if any(values):
            add(heading, list(map(number, values)))
    if any(strengths := [each.strength for each in placings]):
        add("Elo (95%)", [elo(each) if each else "" for each in strengths])
        add("LOS", [f"{each.los:.1%}" if each else "" for each in strengths])
    return sheet


def cross_table(board: Scoreboard) -> Sheet:
    """What each row's entrant took from each column's. Both are numbered in the same order."""
    rows = []
    for index, placing in enumerate(board.placings):
        cells = ["" if score is None else number(score) for score in _taken(board, placing)]
        cells[index] = "·"
        rows.append([str(index + 1), _name(placing), *cells])
    return Sheet(["#", "Name", *(row[0] for row in rows)], rows)


def csv_lines(board: Scoreboard, left_out: Sequence[tuple[str, str]] = ()) -> Iterator[str]:
    """The standings with every count, and then the cross-table, a column for each opponent.

    Whoever was `left_out` comes last, with the reason, so that a sheet of marks misses nobody.
    """
    placings = board.placings
    ties = [name for name in _TIEBREAKS if placings and name in placings[0].tiebreaks]
    yield csv_line(
        (
            *("rank", "name", "score", *_COUNTS, *ties),
            *("elo", "elo_low", "elo_high", "los", "withdrawn", "left_out"),
            *(f"vs {each.player.name}" for each in placings),
        )
    )
    for each in placings:
        strength = each.strength
        rated = (strength.elo, strength.low, strength.high, strength.los) if strength else ()
        yield csv_line(
            (
                *(each.rank, each.player.name, each.score),
                *(getattr(each, field) for field in _COUNTS),
                *(each.tiebreaks[name] for name in ties),
                *(rated or [None] * 4),
                "yes" if each.withdrawn else "no",
                None,
                *_taken(board, each),
            )
        )
    for name, reason in left_out:
        zeros = [0] * (1 + len(_COUNTS) + len(ties))
        yield csv_line((None, name, *zeros, *[None] * 4, "no", reason, *[None] * len(placings)))


def progress(tournament: Tournament) -> str:
    """`5 entered`, `Round 2 of 4, 9 of 24 games played` or `Won by ann`."""
    if tournament.held:
        return f"On hold: {tournament.held}"
    if tournament.status == "open":
        return f"{len(tournament.entrants)} entered"
    if tournament.status == "live":
        games = f"{tournament.played:,} of {tournament.planned:,} games played"
        return f"Round {max(1, tournament.round):,} of {tournament.rounds:,}, {games}"
    names = ", ".join(tournament.winners[:3]) + " and others" * (len(tournament.winners) > 3)
    won = names and f"{'Won' if len(tournament.winners) == 1 else 'Shared'} by {names}"
    return ". ".join(filter(None, [_ENDINGS.get(tournament.reason or ""), won])) or "Over"


def system(tournament: Tournament) -> str:
    """`Swiss` or `Round robin, in pairs`."""
    return SYSTEMS[tournament.system] + ", in pairs" * tournament.pairs


def first_listed(board: Scoreboard, player: str | None) -> int:
    """The `after` of the one page of `pairings` to show: of everyone's games, or a player's."""
    own = (each.games for each in board.placings if each.player.name == player)
    played = board.tournament.played
    return 0 if next(own, played) <= _RECENT else played - _RECENT


def in_order(board: Scoreboard, page: Sequence[Pairing], player: str | None) -> list[Pairing]:
    """The live games, the decided ones from the latest back, and then any that a player awaits."""
    games = {each.number: each for each in (*board.live, *page) if each.match or each.reason}
    if player:
        games = {each.number: each for each in page} | games
    wanted = [each for each in games.values() if player is None or player in each.players]

    def place(game: Pairing) -> tuple[int, int]:
        return (1, -game.number) if game.reason else (0 if game.match else 2, game.number)

    return sorted(wanted, key=place)


def result(game: Pairing) -> str:
    """A game's round and scores, with the reason if it was not played out."""
    lapses = zip(game.players, game.lapses, strict=True)
    notes = [f"{name} {_LAPSES.get(lapse, 'was absent')}" for name, lapse in lapses if lapse]
    if game.reason in ("bye", "aborted"):
        notes = [game.reason]
    elif game.scores is None:
        notes = ["playing" if game.match else "to come"]
    else:
        notes = [
            "\N{EN DASH}".join(map(number, game.scores)),
            *(notes or ["walkover"] * (not game.match)),
        ]
    return f"Round {game.round:,} · {', '.join(notes)}"


def trial(test: Trial) -> str:
    """`SPRT 0 to 10: LLR 2.95 (-2.94 to 2.94), H1 accepted`."""
    verdict = f"{test.decision} accepted" if test.decision else "undecided"
    bounds = f"{test.lower:.2f} to {test.upper:.2f}"
    return f"SPRT {test.elo0:g} to {test.elo1:g}: LLR {test.llr:.2f} ({bounds}), {verdict}"


def elo(strength: Strength) -> str:
    """`+35 (-12 to +84)`."""

    def signed(value: float | None, upwards: bool) -> str:
        return ("+∞" if upwards else "-∞") if value is None else f"{round(value):+}"

    value = signed(strength.elo, strength.los > 0.5)
    return f"{value} ({signed(strength.low, False)} to {signed(strength.high, True)})"


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"


def _name(placing: Placing) -> str:
    return placing.player.name + " (withdrawn)" * placing.withdrawn


def _taken(board: Scoreboard, placing: Placing) -> list[float | None]:
    scores = {meeting.opponent: meeting.score for meeting in placing.meetings}
    return [scores.get(index) for index in range(len(board.placings))]
