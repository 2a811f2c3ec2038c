"""The list of a match's moves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from plyground import CHANCE
from plyground.protocol import GameInfo, Played, State
from plyground_clients import wording
from plyground_clients.gui.ui import Box, Scroll, Ui, row_button

_ROW = 26
#: A longer chance move is a whole deal or layout, which the board shows better.
_LONGEST_CHANCE = 8


class Step(NamedTuple):
    """A seat's move, with the chance moves that followed it up to move number `ply`."""

    played: Played
    ply: int
    text: str


class Sign(NamedTuple):
    """What an annotator writes after a move, such as `??`."""

    text: str
    colour: str


def steps(moves: Sequence[Played]) -> list[Step]:
    found: list[Step] = []
    for ply, played in enumerate(moves, 1):
        if played.seat != CHANCE:
            found.append(Step(played, ply, played.shown or "in secret"))
        elif found:
            last = found[-1]
            told = played.move and len(played.move) <= _LONGEST_CHANCE
            joint = " " if "→" in last.text else " → "
            found[-1] = Step(
                last.played, ply, f"{last.text}{joint}{played.move}" if told else last.text
            )
    return found


class MoveList:
    """Two seats that take turns get a column each. Otherwise each move has a row and a name.

    Until there is a move, it shows the rules.
    """

    def __init__(self, game: GameInfo, seats: int, follow: bool) -> None:
        self._paired = seats == 2 and not (game.chance or game.secret or game.race)
        self._rules = "\n\n".join(wording.paragraphs(game.rules))
        self._scroll = Scroll("Moves", follow=follow)
        self._rows: list[list[Step | None]] = []
        self._revealed: int | None = None
        #: By each step's `ply`.
        self.signs: Mapping[int, Sign] = {}

    def show(self, shown: Sequence[Step]) -> None:
        rows: list[list[Step | None]] = []
        for step in shown:
            if not self._paired or step.played.seat == shown[0].played.seat:
                rows.append([step])
            elif len(rows[-1]) == 1:
                rows[-1].append(step)
            else:
                rows.append([None, step])
        self._rows = rows

    def draw(
        self,
        ui: Ui,
        box: Box,
        state: State,
        ply: int,
        go_to: Callable[[int], object] | None = None,
    ) -> None:
        if not self._rows:
            ui.paragraph(box.inset(6, 2), self._rules, "muted", size=13)
        # Several bots' names are too much alike, and the board knows them by their sides.
        players = state.sides if len(state.sides) > 2 else state.players
        if go_to and ply != self._revealed and self._reveal(ply):
            ui.redraw_in(0)
        for number, line in self._scroll.rows(ui, box, range(len(self._rows)), _ROW):
            ui.text(line.cut_left(30, 8), str(number + 1), "muted", size=12, align="right")
            cells = line.columns(2 if self._paired else 1, 2)
            for step, cell in zip(self._rows[number], cells, strict=False):
                if step:
                    self._cell(ui, cell.inset(0, 1), step, players, step.ply == ply, go_to)

    def _reveal(self, ply: int) -> bool:
        """The view has no size before its first frame, so that one is followed by another."""
        is_first = self._revealed is None
        self._revealed = -1 if is_first else ply
        before = (any(step and step.ply < ply for step in row[-1:]) for row in self._rows)
        row = sum(before)
        self._scroll.reveal((row - 1) * _ROW, (row + 2) * _ROW)
        return is_first

    def _cell(
        self,
        ui: Ui,
        cell: Box,
        step: Step,
        players: Sequence[str | None],
        current: bool,
        go_to: Callable[[int], object] | None,
    ) -> None:
        if go_to:
            go = partial(go_to, step.ply)
            row_button(ui, cell, step.text, go, selected=current, key=("ply", step.ply), group=self)
        elif current:
            ui.fill(cell, ui.mix("surface", "accent", 0.16), 6)
        cell = cell.inset(8, 0)
        if sign := self.signs.get(step.ply):
            tag = cell.cut_right(18).move(4, 0).centred(22, 16)
            ui.fill(tag, ui.mix("surface", sign.colour, 0.2), 4)
            ink = ui.mix(sign.colour, "ink", 0.25)
            ui.text(tag, sign.text, ink, size=12, bold=True, align="centre")
        if not self._paired and len(players) > 1:
            name = wording.name(players, step.played.seat)
            widest = max(ui.width(each or "", 12) for each in players) + 2
            ui.text(cell.cut_left(min(widest, 0.55 * cell.w), 8), name, "muted", size=12)
        ui.text(cell, step.text, "ink" if step.played.move else "muted", bold=current)
