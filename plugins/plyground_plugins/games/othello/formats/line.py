"""Written moves, played out on the board with the passes that their writer left out."""

import re
from collections.abc import Sequence
from typing import Any

from plyground import BadInput, GameRecord, Played
from plyground_plugins.formats import records
from plyground_plugins.formats.tagged import NOISE
from plyground_plugins.games.othello import board, obf
from plyground_plugins.games.othello.board import BIT, PASS, SIDES, START, State
from plyground_plugins.games.othello.game import Othello

GAME = Othello()
NAME = "othello"
#: Black's first moves.
OPENINGS = frozenset(GAME.moves(START, START.turn))
PASSES = frozenset((PASS, "pa", "ps", "--"))
RESULT = r"[0-9]{1,2}[-:][0-9]{1,2}|1/2-1/2|½-½"
#: A winner with a margin or a cause, as in `B+4` and `W+R`.
WINNER = r"(?i:[bw]\+(?:[0-9]{1,2}(?:\.[0-9]{1,3})?|r(?:esign)?|t(?:ime)?|f(?:orfeit)?)?)"
#: Black's lead.
MARGIN = r"[-+][0-9]{1,2}(?:\.[0-9]{1,3})?"
#: A move, noise or nonsense. Squares of larger boards are matched so that they can be named.
WORDS = re.compile(
    rf"((?i:[a-j](?:10(?![0-9.])|[0-9])|pass|p[as]|(?<!-)--(?!-)))|{NOISE}|[0-9]{{1,2}}(?=\s)|-|(\S+)"
)
_BEYOND = re.compile(r"[ij][0-9]+|[a-h](?:9|10)", re.IGNORECASE)


class Line:
    """A game so far. A file numbers each move, or with `per_number=2` each pair."""

    def __init__(self, start: State = START, per_number: int = 1) -> None:
        self.position = None if start == START else obf.write(start)
        self.moves: list[Played] = []
        self._own, self._rival, self._turn = start.own, start.rival, start.turn
        self._per_number, self._count = per_number, 0

    def play(self, written: str, seat: int | None = None, ms: int = 0, thought: Any = None) -> None:
        """Make a move, for `seat` if the file says whose it is, or raise `BadInput`."""
        move, own, rival = written.lower(), self._own, self._rival
        bit = BIT.get(move, 0) & ~(own | rival)
        flipped = bit and seat in (None, self._turn) and board.flips(own, rival, bit)
        if flipped:
            self._advance(
                Played(self._turn, move, ms, thought), own | flipped | bit, rival ^ flipped
            )
        elif (move not in BIT and move not in PASSES) or board.placements(own, rival):
            raise self._refusal(written, seat)
        elif not board.placements(rival, own):
            if move in BIT:  # some close a game with a pass or two, which do no harm
                raise self._refusal(written, seat)
        elif move in PASSES:
            self._advance(Played(self._turn, PASS, ms, thought), own, rival)
        else:
            if seat == self._turn:
                raise self._refusal(written, seat)
            self._advance(Played(self._turn, PASS), own, rival)
            return self.play(written, seat, ms, thought)
        self._count += 1
        return None

    def play_all(self, words: Sequence[str]) -> None:
        try:
            for word in words:
                self.play(word)
        except BadInput:
            if len({word for word in words if _BEYOND.fullmatch(word)}) > 1:
                raise other_board("larger") from None
            raise

    def final(self) -> Sequence[float] | None:
        """The disc counts, if the game is over."""
        state = State(self._own, self._rival, self._turn)
        return GAME.scores(state) if board.over(state) else None

    def record(
        self,
        names: Sequence[str | None] = (None, None),
        scores: Sequence[float] | None = None,
        reason: str | None = None,
        when: float | None = None,
        **rest: Any,
    ) -> GameRecord:
        return GameRecord(
            game=NAME,
            version=GAME.version,
            options=GAME.options,
            position=self.position,
            players=records.players(*names),
            moves=tuple(self.moves),
            result=records.result(scores, self.final(), reason),
            started=when,
            ended=when,
            **rest,
        )

    def _advance(self, played: Played, own: int, rival: int) -> None:
        self.moves.append(played)
        self._own, self._rival, self._turn = rival, own, 1 - self._turn

    def _refusal(self, written: str, seat: int | None) -> BadInput:
        move = written.lower()
        if move not in BIT and move not in PASSES:
            why = "is not a square from a1 to h8"
        elif self.final():
            why = "comes after the end of the game"
        elif seat not in (None, self._turn):
            why = f"is out of turn: {SIDES[self._turn]} has a move"
        elif move in PASSES:
            why = "is illegal: there is a move to make"
        elif BIT[move] & (self._own | self._rival):
            why = "is illegal: the square is taken"
        else:
            why = "is illegal: it turns no disc"
        side = SIDES[self._turn if seat is None else seat]
        return records.bad_move(self._count // self._per_number + 1, side, written, why)


def other_board(size: str) -> BadInput:
    return BadInput(f"this is Othello on another board ({size}), not on 8x8")


def discs(margin: float) -> tuple[float, float]:
    """The disc counts that Black's lead stands for."""
    half = max(-32.0, min(32.0, margin / 2))  # komi can take it beyond the board
    return round(32 + half, 4), round(32 - half, 4)


def read_reason(written: str) -> str | None:
    return {"+r": "resign", "+t": "timeout"}.get("".join(written.lower().split())[1:3])


def read_scores(written: str) -> tuple[float, float] | None:
    """Disc counts, points such as `1-0`, a margin, or a winner. Black's come first."""
    text = "".join(written.split()).replace("\u2013", "-")
    if text.lower() in ("1/2-1/2", "½-½", "draw"):
        return 0.5, 0.5
    if re.fullmatch(MARGIN, text):
        return discs(float(text))
    if re.fullmatch(WINNER, text):
        won, lost = discs(float(text[2:])) if text[2:3].isdigit() else (1.0, 0.0)
        return (won, lost) if text[0] in "Bb" else (lost, won)
    counts = re.fullmatch(r"([0-9]{1,2}(?:\.[0-9]{1,6})?)[-:]([0-9]{1,2}(?:\.[0-9]{1,6})?)", text)
    return (float(counts[1]), float(counts[2])) if counts else None
