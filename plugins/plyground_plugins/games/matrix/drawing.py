"""A matrix game as text and as a scene: the payoffs, the latest rounds and the totals."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from plyground import Action, Card, Rect, Scene, Shape, Text

if TYPE_CHECKING:
    from plyground_plugins.games.matrix.game import MatrixGame

_WIDTH = 12.0
#: The rounds that fit on a sheet, the present one included.
_SHOWN = 8
_HIDDEN, _UNDECIDED = "(hidden)", "..."
_INKS = ("green", "red", "purple")


class Entry(NamedTuple):
    """One seat's part in a round. The present round has no payoff yet."""

    move: str
    payoff: str = ""


class Sheet:
    """One viewer's score sheet. The rows of the payoff table are the viewer's own moves."""

    def __init__(self, game: "MatrixGame", view: Any) -> None:
        self.game, self.view = game, view
        self.own: int = view["seat"] or 0
        self.names = [
            side + " (you)" * (seat == view["seat"]) for seat, side in enumerate(game.sides)
        ]
        self.totals = [_number(score) for score in view["scores"]]
        self.finished = len(view["history"])

    def text(self) -> str:
        choices = self.game.choices
        payoffs = [[own, *(self._cell(own, rival) for rival in choices)] for own in choices]
        rounds = [
            [str(number), *(" ".join(entry) for entry in entries)]
            for number, entries in self._rounds()
        ]
        lines = [self._legend(), *_columns([["", *choices], *payoffs]), ""]
        lines += _columns([["Round", *self.names], *rounds, ["Total", *self.totals]])
        return "\n".join([*lines, "", self._caption()])

    def scene(self, legal: Sequence[str]) -> Scene:
        top = 1.5 + 0.7 * len(self.game.choices)
        actions = tuple(Action(move, keys=(move[0],), label=move.title()) for move in legal)
        shapes = (*self._table(), *self._history(top))
        return Scene(_WIDTH, top + 3.8, shapes, actions=actions, caption=self._caption())

    def _table(self) -> Iterator[Shape]:
        choices, width = self.game.choices, 2.2
        left = (_WIDTH - width * len(choices)) / 2
        last = self.view["history"][-1] if self.finished else (None, None)
        yield Text(_WIDTH / 2, 0.4, self._legend(), 0.28, "muted")
        for row, own in enumerate(choices):
            y = 1.55 + 0.7 * row
            yield Text(left + width * (row + 0.5), 0.95, own, 0.3, f"seat{1 - self.own}", bold=True)
            yield Text(left - 0.15, y, own, 0.3, f"seat{self.own}", align="right", bold=True)
            for column, rival in enumerate(choices):
                x = left + width * column
                box = x + 0.04, y - 0.31, width - 0.08, 0.62, 0.08
                yield Rect(*box, fill="surface", stroke="line", weight=0.015)
                if (own, rival) == (last[self.own], last[1 - self.own]):
                    yield Rect(*box, fill="last", opacity=0.35, id="last")
                cell = self._cell(own, rival)
                yield Text(x + width / 2, y, cell, min(0.34, 3.2 / len(cell)))

    def _history(self, top: float) -> Iterator[Shape]:
        for seat, name in enumerate(self.names):
            y = top + 1.05 + 1.55 * seat
            yield Text(1.35, y - 0.3, name, 0.28, f"seat{seat}", bold=True)
            yield Text(1.35, y + 0.25, self.totals[seat], 0.55, bold=True)
        for column, (number, entries) in enumerate(self._rounds()):
            x = 3.3 + 1.13 * column
            yield Text(x, top + 0.15, str(number), 0.25, "muted", id=f"round{number}")
            for seat, entry in enumerate(entries):
                y, name = top + 0.95 + 1.55 * seat, f"{number}-{seat}"
                yield self._card(x, y, entry.move, f"card{name}")
                if entry.payoff:
                    yield Text(x, y + 0.75, entry.payoff, 0.28, id=f"payoff{name}")

    def _card(self, x: float, y: float, move: str, name: str) -> Shape:
        if move == _UNDECIDED:
            return Rect(x - 0.43, y - 0.52, 0.86, 1.04, 0.09, stroke="line")
        if move == _HIDDEN:
            return Card(x, y, 0.86, 1.04, face_up=False, id=name)
        ink = _ink(self.game.choices.index(move))
        return Card(x, y, 0.86, 1.04, text=move[0].upper(), ink=ink, id=name)

    def _rounds(self) -> list[tuple[int, list[Entry]]]:
        rounds = []
        for number, pair in list(enumerate(self.view["history"], start=1))[-_SHOWN:]:
            paid = [Entry(a, _number(self.game.payoff(a, b), "+")) for a, b in (pair, pair[::-1])]
            rounds.append((number, paid))
        if self.finished < self.game.rounds:
            present = [Entry(_HIDDEN if moved else _UNDECIDED) for moved in self.view["moved"]]
            if self.view["choice"]:
                present[self.own] = Entry(self.view["choice"])
            rounds.append((self.finished + 1, present))
        return rounds[-_SHOWN:]

    def _cell(self, own: str, rival: str) -> str:
        return f"{_number(self.game.payoff(own, rival))}, {_number(self.game.payoff(rival, own))}"

    def _legend(self) -> str:
        return f"Payoffs: {self.names[self.own]} picks the row and gets the first number"

    def _caption(self) -> str:
        if self.finished == self.game.rounds:
            return "The last round is over"
        return f"Round {self.finished + 1} of {self.game.rounds}"


def cover(choices: Sequence[str]) -> Scene:
    """The cards to choose from, across the table from one that lies face down."""
    side = max(3.3, 1.05 * len(choices) + 0.3)
    middle = side / 2
    left = middle - 1.05 * (len(choices) - 1) / 2
    hand = (
        Card(left + 1.05 * at, middle + 0.72, 0.95, 1.2, text=move[0].upper(), ink=_ink(at))
        for at, move in enumerate(choices)
    )
    rival = Card(middle, middle - 0.72, 0.95, 1.2, face_up=False)
    return Scene(side, side, (Rect(0, 0, side, side, 0.15, fill="felt"), rival, *hand))


def _ink(choice: int) -> str:
    return _INKS[choice % len(_INKS)]


def _number(value: float, sign: str = "") -> str:
    return f"{value:{sign}.10g}" if value else "0"


def _columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
