"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each simulation guesses the hidden parts of the state and plays the game out. Statistics belong to
what a mover can see, not to the state, so no seat learns to act on another's secrets.
"""

import math
from collections.abc import Hashable, Sequence
from random import Random
from typing import Any

import msgspec

from plyground import CHANCE, Agent, Candidate, Choice, Game, Thought, Turn, option
from plyground_plugins.agents.mix import play_mix
from plyground_plugins.agents.search import DEFAULT_TIME
from plyground_plugins.agents.timer import Timer

#: A simulation that is still going after this many moves is scored as it stands.
HORIZON = 300
#: The weight of exploring, as a share of the spread of the results.
EXPLORATION = 0.5
#: How often a mixing seat repeats its past play, which keeps it from chasing the others in circles
#: (Smooth UCT: Heinrich and Silver, 2015).
HABIT = 0.2
#: A move with fewer visits than this share of the favourite's was only being explored.
RARE = 0.15


class Node:
    """What is known of the moves at one information set."""

    def __init__(self, moves: Sequence[str]) -> None:
        self.visits = dict.fromkeys(moves, 0)
        self.totals = dict.fromkeys(moves, 0.0)

    def mean(self, move: str) -> float:
        return self.totals[move] / self.visits[move]

    def promising(self, exploration: float, rng: Random) -> str:
        """UCB1: a move that has done well, or has been tried too seldom to tell."""
        if untried := [move for move, visits in self.visits.items() if not visits]:
            return rng.choice(untried)
        log = math.log(sum(self.visits.values()))
        bounds = {m: self.mean(m) + exploration * (log / n) ** 0.5 for m, n in self.visits.items()}
        return max(bounds, key=lambda move: (bounds[move], rng.random()))

    def habitual(self, rng: Random) -> str:
        return rng.choices(list(self.visits), [visits + 1 for visits in self.visits.values()])[0]


class Search:
    def __init__(self, turn: Turn, timer: Timer, exploration: float, memory: int) -> None:
        self.exploration, self.room = exploration, memory
        self.turn, self.timer, self.game, self.rng = turn, timer, turn.game.episode(), turn.rng
        #: Being unpredictable pays only where there are secrets, and others to keep them from.
        self.mixing = self.game.secret and self.game.seats > 1
        self.root = Node(turn.legal)
        self.nodes = {self._key(turn.view, turn.seat, turn.legal): self.root}
        self.lowest, self.highest = math.inf, -math.inf

    def step(self) -> None:
        game, seat = self.game, self.turn.seat
        state = game.sample(self.turn.view, self.rng)
        if self.mixing and game.supplies("twin"):
            # Every sample holds our true cards, so others who learnt from samples would come to
            # play as if they saw them, and no bluff would work. They learn from the public's guess.
            self.simulate(game.twin(state, None, self.rng), learners=range(game.seats))
            self.simulate(state, learners=[seat])
        else:
            self.simulate(state, learners=range(game.seats))

    def simulate(self, state: Any, learners: Sequence[int]) -> None:
        """Follow the tree, add one node to it, play on at random, and credit the moves made."""
        game, rng = self.game, self.rng
        before, path, in_tree = self._leads(state), [], True
        for ply in range(HORIZON):
            if not (movers := game.movers(state)):
                break
            if self.timer.expired():
                return
            seat = rng.choice(movers) if ply else self.turn.seat
            if seat == CHANCE:
                move = game.roll(state, rng)
            elif in_tree:
                node, in_tree = self._node(state, seat)
                move = self._select(node, exploring=seat in learners)
                path.append((node, seat, move))
            else:
                move = rng.choice(game.moves(state, seat))
            state = game.play(state, seat, move)

        gains = [now - then for now, then in zip(self._leads(state), before, strict=True)]
        self.lowest, self.highest = min(self.lowest, *gains), max(self.highest, *gains)
        for node, seat, move in path:
            if seat in learners:
                node.visits[move] += 1
                node.totals[move] += gains[seat]

    def candidates(self) -> list[Candidate]:
        """The moves that were tried, with the probability of playing each."""
        root = self.root
        tried = {move: visits for move, visits in root.visits.items() if visits}
        best = max(tried, key=lambda move: (tried[move], root.mean(move)))
        kept = {m: n for m, n in tried.items() if n >= RARE * tried[best]}
        mix = kept if self.mixing else {best: 1}
        total = sum(mix.values())
        return [
            Candidate(m, root.mean(m), probability=mix.get(m, 0) / total, visits=n)
            for m, n in tried.items()
        ]

    def _select(self, node: Node, exploring: bool) -> str:
        if not exploring or (self.mixing and self.rng.random() < HABIT):
            return node.habitual(self.rng)
        return node.promising(self.exploration * (self.highest - self.lowest), self.rng)

    def _node(self, state: Any, seat: int) -> tuple[Node, bool]:
        """A mover's node, and whether it was there already."""
        moves = self.game.moves(state, seat)
        key = self._key(self.game.view(state, seat), seat, moves)
        if key in self.nodes:
            return self.nodes[key], True
        node = Node(moves)
        self.room -= 1000 + 150 * len(moves)  # roughly its bytes, with its key
        if self.room > 0:
            self.nodes[key] = node
        return node, False

    def _key(self, view: Any, seat: int, moves: Sequence[str]) -> Hashable:
        keyed = self.game.supplies("infoset")
        seen = self.game.infoset(view) if keyed else msgspec.json.encode(view, order="sorted")
        return seat, seen, tuple(moves)

    def _leads(self, state: Any) -> list[float]:
        """How far each seat is above the table's average, or its own score if it plays alone."""
        scores = self.game.scores(state)
        par = sum(scores) / len(scores) if len(scores) > 1 else 0
        return [score - par for score in scores]


class Ismcts(Agent):
    """Plays out guesses at the hidden state, and mixes its moves where there are secrets."""

    simulations: int | None = option(None, "The most guesses to play out", least=1)
    time: float | None = option(None, "Seconds a move", least=0)
    exploration: float = option(EXPLORATION, "UCT's constant, for results from 0 to 1", least=0)
    memory: int = option(128, "The most megabytes for the tree", least=1, most=16_384)

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if game.supplies("sample") else "it needs sample() to guess at the state"

    def choose(self, turn: Turn) -> str | Choice:
        if len(turn.legal) == 1:
            return turn.legal[0]
        unbounded = self.time is None and self.simulations is None
        timer = Timer(turn, DEFAULT_TIME if unbounded else self.time)
        search, done = Search(turn, timer, self.exploration, self.memory << 20), 0
        while done != self.simulations and not timer.expired():
            search.step()
            done += 1
        if not any(search.root.visits.values()):
            return Choice(turn.rng.choice(turn.legal), Thought(note="no time to think"))
        candidates = search.candidates()
        score = sum((each.score or 0) * (each.probability or 0) for each in candidates)
        thought = Thought(score=score, nodes=done, seconds=timer.elapsed())
        return play_mix(candidates, thought, turn.rng)
