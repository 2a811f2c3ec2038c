"""Tries each entrant out before the tournament: does it load, and does it move?"""

from contextlib import closing
from random import Random
from typing import Any, NamedTuple

from plyground import Game, Playthrough, PlygroundError, Resignation
from plyground_clients.tournament.isolation.pool import Borrowed, Pool

#: The trial game is broken off after so many of the entrant's moves, or seconds of its thinking.
_MOVES, _SECONDS = 30, 0.1


class Finding(NamedTuple):
    #: Why it cannot be entered.
    bar: str | None
    #: How it failed in the trial game. It may do better in another, so that is no bar.
    warning: str | None
    #: The seconds that each of its moves took.
    thinking: list[float]


def check(pool: Pool, game: Game[Any]) -> Finding:
    thinking: list[float] = []
    try:
        agent = pool.lend()
    except PlygroundError as error:
        pool.log.note(f"It failed to load:\n{error}")
        return Finding(gist(error), None, thinking)
    with closing(agent):
        try:
            _try_out(agent, game, thinking)
        except Resignation:
            pass
        except PlygroundError as error:
            pool.log.note(f"It failed in the trial game:\n{error}")
            return Finding(None, gist(error), [])
    return Finding(None, None, thinking)


def gist(error: BaseException) -> str:
    """One line of a report: the last of a traceback, and otherwise the first."""
    lines = str(error).strip().splitlines() or [type(error).__name__]
    is_traceback = any(line.startswith("  File ") for line in lines)
    return lines[-1 if is_traceback else 0][:300]


def _try_out(agent: Borrowed, game: Game[Any], thinking: list[float]) -> None:
    """The agent has the first seat, and the others play at random."""
    play, rng = Playthrough(game), Random(0)
    play.roll(rng)
    while (movers := play.movers) and len(thinking) < _MOVES and sum(thinking) < _SECONDS:
        if movers[0] == 0:
            move = agent.choose(play.turn(0, rng)).move
            thinking.append(agent.seconds)
        else:
            move = rng.choice(game.moves(play.state, movers[0]))
        play.play(movers[0], move)
        play.roll(rng)
