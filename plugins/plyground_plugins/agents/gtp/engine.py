"""One running GTP engine, and the moves on its board."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import NamedTuple

from plyground import BadInput, PlygroundError
from plyground_plugins.agents.program import Program

_MOST_LINES = 1000
_COLOURS = "black", "white"
_RESPONSE = re.compile(r"([=?])\d*(?:\s+(.*))?")
_LEAD = re.compile(r"([BW])\+([0-9]{1,6}(?:\.[0-9]{1,6})?)")


class Declined(PlygroundError):
    """The engine answered a command with a failure."""


class Ply(NamedTuple):
    seat: int
    move: str
    #: Whether it was a pass with no alternative. Some engines make those by themselves.
    forced_pass: bool = False


class Engine:
    """`setup` holds the commands that choose the board. `patience` is seconds for each answer."""

    def __init__(self, words: list[str], setup: Sequence[str], patience: float) -> None:
        self._program, self._patience = Program(words), patience
        self._board: list[Ply] | None = None
        self._position: Sequence[str] = ()
        self._timing: tuple[int, int] | None = None
        #: Once this is set, nothing more is waited for.
        self.cancelled = Event()
        try:
            name, version = (self.ask(what).partition("\n")[0] for what in ("name", "version"))
            self.name = f"{name} {version}".strip()[:100] or self._program.name
            self.commands = set(self._ask_if_able("list_commands").split())
            for command in setup:
                self.ask(command)
        except BaseException:
            self.close()
            raise

    def ask(self, command: str, thinking: float = 0.0) -> str:
        """The answer to a command, for which it has `thinking` seconds more."""
        program, deadline = self._program, time.monotonic() + self._patience + thinking
        program.write(command)
        while not (response := _RESPONSE.fullmatch(program.read(deadline, self.cancelled))):
            pass  # a banner, or a spare blank line
        lines = [response[2] or ""]
        while line := program.read(deadline, self.cancelled):  # an answer ends at an empty line
            lines[_MOST_LINES:] = [line]
        text = "\n".join(lines).strip()
        if response[1] == "?":
            raise Declined(f"{program.name} refused {command!r}: {text[:100]!r}")
        return text

    def follow(self, position: Sequence[str], plies: list[Ply]) -> None:
        """Bring the board up to date: the commands that set it up, then the moves.

        `undo` is optional, so a takeback starts it afresh.
        """
        board, self._board = self._board, None
        if board is None or position != self._position or board != plies[: len(board)]:
            self.ask("clear_board")
            try:
                for command in position:
                    self.ask(command)
            except Declined as error:
                advice = "give the opening as moves instead"
                raise BadInput(f"the position cannot be set up ({error}); {advice}") from None
            board, self._position, self._timing = [], position, None
        for seat, move, forced_pass in plies[len(board) :]:
            try:
                self.ask(f"play {_COLOURS[seat]} {move}")
            except Declined:
                if not forced_pass:
                    raise
        self._board = list(plies)

    def set_clock(self, seat: int, seconds: float, *, each_move: bool) -> None:
        """Say what time is left for the game, or for each move. Engines need not understand."""
        whole, stones = max(1, int(seconds)), int(each_move)
        timing = whole * stones, stones  # a period of overtime for one stone is time for a move
        with suppress(Declined):
            if timing != self._timing:
                self._timing = timing
                self.ask(f"time_settings {0 if each_move else whole} {timing[0]} {stones}")
            self.ask(f"time_left {_COLOURS[seat]} {whole} {stones}")

    def generate(self, command: str, seat: int, among: Sequence[str], thinking: float) -> str:
        """The engine's move, which it has played on its own board; or `resign`."""
        assert self._board is not None
        move = self.ask(" ".join([command, _COLOURS[seat], *among]), thinking).lower()
        if not among:  # GNU Go only suggests a restricted move
            self._board.append(Ply(seat, move))
        elif move != "resign":
            self.follow(self._position, [*self._board, Ply(seat, move)])
        return move

    def top_moves(self) -> list[tuple[str, str]]:
        """What GNU Go weighed for its last move, each with its worth."""
        words = self._ask_if_able("top_moves").split() if "top_moves" in self.commands else []
        return [
            (move.lower(), worth[:20]) for move, worth in zip(words[::2], words[1::2], strict=False)
        ]

    def lead(self, seat: int) -> float | None:
        """The points by which the engine expects a seat to win, if it will say."""
        known = "estimate_score" in self.commands
        if not (found := _LEAD.match(self._ask_if_able("estimate_score") if known else "")):
            return None
        return float(found[2]) if found[1] == "BW"[seat] else -float(found[2])

    def _ask_if_able(self, command: str) -> str:
        with suppress(Declined):
            return self.ask(command)
        return ""

    def close(self) -> None:
        self._program.write("quit")
        self._program.close()
