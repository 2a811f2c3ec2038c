"""A match's analysis as plain text: a graph, the marked moves and a summary by player."""

from collections.abc import Sequence
from math import ceil

from plyground.protocol import Analysis, RecordPage, Verdict
from plyground_clients import wording
from plyground_clients.analysis.marks import SIGNS, accuracies, chances, swing
from plyground_clients.terminal.tables import align

_WIDTH = 70
#: Rows to either side of the one for even chances.
_REACH = 4


def overview(analysis: Analysis, record: RecordPage) -> list[str]:
    lines = ["", wording.clean(f"Analysed by {analysis.agent}")]
    if len(points := chances(analysis, record)) > 1:
        lines += ["", f"Winning chances of {wording.name(record.players, 0)}", *graph(points)]
    if marked := [_marked(each, record) for each in analysis.verdicts if each.mark]:
        headings = ["Ply", "Player", "Move", "Mark", "Chances", "Better"]
        lines += ["", align(headings, marked, right={0})]
    players = [
        [
            wording.name(record.players, each.seat),
            *map(str, (each.moves, each.inaccuracies, each.mistakes, each.blunders)),
            f"{each.mean_loss:.1%}",
        ]
        for each in accuracies(analysis, record)
    ]
    headings = ["Player", "Moves", "Inaccuracies", "Mistakes", "Blunders", "Mean loss"]
    return [*lines, "", align(headings, players, right=range(1, 6))]


def graph(points: Sequence[tuple[Verdict, float]]) -> list[str]:
    """Bars up and down from even chances, over a row with the initial of each mark.

    Where moves share a column, it shows the last one's chances and the worst one's mark.
    """
    span, wide = ceil(len(points) / _WIDTH), min(4, max(1, _WIDTH // len(points)))
    columns = [points[start : start + span] for start in range(0, len(points), span)]
    heights = [round((column[-1][1] - 0.5) * 2 * _REACH) for column in columns]
    labels, lines = {_REACH: "100%", 0: "50%", -_REACH: "0%"}, []
    for row in range(_REACH, -_REACH - 1, -1):
        cells = ("-" if not row else "#" if height / row >= 1 else " " for height in heights)
        lines.append(f"{labels.get(row, ''):>4} |{''.join(cell * wide for cell in cells)}")
    worst = (max((each for each, _ in column), key=lambda v: v.loss) for column in columns)
    lines.append("mark  " + "".join((each.mark or " ")[0].upper().ljust(wide) for each in worst))
    step = ceil(10 / wide)
    plies = (f"{column[0][0].ply}".ljust(step * wide) for column in columns[::step])
    return [line.rstrip() for line in (*lines, " ply  " + "".join(plies))]


def _marked(verdict: Verdict, record: RecordPage) -> list[str]:
    assert verdict.mark is not None
    played = record.moves[verdict.ply - 1]
    return [
        f"{verdict.ply}",
        wording.name(record.players, played.seat),
        f"{played.shown}{SIGNS[verdict.mark]}",
        verdict.mark,
        swing(verdict),
        " ".join(verdict.shown[:4]),
    ]
