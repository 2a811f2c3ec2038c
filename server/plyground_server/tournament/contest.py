"""A tournament as its log and its games' outcomes have left it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from plyground.protocol import Trial
from plyground_server.match.events import Member
from plyground_server.tournament.cards import Card, Sums
from plyground_server.tournament.events import (
    Announced,
    Began,
    Closed,
    Drawn,
    Entered,
    Event,
    Finished,
    Invited,
    Withdrew,
)
from plyground_server.tournament.outcomes import BYE, Outcome
from plyground_server.tournament.schedules import turned


class Fixture(NamedTuple):
    """One game that has been drawn: its round, from 1, and the accounts by seat."""

    round: int
    table: tuple[int, ...]


class Contest:
    """It changes only once the change is stored. Fixtures go by their index in `fixtures`."""

    def __init__(self, number: int, name: str, terms: Announced) -> None:
        #: The key in storage, which grows with time, and what clients call the tournament.
        self.number, self.id, self.terms = number, name, terms
        #: How many games a pairing plays.
        self.legs = terms.seats if terms.pairs else 1
        #: How many events the log holds.
        self.seq = 1
        self.status: Literal["open", "live", "over"] = "open"
        #: By account, in order of entry.
        self.cards: dict[int, Card] = {}
        self.invited: dict[int, Member] = {}
        self.rounds = self.drawn = self.round = 0
        self.fixtures: list[Fixture] = []
        #: Every fixture is in one of these three.
        self.waiting: dict[int, Fixture] = {}
        self.live: dict[int, Fixture] = {}
        self.outcomes: dict[int, Outcome] = {}
        self.matches: dict[int, str] = {}
        self.byes = 0
        #: The least that anyone has scored, or 0.
        self.lowest = 0.0
        self.reason: str | None = None
        self.trial: Trial | None = None
        #: Why this server cannot go on with it, which is not stored.
        self.held: str | None = None

    def apply(self, event: Event) -> None:
        self.seq += 1
        match event:
            case Invited(member):
                self.invited[member.account] = member
            case Entered(occupant):
                self.invited.pop(occupant.account, None)
                self.cards.setdefault(occupant.account, Card(occupant)).withdrawn = False
            case Withdrew(account) if account in self.invited:
                del self.invited[account]
            case Withdrew(account) if self.status == "open":
                del self.cards[account]
            case Withdrew(account):
                self.cards[account].withdrawn = True
            case Began(rounds):
                self.status, self.rounds = "live", rounds
                if self.terms.system != "swiss":
                    self.invited = {}
            case Drawn(tables):
                self.drawn += 1
                for table in tables:
                    self._add_pairing(table)
            case Closed(reason, trial):
                self.reason, self.trial, self.invited = reason, trial, {}
            case Finished():
                self.status = "over"

    def _add_pairing(self, table: tuple[int, ...]) -> None:
        for leg in range(self.legs):
            number = len(self.fixtures)
            self.fixtures.append(Fixture(self.drawn, turned(table, leg)))
            self.waiting[number] = self.fixtures[number]
            if len(table) < self.terms.seats:
                self.byes += 1
                self.decide(number, BYE)

    def start(self, number: int, match: str) -> None:
        self.live[number] = self.waiting.pop(number)
        self.matches[number] = match
        self.round = max(self.round, self.live[number].round)

    def decide(self, number: int, outcome: Outcome) -> None:
        fixture = self.live.pop(number, None) or self.waiting.pop(number)
        self.outcomes[number] = outcome
        self.round = max(self.round, fixture.round)
        self._count(number, outcome)

    def correct(self, outcomes: Mapping[int, Outcome]) -> None:
        """Replace the outcomes of some games that were decided, and count them all again."""
        decided, self.outcomes, self.lowest = {**self.outcomes, **outcomes}, {}, 0.0
        self.cards = {key: Card(card.occupant, card.withdrawn) for key, card in self.cards.items()}
        for number, outcome in decided.items():
            self.outcomes[number] = outcome
            self._count(number, outcome)

    def rename(self, names: Mapping[int, str]) -> None:
        """Show some accounts under the names that they have now."""
        self.terms = replace(self.terms, organiser=self.terms.organiser.renamed(names))
        self.invited = {key: member.renamed(names) for key, member in self.invited.items()}
        for card in self.cards.values():
            card.occupant = card.occupant.renamed(names)

    def _count(self, number: int, outcome: Outcome) -> None:
        fixture = self.fixtures[number]
        if outcome.scored:
            self.lowest = min(self.lowest, *outcome.scores)
        for account in fixture.table:
            self.cards[account].add(outcome, fixture.table)
        if self.terms.seats == 2:
            self._note_result(number - number % self.legs)

    def _note_result(self, first: int) -> None:
        legs = range(first, first + self.legs)
        if all(leg in self.outcomes and self.outcomes[leg].played for leg in legs):
            for account in self.fixtures[first].table:
                points = [
                    self.outcomes[leg].points(self.fixtures[leg].table.index(account))
                    for leg in legs
                ]
                self.cards[account].results.append(sum(points) / self.legs)

    def score(self, card: Card, sums: Sums | None = None) -> float:
        """What all of an entrant's games are worth, or some of them.

        Where totals count, an opponent's crash must neither help nor harm, so such a game is worth
        the entrant's own mean. The one who forfeits gets the lowest score that anyone has had.
        """
        sums = sums or card.overall
        if self.terms.scoring == "points":
            return round(sums.points, 6)
        stand_ins = sums.excused * card.overall.mean + sums.forfeited * self.lowest
        return round(sums.total + stand_ins, 6)

    @property
    def field(self) -> list[int]:
        """The accounts that have entered and not withdrawn."""
        return [account for account, card in self.cards.items() if not card.withdrawn]

    @property
    def takes_entries(self) -> bool:
        late = self.terms.system == "swiss" and self.drawn < self.rounds
        return self.reason is None and (self.status == "open" or late)

    def members(self) -> set[int]:
        return {self.terms.organiser.account, *self.cards, *self.invited}
