"""The rules: a position with its past, what may be played in it, and what comes of that."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import Self

from msgspec import Struct

from plyground_plugins.games.go.board import BLACK, PASS, Board, each

_PASSED = "--"


class State(Struct, frozen=True):
    #: The black and the white stones at the start, and after each move.
    boards: tuple[tuple[int, int], ...]
    turn: int
    #: Two letters for each move so far: its column and row as in SGF, or two dashes for a pass.
    played: str = ""
    #: How many stones each seat has captured.
    captures: tuple[int, int] = (0, 0)

    @classmethod
    def set_up(cls, black: int = 0, white: int = 0, turn: int = BLACK) -> Self:
        return cls(((black, white),), turn)

    @property
    def stones(self) -> tuple[int, int]:
        return self.boards[-1]

    @property
    def passes(self) -> int:
        """How many have just been made in a row. Two end the game."""
        return self.played.endswith(_PASSED) + self.played.endswith(2 * _PASSED)

    @property
    def opener(self) -> int:
        return (self.turn + len(self.boards) - 1) % 2


def unpack(board: Board, played: str) -> Iterator[str]:
    """The moves that `State.played` stands for."""
    for column, row in zip(played[::2], played[1::2], strict=True):
        at = ascii_lowercase.find(row) * board.stride + ascii_lowercase.find(column)
        yield PASS if column + row == _PASSED else board.names[at]


def play(board: Board, state: State, move: str) -> State:
    seat, stones = state.turn, state.stones
    if move == PASS:
        return State((*state.boards, stones), 1 - seat, state.played + _PASSED, state.captures)
    at = board.index[move]
    after, captures = _after(board, stones, seat, 1 << at), list(state.captures)
    captures[seat] += (stones[1 - seat] ^ after[1 - seat]).bit_count()
    played = state.played + ascii_lowercase[at % board.stride] + ascii_lowercase[at // board.stride]
    return State((*state.boards, after), 1 - seat, played, (captures[0], captures[1]))


def placements(board: Board, state: State) -> int:
    """The empty points where the mover's stone would have a liberty, once it has captured."""
    own, rival = state.stones[state.turn], state.stones[1 - state.turn]
    allowed = empty = board.everywhere ^ (own | rival)
    roomy = empty & board.beside(empty)
    breathing = board.spread(board.beside(roomy) & own, own)
    for stone in each(empty & ~roomy & ~board.beside(breathing)):
        if board.enclosed(stone, own, empty ^ stone) and not board.captures(own, rival, stone):
            allowed ^= stone
    return allowed


def repetitions(board: Board, state: State, superko: bool) -> int:
    """The points that would bring back an earlier board; without `superko`, the one before this.

    A move adds just one stone to the mover's, so few earlier boards need a second look.
    """
    seat, stones, banned = state.turn, state.stones, 0
    own, taken = stones[seat], stones[0] | stones[1]
    for earlier in state.boards if superko else state.boards[-2:]:
        stone = earlier[seat] ^ own
        if stone.bit_count() == 1 and not stone & taken:
            banned |= stone if _after(board, stones, seat, stone) == earlier else 0
    return banned


def _after(board: Board, stones: tuple[int, int], seat: int, stone: int) -> tuple[int, int]:
    own, rival = stones[seat], stones[1 - seat]
    own, rival = own | stone, rival ^ board.captures(own, rival, stone)
    return (own, rival) if seat == BLACK else (rival, own)
