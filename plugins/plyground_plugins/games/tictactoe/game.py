"""The rules of tic-tac-toe."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from plyground import BadInput, OpenGame, Scene, option
from plyground_plugins.games.tictactoe import drawing
from plyground_plugins.games.tictactoe.board import OTHER, State, completed, place, playable, winner


class TicTacToe(OpenGame[State]):
    """Take turns to mark an empty square. Three of your marks in a row, column or diagonal win."""

    title = "Tic-tac-toe"
    first: Literal["X", "O"] = option("X", "The mark that moves first")

    @property
    def sides(self) -> tuple[str, ...]:
        return self.first, OTHER[self.first]

    def start(self) -> State:
        return State("." * 9, self.first)

    def movers(self, state: State) -> tuple[int, ...]:
        if not playable(state.board):
            return ()
        return (0,) if state.turn == self.first else (1,)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return playable(state.board)

    def play(self, state: State, seat: int, move: str) -> State:
        return State(place(state.board, move, state.turn), OTHER[state.turn], move)

    def scores(self, state: State) -> Sequence[float]:
        won = winner(state.board)
        return [0.5 if won is None else float(mark == won) for mark in self.sides]

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.sample(view))

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(self.sample(view), legal)

    def write_position(self, state: State) -> str:
        return state.board

    def read_position(self, text: str) -> State:
        board = re.sub(r"[\s/]", "", text).upper().replace("-", ".")
        if not re.fullmatch(r"[XO.]{9}", board):
            raise BadInput("a position is nine squares, each X, O or a dot, such as X../.O./...")
        first, second = self.sides
        lead = board.count(first) - board.count(second)
        if lead not in (0, 1):
            raise BadInput(f"{first} moves first, so it has as many marks as {second} or one more")
        turn = self.sides[lead]
        if any(board[line[0]] == turn for line in completed(board)):
            raise BadInput(f"{OTHER[turn]} cannot have moved after {turn} had three in a row")
        return State(board, turn)
