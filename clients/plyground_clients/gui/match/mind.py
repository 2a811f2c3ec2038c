"""The mind panel: why a bot chose its move."""

import json
import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from plyground import WIN, Candidate, PlygroundError, Thought, load_game
from plyground.protocol import Played, State
from plyground_clients.gui.board.marks import Idea
from plyground_clients.gui.ui import Box, Scroll, Ui, toggle
from plyground_clients.thoughts import effort, format_score

_MOST_DRAWN, _MOST_LISTED = 5, 40
_ROW = 24
#: Moves for which a thought stays on show, if no other follows it.
_STANDS = 12

Chance = Callable[[float], float]


class Thinking(NamedTuple):
    who: str
    move: str | None
    #: The move as people write it.
    shown: str
    thought: Thought
    #: Turns its scores into winning chances, if they are to be shown so.
    chance: Chance | None = None

    def figure(self, score: float) -> str:
        if self.chance and abs(score) <= WIN / 2:
            return f"{min(max(self.chance(score), 0), 1):.1%}"
        return format_score(score)


def thinking_of(state: State, who: str, played: Played, thought: Thought) -> Thinking:
    """Agents that count visits score by playouts, and not on the game's own scale."""
    is_sampled = any(each.visits is not None for each in thought.candidates)
    chance = None if is_sampled else _chance(state.game, json.dumps(state.options))
    return Thinking(who, played.move, played.shown or "", thought, chance)


@lru_cache(maxsize=16)
def _chance(name: str, options: str) -> Chance | None:
    """A game's `winning_chance`, if one point of its score is too fine to mean anything."""
    try:
        chance = load_game(name, json.loads(options)).winning_chance
    except PlygroundError:  # only the server has it
        return None
    return chance if chance(1) - chance(0) < 0.001 else None


def merit(candidate: Candidate, thinking: Thinking) -> str:
    """The one figure that says most about a candidate."""
    if candidate.probability is not None:
        return f"{candidate.probability:.0%}"
    if candidate.score is not None:
        return thinking.figure(candidate.score)
    return "" if candidate.visits is None else f"{candidate.visits:,}"


def standing_thought(moves: Sequence[Played]) -> Played | None:
    """The newest of the last few moves that came with a thought."""
    return next((each for each in reversed(moves[-_STANDS:]) if each.thought is not None), None)


class Mind:
    def __init__(self, on_board: bool) -> None:
        #: Whether the candidates are drawn on the board.
        self.on_board = on_board
        self._scroll, self._height = Scroll("Mind"), 0.0

    def ideas(self, thinking: Thinking | None) -> list[Idea]:
        if thinking and thinking.thought.path:
            return [Idea("", path=thinking.thought.path)]
        if not (thinking and self.on_board):
            return []
        weighed = thinking.thought.candidates[:_MOST_DRAWN]
        return [
            Idea(each.move, merit(each, thinking), each.move == thinking.move) for each in weighed
        ]

    def draw(
        self, ui: Ui, box: Box, thinking: Thinking | None, has_spots: bool, instead: str
    ) -> None:
        """With no `thinking`, it says `instead`."""
        if thinking is None:
            ui.paragraph(box.inset(6, 2), instead, "muted", size=13)
            return
        box, thought = box.inset(6, 0), thinking.thought
        if has_spots and thought.candidates:
            line = box.cut_bottom(26, 4)
            toggle(ui, line.cut_right(42), "Show on the board", self.on_board, self._set_on_board)
            ui.text(line, "Show on the board", "muted", size=13)
        with self._scroll.view(ui, box, self._height) as content:
            rest = Box(content.x, content.y, content.w, 10_000)
            self._words(ui, rest, thinking)
            for candidate in thought.candidates[:_MOST_LISTED]:
                _candidate(ui, rest, candidate, thinking)
        if (height := round(rest.y - content.y)) != self._height:
            self._height = height
            ui.redraw_in(0)

    def _set_on_board(self, value: bool) -> None:
        self.on_board = value

    def _words(self, ui: Ui, rest: Box, thinking: Thinking) -> None:
        who, _, move, thought, chance = thinking
        line = rest.cut_top(22, 2)
        ui.text(
            line.cut_right(min(line.w / 2, ui.width(move, 13, True)), 8), move, size=13, bold=True
        )
        ui.text(line, who, "muted", size=13)
        if thought.score is not None:
            line = rest.cut_top(34)
            line.cut_left(ui.text(line, thinking.figure(thought.score), size=24, bold=True), 8)
            if chance and abs(thought.score) <= WIN / 2:
                line.cut_left(ui.text(line, "to win", "muted", size=12), 8)
            ui.text(line, "proved" if thought.exact else "", "good", size=12)
        elif thought.rule:
            rest.cut_top(ui.paragraph(rest, thought.rule, size=18), 2)
        lines = (
            (effort(thought), "muted"),
            (f"Rule: {thought.rule}" if thought.rule and thought.score is not None else "", "ink"),
            (f"Best line: {' '.join(thought.shown)}" if len(thought.pv) > 1 else "", "ink"),
            (thought.note or "", "muted"),
        )
        for text, colour in lines:
            if text:
                rest.cut_top(ui.paragraph(rest, text, colour, size=12), 4)
        rest.cut_top(4)


def _candidate(ui: Ui, rest: Box, candidate: Candidate, thinking: Thinking) -> None:
    chosen = candidate.move == thinking.move
    row, share = rest.cut_top(_ROW).inset(0, 1), candidate.probability
    ui.fill(row, ui.mix("surface", "ink", 0.04), 4)
    if share is not None and math.isfinite(share) and share > 0:
        ui.fill(row.copy().cut_left(row.w * min(share, 1)), ui.mix("surface", "accent", 0.25), 4)
    row, figure = row.inset(8, 0), merit(candidate, thinking)
    ui.text(
        row.cut_right(ui.width(figure, 13, True), 8), figure, size=13, bold=chosen, align="right"
    )
    row.cut_left(ui.text(row, candidate.shown, size=13, bold=chosen), 8)
    visits = f"{candidate.visits:,} visits" if candidate.visits is not None else ""
    ui.text(row, candidate.note or visits, "muted", size=11)
