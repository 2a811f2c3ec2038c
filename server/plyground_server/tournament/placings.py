"""Ranks the entrants."""

import math
from collections import defaultdict
from collections.abc import Container, Mapping

from plyground._common.strength import estimate_score, in_elo, superiority
from plyground.protocol import Meeting, Placing, Strength
from plyground_server.tournament.cards import Card
from plyground_server.tournament.contest import Contest

_COUNTS = "wins", "draws", "losses", "crashes", "illegal", "timeouts", "absent", "byes", "other"


def placings(contest: Contest, online: Container[int]) -> tuple[Placing, ...]:
    cards = contest.cards
    scores = {account: contest.score(card) for account, card in cards.items()}
    level = defaultdict(list)
    for account, score in scores.items():
        level[score].append(account)
    ties = {each: _tiebreaks(contest, cards[each], scores, level[scores[each]]) for each in cards}
    merit = {
        each: (-scores[each], *(v if k == "seconds" else -v for k, v in ties[each].items()))
        for each in cards
    }
    order = sorted(cards, key=merit.__getitem__)
    index = {account: place for place, account in enumerate(order)}
    ranks: dict[tuple[float, ...], int] = {}
    return tuple(
        Placing(
            rank=ranks.setdefault(merit[account], place + 1),
            player=card.occupant.player,
            score=scores[account],
            tiebreaks=ties[account],
            games=card.overall.games,
            withdrawn=card.withdrawn,
            online=account in online,
            meetings=tuple(
                Meeting(index[rival], contest.score(card, sums), sums.games)
                for rival, sums in card.against.items()
            ),
            strength=_strength(contest, card),
            **{column: card.counts[column] for column in _COUNTS},
        )
        for place, account in enumerate(order)
        for card in [cards[account]]
    )


def _tiebreaks(
    contest: Contest, card: Card, scores: Mapping[int, float], tied: list[int]
) -> dict[str, float]:
    terms = contest.terms
    if terms.seats == 1:
        return {"seconds": card.ms / 1000}
    if terms.scoring == "total":
        return {"points": round(card.overall.points, 6)}
    swiss = terms.system == "swiss"
    rivals = (card.faced if swiss else card.against).items()
    if swiss:
        games = sum(scores[rival] * sums.games for rival, sums in rivals)
        found = {"buchholz": games / contest.legs}
    else:
        found = {"direct": _direct(contest, card, tied)}
    found["sonneborn_berger"] = sum(scores[rival] * sums.points for rival, sums in rivals)
    found["wins"] = card.counts["wins"]
    return {name: round(float(value), 6) for name, value in found.items()}


def _direct(contest: Contest, card: Card, tied: list[int]) -> float:
    """Points against those on the same score. It says nothing unless they have all met."""
    everyone = set(tied)
    if all(everyone - {each} <= contest.cards[each].against.keys() for each in tied):
        return sum(sums.points for rival, sums in card.against.items() if rival in everyone)
    return 0.0


def _strength(contest: Contest, card: Card) -> Strength | None:
    if not card.results or contest.terms.scoring != "points":
        return None
    elo, low, high = (
        round(value, 1) if math.isfinite(value) else None
        for value in in_elo(estimate_score(card.results, 0.5 / contest.legs))
    )
    return Strength(elo, low, high, round(superiority(card.results), 4))
