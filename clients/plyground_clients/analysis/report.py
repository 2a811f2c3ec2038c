"""Asks an agent for one move, and says what it answered."""

import sys
import traceback
from contextlib import closing, redirect_stdout
from time import perf_counter
from typing import Any

from msgspec.structs import asdict, replace

from plyground import Choice, PlygroundError, Resignation, Thought, Turn, load_agent
from plyground.agent import ask
from plyground.notation import rewrites
from plyground_clients.thoughts import details


def consult(spec: str, turn: Turn) -> Choice:
    """The named agent's choice, with a thought that has at least the time that it took.

    If the agent gives up, the move is `resign`.
    """
    try:
        # What an agent prints is for its author, and must not end up among JSON lines.
        with redirect_stdout(sys.stderr), closing(load_agent(spec, turn.game)) as agent:
            started = perf_counter()
            try:
                choice = ask(agent, turn)
            except Resignation as why:
                choice = Choice("resign", Thought(note=str(why)))
            seconds = perf_counter() - started
    except PlygroundError:
        raise
    except (Exception, SystemExit) as error:
        traceback.print_exc()
        raise PlygroundError(f"agent {spec!r} raised {type(error).__name__}") from None
    thought = choice.thought or Thought()
    if thought.seconds is None:
        thought = replace(thought, seconds=seconds)
    return replace(choice, thought=thought)


def as_data(turn: Turn, choice: Choice) -> dict[str, Any]:
    """Every field of the thought is there, null where the agent gave none."""
    thought = choice.thought or Thought()
    line = thought.pv or (choice.move, *choice.then)
    return {"move": choice.move, "seat": turn.seat, **asdict(thought), "pv": line}


def as_text(turn: Turn, choice: Choice) -> str:
    board = turn.game.text(turn.view, turn.legal)
    game, deed = turn.game, f"plays {' '.join([choice.move, *choice.then])}"
    if choice.move not in turn.legal:
        deed = "resigns"
    elif rewrites(game):
        deed = f"plays {game.write_move(turn.state, choice.move)} ({choice.move})"
    verdict = f"{game.sides[turn.seat]} {deed}"
    return "\n".join([board, "", verdict, *details(choice.thought or Thought())])
