"""The well-known strategies for repeated matrix games."""

from abc import abstractmethod
from statistics import median
from typing import Any, NamedTuple, cast

from plyground import Agent, Candidate, Choice, Game, Thought, Turn, option
from plyground_plugins.games.matrix.classics import Dilemma
from plyground_plugins.games.matrix.game import MatrixGame

COOPERATE, DEFECT = Dilemma.choices


class Round(NamedTuple):
    own: str
    rival: str


class MatrixAgent(Agent):
    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, MatrixGame) else "it knows only matrix games"


class Habit(MatrixAgent):
    """A strategy that answers the past rounds by a fixed rule."""

    noise: float = option(0.0, "The share of moves played at random", least=0, most=1)

    @abstractmethod
    def answer(self, game: MatrixGame, past: list[Round]) -> tuple[str, str]:
        """A move, and the rule behind it."""

    def choose(self, turn: Turn) -> Choice:
        if turn.rng.random() < self.noise:
            return Choice(turn.rng.choice(turn.legal), Thought(note="a random move"))
        past = [Round(pair[turn.seat], pair[1 - turn.seat]) for pair in turn.view["history"]]
        move, rule = self.answer(cast(MatrixGame, turn.game), past)
        return Choice(move, Thought(rule=rule))


class TitForTat(Habit):
    """Cooperates at first, and then copies the other player's last move."""

    def answer(self, game: MatrixGame, past: list[Round]) -> tuple[str, str]:
        return (past[-1].rival, "copy their last move") if past else (game.choices[0], "opening")


class Pavlov(Habit):
    """Repeats a move that paid well, and otherwise changes: win-stay, lose-shift."""

    def answer(self, game: MatrixGame, past: list[Round]) -> tuple[str, str]:
        if not past:
            return game.choices[0], "opening"
        # In any true dilemma, the median lies between the reward and the punishment.
        if game.payoff(*past[-1]) > median(each for row in game.payoffs for each in row):
            return past[-1].own, "win, stay"
        following = (game.choices.index(past[-1].own) + 1) % len(game.choices)
        return game.choices[following], "lose, shift"


class Prisoner(Habit):
    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Dilemma) else "it knows only the prisoner's dilemma"


class Grudger(Prisoner):
    """Cooperates until the other player defects once, and never again."""

    def answer(self, game: MatrixGame, past: list[Round]) -> tuple[str, str]:
        if any(each.rival == DEFECT for each in past):
            return DEFECT, "never forgive"
        return COOPERATE, "trust until betrayed"


class AlwaysCooperate(Prisoner):
    """Cooperates whatever happens."""

    def answer(self, game: MatrixGame, past: list[Round]) -> tuple[str, str]:
        return COOPERATE, "always cooperate"


class AlwaysDefect(Prisoner):
    """Defects whatever happens."""

    def answer(self, game: MatrixGame, past: list[Round]) -> tuple[str, str]:
        return DEFECT, "always defect"


class Nash(MatrixAgent):
    """Draws each move from an equilibrium mix of a single round."""

    def choose(self, turn: Turn) -> Choice:
        from plyground_plugins.solvers.nash import symmetric_equilibrium

        game = cast(MatrixGame, turn.game)
        found = symmetric_equilibrium(game.payoffs)
        mix = dict(zip(game.choices, map(float, found.row), strict=True))
        likeliest = sorted(mix, key=mix.__getitem__, reverse=True)
        thought = Thought(
            score=float(found.payoffs[0]),
            candidates=tuple(Candidate(move, probability=mix[move]) for move in likeliest),
            rule="equilibrium",
        )
        return Choice(turn.rng.choices(list(mix), list(mix.values()))[0], thought)
