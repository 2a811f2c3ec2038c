"""One running GTP engine, and the moves on its board."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import NamedTuple

from plyground import PlygroundError
from plyground_plugins.agents.program import Gone, Program

_COLOURS = "black", "white"
_RESPONSE = re.compile(r"([=?])\d*(?:\s+(.*))?")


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
        self._timing: tuple[int, int] | None = None
        #: Once this is set, nothing more is waited for.
        self.cancelled = Event()
        try:
            self.name = f"{self.ask('name')} {self.ask('version')}".strip()[:100]
            for command in setup:
                self.ask(command)
        except BaseException:
            self.close()
            raise

    def ask(self, command: str, thinking: float = 0.0) -> str:
        """The first line of the answer to a command, for which it has `thinking` seconds more."""
        program, deadline = self._program, time.monotonic() + self._patience + thinking
        program.write(command)
        while not (response := _RESPONSE.fullmatch(program.read(deadline, self.cancelled))):
            pass  # a banner, or a spare blank line
        while program.read(deadline, self.cancelled):
            pass  # an answer runs on to an empty line
        text = (response[2] or "").strip()
        if response[1] == "?":
            raise Declined(f"{program.name} refused {command!r}: {text[:100]!r}")
        return text

    def follow(self, plies: list[Ply]) -> None:
        """Bring the board up to date. `undo` is optional, so a takeback starts it afresh."""
        board = self._board
        if board is None or board != plies[: len(board)]:
            self.ask("clear_board")
            board, self._timing = [], None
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

    def generate(self, seat: int, thinking: float) -> str:
        """The engine's move, which it has played on its own board; or `resign`."""
        assert self._board is not None
        move = self.ask(f"genmove {_COLOURS[seat]}", thinking).lower()
        self._board.append(Ply(seat, move))
        return move

    def close(self) -> None:
        if self._program.close.alive:
            with suppress(Gone):
                self._program.write("quit")
            self._program.close()
