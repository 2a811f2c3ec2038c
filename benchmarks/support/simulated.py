"""Players of known strength, for checking the statistics against the truth."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import correlation

from plyground._common.strength import sequential_test
from plyground_server.ratings import Skill, rate


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def pairs(rng: Random, elo: float, draws: float, bias: float) -> Iterator[float]:
    """The scores of colour-swapped pairs, whose expectation is exactly that of `elo`.

    Each opening moves the expected score of a game by up to `bias`, towards the first seat.
    """
    score = expected_score(elo)

    def game(expected: float) -> float:
        luck = rng.random() - expected
        return 0.5 if abs(luck) < draws / 2 else float(luck < 0)

    assert bias + draws / 2 <= min(score, 1 - score)
    while True:
        edge = rng.uniform(0, bias)
        yield (game(score + edge) + game(score - edge)) / 2


def decide(results: Iterator[float], elo0: float, elo1: float) -> tuple[str, int]:
    """What the sequential test accepts, and after how many pairs."""
    seen: list[float] = []
    while not (decision := sequential_test(seen, elo0, elo1).decision):
        seen.append(next(results))
    return decision, len(seen)


def season(rng: Random, strengths: Sequence[float], games: int) -> list[tuple[int, int]]:
    """Winner and loser of each game, as everyone plays `games` against opponents drawn by lot."""
    played = []
    for _ in range(games):
        order = rng.sample(range(len(strengths)), len(strengths))
        for one, other in zip(order[::2], order[1::2], strict=True):
            won = rng.random() < expected_score(strengths[one] - strengths[other])
            played.append((one, other) if won else (other, one))
    return played


def ladder(players: int, played: Sequence[tuple[int, int]]) -> list[float]:
    """The ratings that the server gives."""
    skills = [Skill()] * players
    for winner, loser in played:
        skills[winner], skills[loser] = rate([skills[winner], skills[loser]], [1, 0])
    return [skill.rating for skill in skills]


def rank_correlation(ones: Sequence[float], others: Sequence[float]) -> float:
    """Spearman's, for values without ties."""
    return correlation(*([sorted(values).index(x) for x in values] for values in (ones, others)))
