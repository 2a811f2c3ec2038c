"""The shortest look ahead: one move, and no thought for the reply."""

from typing import Any

from plyground import Candidate, Choice, Game, Thought, Turn
from plyground_plugins.agents.evaluation import DECISIVE, Evaluating, outcome
from plyground_plugins.agents.search import MOST_CANDIDATES
from plyground_plugins.agents.timer import Timer


class Greedy(Evaluating):
    """Plays the move that looks best at once."""

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        if not game.supplies("sample"):
            return "it needs a state to try moves on, and the game has no sample()"
        return None

    def choose(self, turn: Turn) -> Choice:
        game, seat, timer = turn.game, turn.seat, Timer(turn)
        evaluate = self.evaluation(game)
        scores = {}
        for move in turn.rng.sample(turn.legal, len(turn.legal)):  # shuffled, to break ties
            after = game.play(turn.state, seat, move)
            going_on = game.movers(after)
            scores[move] = evaluate(after, seat) if going_on else outcome(game, after, seat, 1)
            if timer.expired():
                break
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        best = ranked[0]
        thought = Thought(
            score=scores[best],
            exact=scores[best] > DECISIVE and not game.secret,  # else the state is only a guess
            depth=1,
            nodes=1 + len(scores),
            seconds=timer.elapsed(),
            pv=(best,),
            candidates=tuple(Candidate(move, scores[move]) for move in ranked[:MOST_CANDIDATES]),
        )
        return Choice(best, thought)
