"""A match's analysis: its marks, how it is stored, and what it adds up to. No plugin is needed."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from plyground import BadInput, Connection, Refused
from plyground.protocol import Analysis, Annotate, Annotations, RecordPage, Verdict
from plyground_clients.terminal.visitor import fetch
from plyground_clients.thoughts import format_score
from plyground_clients.wording import clean

Mark = Literal["inaccuracy", "mistake", "blunder"]

#: The least share of a win that a move must throw away to get each mark, the worst first.
#: The usual search is often a few hundredths out, so a smaller loss would mark sound moves.
_LOSSES: Mapping[Mark, float] = {"blunder": 0.25, "mistake": 0.15, "inaccuracy": 0.07}
SIGNS: Mapping[Mark, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


class Accuracy(Struct, frozen=True):
    """How one seat played."""

    seat: int
    moves: int
    inaccuracies: int
    mistakes: int
    blunders: int
    #: The share of a win that it threw away with each move, on average.
    mean_loss: float


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark, least in _LOSSES.items() if loss >= least), None)


def stored(server: Connection, record: RecordPage) -> Analysis | None:
    """The stored analysis, less any verdict that does not fit: a player may have sent anything."""
    analysis = fetch(server, Annotations(record.match)).analysis if record.result else None
    if analysis is None:
        return None
    fitting = {each.ply: each for each in analysis.verdicts if _fits(each, record)}
    return replace(analysis, verdicts=tuple(fitting[ply] for ply in sorted(fitting)))


def store(server: Connection, record: RecordPage, analysis: Analysis) -> str | None:
    """Store an analysis, or say why it could not be."""
    if record.result is None:
        return "the match is not over"
    try:
        fetch(server, Annotate(record.match, analysis))
    except (Refused, BadInput) as refusal:
        return clean(str(refusal))
    return None


def accuracies(analysis: Analysis, record: RecordPage) -> list[Accuracy]:
    found = []
    for seat in range(len(record.players)):
        own = [each for each in analysis.verdicts if record.moves[each.ply - 1].seat == seat]
        slight, bad, worst = (sum(each.mark == mark for each in own) for mark in SIGNS)
        mean = sum(each.loss for each in own) / max(1, len(own))
        found.append(Accuracy(seat, len(own), slight, bad, worst, round(mean, 4)))
    return found


def chances(analysis: Analysis, record: RecordPage) -> list[tuple[Verdict, float]]:
    """The first seat's winning chances after each move. Of more than two, only after its own."""
    is_duel = len(record.players) == 2
    return [
        (each, each.chance if is_own else 1 - each.chance)
        for each in analysis.verdicts
        if (is_own := record.moves[each.ply - 1].seat == 0) or is_duel
    ]


def swing(verdict: Verdict) -> str:
    """The mover's winning chances: `62% to 31%`, or one figure if the move kept them."""
    before, after = f"{min(1, verdict.chance + verdict.loss):.0%}", f"{verdict.chance:.0%}"
    return after if before == after else f"{before} to {after}"


def explain(verdict: Verdict) -> list[str]:
    """A verdict in a line or two."""
    score = format_score(verdict.score) + (", proved" if verdict.exact else "")
    figures = f"winning chances {swing(verdict)} (score {score})"
    if verdict.mark is None:
        return [f"Analysis: {figures}"]
    return [
        f"{verdict.mark.capitalize()} {SIGNS[verdict.mark]}: {figures}",
        clean(f"Better: {' '.join(verdict.shown)} (score {format_score(verdict.best_score)})"),
    ]


def _fits(verdict: Verdict, record: RecordPage) -> bool:
    is_a_move = 1 <= verdict.ply <= len(record.moves) and record.moves[verdict.ply - 1].seat >= 0
    return is_a_move and bool(verdict.line) and 0 <= verdict.loss <= 1 and 0 <= verdict.chance <= 1
