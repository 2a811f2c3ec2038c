"""The mind panel: why a bot chose its move."""

import math
from typing import NamedTuple

from plyground import Candidate, Thought
from plyground_clients.gui.board.marks import Idea
from plyground_clients.gui.ui import Box, Scroll, Ui, toggle
from plyground_clients.thoughts import effort, format_score

_MOST_DRAWN, _MOST_LISTED = 5, 40
_ROW = 24


class Thinking(NamedTuple):
    who: str
    move: str | None
    thought: Thought


def merit(candidate: Candidate) -> str:
    """The one figure that says most about a candidate."""
    if candidate.probability is not None:
        return f"{candidate.probability:.0%}"
    if candidate.score is not None:
        return format_score(candidate.score)
    return "" if candidate.visits is None else f"{candidate.visits:,}"


class Mind:
    def __init__(self, on_board: bool) -> None:
        #: Whether the candidates are drawn on the board.
        self.on_board = on_board
        self._scroll, self._height = Scroll("Mind"), 0.0

    def ideas(self, thinking: Thinking | None) -> list[Idea]:
        if not (thinking and self.on_board):
            return []
        weighed = thinking.thought.candidates[:_MOST_DRAWN]
        return [Idea(each.move, merit(each), each.move == thinking.move) for each in weighed]

    def draw(self, ui: Ui, box: Box, thinking: Thinking, has_spots: bool) -> None:
        who, move, thought = thinking
        if has_spots and thought.candidates:
            line = box.cut_bottom(26, 4)
            toggle(ui, line.cut_right(42), "Show on the board", self.on_board, self._set_on_board)
            ui.text(line, "Show on the board", "muted", size=13)
        with self._scroll.view(ui, box, self._height) as content:
            rest = Box(content.x, content.y, content.w, 10_000)
            self._words(ui, rest, who, move, thought)
            for candidate in thought.candidates[:_MOST_LISTED]:
                _candidate(ui, rest, candidate, candidate.move == move)
        if (height := round(rest.y - content.y)) != self._height:
            self._height = height
            ui.redraw_in(0)

    def _set_on_board(self, value: bool) -> None:
        self.on_board = value

    def _words(self, ui: Ui, rest: Box, who: str, move: str | None, thought: Thought) -> None:
        line = rest.cut_top(22, 2)
        ui.text(
            line.cut_right(min(line.w / 2, ui.width(move or "", 13, True)), 8),
            move or "",
            size=13,
            bold=True,
        )
        ui.text(line, who, "muted", size=13)
        if thought.score is not None:
            line = rest.cut_top(34)
            line.cut_left(ui.text(line, format_score(thought.score), size=24, bold=True), 8)
            ui.text(line, "proved" if thought.exact else "", "good", size=12)
        elif thought.rule:
            rest.cut_top(ui.paragraph(rest, thought.rule, size=18), 2)
        lines = (
            (effort(thought), "muted"),
            (f"Rule: {thought.rule}" if thought.rule and thought.score is not None else "", "ink"),
            (f"Best line: {' '.join(thought.pv)}" if len(thought.pv) > 1 else "", "ink"),
            (thought.note or "", "muted"),
        )
        for text, colour in lines:
            if text:
                rest.cut_top(ui.paragraph(rest, text, colour, size=12), 4)
        rest.cut_top(4)


def _candidate(ui: Ui, rest: Box, candidate: Candidate, chosen: bool) -> None:
    row, share = rest.cut_top(_ROW).inset(0, 1), candidate.probability
    ui.fill(row, ui.mix("surface", "ink", 0.04), 4)
    if share is not None and math.isfinite(share) and share > 0:
        ui.fill(row.copy().cut_left(row.w * min(share, 1)), ui.mix("surface", "accent", 0.25), 4)
    row, figure = row.inset(8, 0), merit(candidate)
    ui.text(
        row.cut_right(ui.width(figure, 13, True), 8), figure, size=13, bold=chosen, align="right"
    )
    row.cut_left(ui.text(row, candidate.move, size=13, bold=chosen), 8)
    visits = f"{candidate.visits:,} visits" if candidate.visits is not None else ""
    ui.text(row, candidate.note or visits, "muted", size=11)
