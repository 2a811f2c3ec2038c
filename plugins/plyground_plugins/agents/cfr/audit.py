"""Reads any agent's policy, to see how much a best response would win from it."""

import math
from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np

from plyground import Agent, Choice, Turn, ask
from plyground_plugins.agents.cfr.solver import SequenceForm
from plyground_plugins.agents.cfr.tree import Tree, history

#: How often an agent that shows no mix is asked at each information set.
SAMPLES = 200


class Audit(NamedTuple):
    exploitability: float
    #: The first seat's expected score when the agent plays itself.
    value: float
    infosets: int
    #: At how many of them the mix is estimated from moves, for want of one in the thought.
    sampled: int


def audit(agent: Agent, tree: Tree, rng: Random, samples: int | None = None) -> Audit:
    """Ask an agent at every information set: `samples` times, or by default as often as needed."""
    game, form, sampled = tree.game, SequenceForm(tree), 0
    policies = [np.ones(own.size) for own in form.seats]
    for seat, infosets in enumerate(tree.infosets):
        for infoset in infosets.values():
            view, told = game.view(infoset.state, seat), history(game, infoset.path, seat)
            choices: list[Choice] = []
            while len(choices) < (samples or (1 if choices and _mix(choices[0]) else SAMPLES)):
                choices.append(ask(agent, Turn(game, seat, view, infoset.moves, told, rng=rng)))
            counts: Counter[str] = Counter()
            for choice in choices:
                counts.update(_mix(choice) or [choice.move])
            sampled += not all(map(_mix, choices))
            policies[seat][infoset.sequences] = [counts[move] for move in infoset.moves]
        policies[seat] = form.seats[seat].policy(policies[seat])
    count = sum(map(len, tree.infosets))
    return Audit(form.exploitability(policies), form.value(policies), count, sampled)


def _mix(choice: Choice) -> dict[str, float] | None:
    """The mix in a thought, if all of it is there."""
    candidates = choice.thought.candidates if choice.thought else ()
    mix = {candidate.move: candidate.probability or 0 for candidate in candidates}
    return mix if math.isclose(sum(mix.values()), 1, abs_tol=1e-3) else None
