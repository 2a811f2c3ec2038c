"""Plays an agent against random opponents and holds it to the contract."""

from collections.abc import Callable
from contextlib import closing
from copy import deepcopy
from random import Random
from typing import Any

import msgspec

from plyground.agent import Agent, Choice, Thought, Turn, ask, ready
from plyground.errors import Resignation
from plyground.game import Game
from plyground.playthrough import Playthrough, follow
from plyground.protocol import MAX_THOUGHT
from plyground.registry import load_agent
from plyground.testing.report import reported, require


def check_agent(
    agent: str | Callable[[], Agent],
    game: Game[Any],
    *,
    playouts: int = 2,
    seed: int = 0,
    position: str | None = None,
    plies: int | None = None,
) -> None:
    """Check an agent in each seat by turns, or raise `AssertionError`.

    `agent` is named as on the command line, or is a class or function that makes a new one.
    `plies` stops each playout after about that many moves.
    """
    name = agent if isinstance(agent, str) else getattr(agent, "__name__", "the agent")

    def make() -> Agent:
        return load_agent(agent, game) if isinstance(agent, str) else ready(agent(), game, name)

    for number in range(seed, seed + playouts):
        match, rng = Playthrough(game, position), Random(number)
        with reported(f"{name} in {game!r}", number, match.steps):
            with closing(make()) as player:
                turns = _play_out(match, player, number % game.seats, rng, plies)
                if turns and not (game.secret or game.chance):
                    _checked(player, turns[len(turns) // 2])  # as after a takeback
            if turns:
                with closing(make()) as latecomer:
                    _checked(latecomer, turns[-1])


def _play_out(
    match: Playthrough, agent: Agent, seat: int, rng: Random, plies: int | None
) -> list[Turn]:
    turns = []
    match.roll(rng)
    while (movers := match.movers) and (plies is None or len(match.steps) < plies):
        mover = rng.choice(movers)
        turn = match.turn(mover, rng)
        if mover == seat:
            turns.append(turn)
        choice = _checked(agent, turn) if mover == seat else Choice(rng.choice(turn.legal))
        follow(match, turn, choice, rng)
    return turns


def _checked(agent: Agent, turn: Turn) -> Choice:
    view = deepcopy(turn.view)
    try:
        choice = ask(agent, turn)
    except Resignation:  # which is allowed, and the later turns still need checking
        choice = Choice(turn.legal[0])
    require(turn.view == view, "it changed the view that it was given")
    require(0 <= choice.wait < float("inf"), f"it waits {choice.wait} seconds")
    if choice.thought is not None:
        _check_thought(choice.thought, choice.move, turn)
    return choice


def _check_thought(thought: Thought, move: str, turn: Turn) -> None:
    size = len(msgspec.msgpack.encode(thought))
    require(size <= MAX_THOUGHT, f"its thought is {size} bytes, and the limit is {MAX_THOUGHT}")
    # JSON has no NaN or infinity, so those come back as None.
    stored = msgspec.json.decode(msgspec.json.encode(thought), type=Thought)
    require(stored == thought, "its thought changes in JSON: look for a list, NaN or infinity")
    require(thought.pv[:1] in ((), (move,)), f"its best line does not begin with {move!r}")
    for candidate in thought.candidates:
        require(candidate.move in turn.legal, f"its candidate {candidate.move!r} is not legal")
        require(0 <= (candidate.probability or 0) <= 1, "a probability must be from 0 to 1")
