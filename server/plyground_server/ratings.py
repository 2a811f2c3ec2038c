"""Ratings: OpenSkill's Bradley-Terry model, set up in Elo's units."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

#: A rating is provisional while its deviation is above this.
PROVISIONAL = 110.0
#: Between settled players, this much noise makes 400 points worth odds of 10 to 1, as in Elo.
_BETA = 400 / math.log(10) / math.sqrt(2)
#: Doubt added before each game, so that a rating can follow a player who improves.
_DRIFT = 8.0


class Skill(NamedTuple):
    rating: float = 1500.0
    deviation: float = 350.0
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL


def _damping(_c: float, players: int, *_: object) -> float:
    """How far a game reduces doubt. OpenSkill's own would keep a rating provisional for 40 games.

    Each opponent at a table counts as a game, and they are not independent, hence the division.
    """
    return 1 / (players - 1)


_MODEL = BradleyTerryFull(beta=_BETA, tau=_DRIFT, gamma=_damping)


class _Teams(list[list[BradleyTerryFullRating]]):
    """They are made for one call, so the model's copy of them would only double its time."""

    def __deepcopy__(self, memo: object) -> "_Teams":
        return self


def rate(skills: Sequence[Skill], scores: Sequence[float]) -> list[Skill]:
    """Each seat's skill after a match. Only the order of the scores counts."""
    teams = _Teams([[BradleyTerryFullRating(skill.rating, skill.deviation)] for skill in skills])
    ranks: list[float] = [sum(other > score for other in scores) for score in scores]
    rated = _MODEL.rate(teams, ranks=ranks)
    return [
        Skill(new.mu, new.sigma, old.games + 1) for old, (new,) in zip(skills, rated, strict=True)
    ]
