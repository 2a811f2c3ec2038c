"""What an agent's author is told when it raises or picks an illegal move."""

import json
import shlex
import traceback
from dataclasses import dataclass
from typing import Literal, Self

import msgspec

from plyground import PlygroundError, Turn
from plyground.agent import IllegalChoice
from plyground.home import cache_folder, write_private
from plyground.protocol import State
from plyground_clients.analysis.saved_turn import SavedTurn
from plyground_clients.printing import say

#: A longer list of moves goes in a file, where it does not bury the traceback.
_MOST_MOVES = 300


Fault = Literal["crash", "illegal", "timeout"]


class TooSlow(PlygroundError):
    """An agent did not answer within its limit."""


@dataclass(frozen=True)
class Failure:
    """Why a bot resigned. Printing it gives the whole report."""

    match: str
    agent: str
    error: BaseException
    #: The `analyse` command that repeats the turn, if it came to a turn.
    command: str | None = None

    @classmethod
    def of_turn(cls, state: State, agent: str, error: BaseException, turn: Turn, seed: int) -> Self:
        try:
            where = (
                _by_moves(state, turn) if _moves_tell_all(state, turn) else _by_file(state, turn)
            )
        except OSError:
            return cls(state.match, agent, error)  # a full disk must not hide the traceback
        how = ["--agent", agent, "--seed", str(seed), "--seat", str(turn.seat)]
        command = shlex.join(["plyground", "analyse", state.game, *where, *how])
        return cls(state.match, agent, error, command)

    @property
    def fault(self) -> Fault:
        """As `resign` takes it."""
        match self.error:
            case IllegalChoice():
                return "illegal"
            case TooSlow():
                return "timeout"
        return "crash"

    def __str__(self) -> str:
        lines = [f"{self.agent} failed in match {self.match}, and resigns it:", explain(self.error)]
        if self.command:
            lines += ["To repeat the turn:", f"  {self.command}"]
        return "\n".join(lines)

    def show(self) -> None:
        say(str(self))


def explain(error: BaseException) -> str:
    """The message of an error that is meant for people, and the traceback of any other."""
    if isinstance(error, PlygroundError):
        return str(error)
    return "".join(traceback.format_exception(error)).rstrip()


def _moves_tell_all(state: State, turn: Turn) -> bool:
    """Whether a short list of moves, with spaces between them, is enough to reach the turn."""
    game, moves = turn.game, [move or "" for _, move in turn.history]
    if game.secret or game.simultaneous or game.race or state.out or state.clocks:
        return False
    return len(moves) <= _MOST_MOVES and " ".join(moves).split() == moves


def _by_moves(state: State, turn: Turn) -> list[str]:
    game, moves = turn.game, [move or "" for _, move in turn.history]
    flags, usual = [], type(game)().options
    for key, value in game.options.items():
        if value != usual[key]:
            flags += ["-o", f"{key}={json.dumps(value)}"]
    if state.position is not None:
        flags += ["--position", state.position]
    return [*flags, "--moves", " ".join(moves)] if moves else flags


def _by_file(state: State, turn: Turn) -> list[str]:
    # The server names the match, so its id is kept from choosing the folder.
    name = "".join(filter(str.isalnum, state.match))[:64]
    path = cache_folder().resolve() / "turns" / f"{name}-{turn.seat}.json"
    saved = SavedTurn(
        game=state.game,
        options=state.options,
        seat=turn.seat,
        view=state.view,
        legal=state.legal,
        history=tuple(turn.history),
        time_left=turn.time_left,
        increment=turn.increment,
    )
    write_private(path, msgspec.json.encode(saved))
    return ["--turn", str(path)]
