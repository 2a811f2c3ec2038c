"""The two bundled matrix games."""

from plyground import option
from plyground_plugins.games.matrix.game import MOST_PAYOFF, MatrixGame

_Two = tuple[float, float]
_Three = tuple[float, float, float]


class Dilemma(MatrixGame):
    """Each round, both players secretly choose to cooperate or to defect.

    With the usual payoffs, defecting pays you more whatever the other does, yet two who cooperate
    earn more than two who defect. Your score is the total of your payoffs.
    """

    title = "Prisoner's dilemma"
    cumulative = True
    choices = ("cooperate", "defect")
    payoffs: tuple[_Two, _Two] = option(
        ((3, 0), (5, 1)),
        "Your payoff, by your move (row) and theirs (column): cooperate, defect",
        least=-MOST_PAYOFF,
        most=MOST_PAYOFF,
    )

    def opponent(self, level: int) -> str:
        """From the easiest to take advantage of, to the hardest."""
        return (
            "always-cooperate",
            "always-cooperate:noise=0.5",
            "random",
            "pavlov:noise=0.2",
            "tit-for-tat:noise=0.3",
            "tit-for-tat",
            "grudger",
            "nash",
        )[level - 1]


class RockPaperScissors(MatrixGame):
    """Each round, both players secretly choose rock, paper or scissors.

    Rock beats scissors, scissors beat paper and paper beats rock. Your score is the total of your
    payoffs: usually 1 for a round won and -1 for a round lost.
    """

    title = "Rock-paper-scissors"
    choices = ("rock", "paper", "scissors")
    payoffs: tuple[_Three, _Three, _Three] = option(
        ((0, -1, 1), (1, 0, -1), (-1, 1, 0)),
        "Your payoff, by your move (row) and theirs (column): rock, paper, scissors",
        least=-MOST_PAYOFF,
        most=MOST_PAYOFF,
    )

    def opponent(self, level: int) -> str:
        """A habit that can be found out, hidden by more noise at each level."""
        return "nash" if level == 8 else f"pavlov:noise={(level - 1) / 7:.2f}"
