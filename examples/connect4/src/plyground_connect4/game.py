"""The rules of Connect Four, and its pictures."""

from typing import NamedTuple

from plyground import Action, BadInput, Disc, OpenGame, Rect, Scene, Spot

COLUMNS, ROWS = "1234567", 6


class Board(NamedTuple):
    played: str  # the columns, in the order of play
    won: bool  # whether the last disc made four


def discs(played):
    """The seat that owns each filled (column, row), from the bottom left and in order of play."""
    return {(int(move) - 1, played.count(move, 0, n)): n % 2 for n, move in enumerate(played)}


class ConnectFour(OpenGame[Board]):
    """Drop discs into the columns by turns. Four in a row wins: across, upright or slanting."""

    title, sides = "Connect Four", ("Red", "Yellow")

    def start(self):
        return Board("", won=False)

    def movers(self, state):
        over = state.won or len(state.played) == len(COLUMNS) * ROWS
        return () if over else (len(state.played) % 2,)

    def moves(self, state, seat):
        return [column for column in COLUMNS if state.played.count(column) < ROWS]

    def play(self, state, seat, move):
        owners, x, y = discs(state.played + move), int(move) - 1, state.played.count(move)
        for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
            line = [owners.get((x + n * dx, y + n * dy)) for n in range(-3, 4)]
            if any(line[n : n + 4] == [seat] * 4 for n in range(4)):
                return Board(state.played + move, won=True)
        return Board(state.played + move, won=False)

    def scores(self, state):
        return [int(state.won and seat != len(state.played) % 2) for seat in (0, 1)]

    def read_position(self, text):
        """The columns in the order of play, such as 4453."""
        state = self.start()
        for move in "".join(text.split()):
            if not (movers := self.movers(state)) or move not in self.moves(state, *movers):
                raise BadInput(f"move {len(state.played) + 1} cannot be {move!r}")
            state = self.play(state, *movers, move)
        return state

    def text(self, view, legal):
        marks = {cell: "RY"[seat] for cell, seat in discs(view["played"]).items()}
        rows = [[marks.get((x, y), ".") for x in range(7)] for y in reversed(range(ROWS))]
        return "\n".join(" ".join(row) for row in [*rows, COLUMNS])

    def scene(self, view, legal):
        shapes = [Rect(0, 0, 7, ROWS, radius=0.2, fill="#2456b3")]
        for x in range(7):
            shapes += [Disc(x + 0.5, y + 0.5, 0.42, fill="background") for y in range(ROWS)]
        for (x, y), seat in discs(view["played"]).items():
            look = {"fill": ("red", "gold")[seat], "stroke": ("white", None)[seat], "weight": 0.08}
            shapes.append(Disc(x + 0.5, ROWS - y - 0.5, 0.4, id=f"{x},{y}", **look))
        spots = tuple(Spot(column, x, 0, 1, ROWS) for x, column in enumerate(COLUMNS))
        actions = tuple(Action(move, clicks=(move,)) for move in legal)
        return Scene(7, ROWS, tuple(shapes), spots, actions)

    def kernel(self):
        from plyground_connect4.kernel import KERNEL  # optional, and here as it loads Numba

        return KERNEL
