"""History, ladders and score tables as aligned plain text."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len

from plyground.protocol import Ladder, Listing, Result, Score, Summary
from plyground_clients import wording


def history_table(matches: Sequence[Summary]) -> str:
    rows = [
        [
            match.match,
            wording.utc(match.ended),
            match.game + "*" * match.rated + "+" * match.imported,
            " vs ".join(match.players),
            _result(match.result),
        ]
        for match in matches
    ]
    table = align(["Match", "Ended", "Game", "Players", "Result"], rows)
    notes = ["* rated"] * any(match.rated for match in matches)
    notes += ["+ imported"] * any(match.imported for match in matches)
    return "\n".join([table, *notes])


def on_hold_table(matches: Sequence[Listing]) -> str:
    rows = [
        [match.match, match.game, " vs ".join(name or "an empty seat" for name in match.players)]
        for match in matches
    ]
    table = align(["Match", "Game", "Players"], rows)
    return f"On hold until the server has their rules again; `review ID` says why:\n{table}"


def record_table(scores: Sequence[Score]) -> str:
    """Wins, draws and losses by game."""
    rows = [[s.game, *map(str, (s.wins, s.draws, s.losses, s.other))] for s in scores]
    return align(["Game", "Won", "Drawn", "Lost", "Other"], rows, right={1, 2, 3, 4})


def ladder_table(ladder: Ladder) -> str:
    """The ratings or, for a solo game, the best scores."""
    if ladder.scores:
        rows = [
            [f"{rank}", _name(s.name, s.bot), f"{s.score:g}", wording.clock(s.ms), s.match]
            for rank, s in enumerate(ladder.scores, 1)
        ]
        return align(["#", "Player", "Score", "Time", "Match"], rows, right={0, 2, 3})
    rows = [
        [
            f"{rank}",
            _name(s.name, s.bot),
            wording.rating(s.rating, s.provisional) + ("" if s.provisional else " "),
            f"{s.deviation:.0f}",
            f"{s.games}",
        ]
        for rank, s in enumerate(ladder.ratings, 1)
    ]
    table = align(["#", "Player", "Rating", "Deviation", "Games"], rows, right={0, 2, 3, 4})
    return table + ("\n? provisional" if any(s.provisional for s in ladder.ratings) else "")


def _result(result: Result) -> str:
    """`1:0`, in the order of the players, and the reason unless the rules ended it."""
    if result.reason in wording.UNSCORED:
        return result.reason
    scores = ":".join(f"{score:g}" for score in result.scores)
    return scores if result.reason == "rules" else f"{scores} {wording.ending(result)}"


def _name(name: str, bot: bool) -> str:
    return f"{name} (bot)" if bot else name


def align(headings: list[str], rows: list[list[str]], right: Collection[int] = ()) -> str:
    """Rows are never wrapped or cut, so that an id can always be copied."""
    cells = [[wording.clean(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return gap + cell if column in right else cell + gap

    return "\n".join("  ".join(map(pad, range(len(row)), row)).rstrip() for row in cells)
