"""The agent that plays CFR's solution."""

from typing import TYPE_CHECKING, Any

from plyground import Agent, BadInput, Candidate, Choice, Game, Thought, Turn, option
from plyground_plugins.agents.cfr.tree import recalled, tree_of
from plyground_plugins.agents.mix import play_mix

if TYPE_CHECKING:
    from plyground_plugins.agents.cfr.solver import Solution


class Cfr(Agent):
    """Solves a small two-player zero-sum game by CFR+, and plays the equilibrium's mix."""

    target: float = option(0.0001, "Stop solving at this exploitability", least=0)
    iterations: int = option(10_000, "Stop solving after this many iterations", least=1)

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        try:
            tree_of(game.episode())
        except BadInput as reason:
            return str(reason)
        return None

    def prepare(self, game: Game[Any]) -> None:
        self._solution(game.episode())

    def choose(self, turn: Turn) -> Choice:
        game = turn.game.episode()
        solution, infosets = self._solution(game), tree_of(game).infosets
        keyed = game.supplies("infoset")
        key = game.infoset(turn.view) if keyed else recalled(turn.view, turn.history)
        # From one episode to the next, the seats may swap roles.
        role = next((seat for seat in (turn.seat, 1 - turn.seat) if key in infosets[seat]), None)
        if role is None:
            note = "a random move: this position does not arise from the usual start"
            return Choice(turn.rng.choice(turn.legal), Thought(note=note))

        infoset = infosets[role][key]
        scores = solution.expectations[role][infoset.sequences].tolist()
        mix = solution.policies[role][infoset.sequences].tolist()
        thought = Thought(
            score=sum(score * share for score, share in zip(scores, mix, strict=True)),
            note=f"exploitability {solution.exploitability:.2g} at iteration {solution.iterations}",
        )
        weighed = zip(infoset.moves, scores, mix, strict=True)
        candidates = [Candidate(move, score, probability=share) for move, score, share in weighed]
        return play_mix(candidates, thought, turn.rng)

    def _solution(self, game: Game[Any]) -> "Solution":
        from plyground_plugins.agents.cfr.solver import solve

        return solve(tree_of(game), self.target, self.iterations)
