"""One hand of limit poker between two seats."""

from collections.abc import Sequence
from typing import NamedTuple

from plyground import CHANCE

ANTE = 1
RANKS = "JQK"
#: Stands for a card that a viewer has not seen.
HIDDEN = "?"


class Limits(NamedTuple):
    """All that tells one kind of poker from another."""

    #: A card is a rank, followed by a suit where the deck has several.
    deck: tuple[str, ...]
    #: The size of a bet or raise in each round. A card is turned up between rounds.
    bets: tuple[int, ...]
    #: How many raises may follow a bet.
    raises: int


class Hand(NamedTuple):
    #: The seat that acts first in each round.
    opener: int
    #: Each seat's own card, as far as they have been dealt.
    cards: tuple[str, ...] = ()
    board: tuple[str, ...] = ()
    #: The moves of each betting round so far.
    rounds: tuple[tuple[str, ...], ...] = ((),)
    #: The chips that each seat has put in the pot.
    stakes: tuple[int, ...] = (ANTE, ANTE)

    @property
    def folded(self) -> bool:
        return self.rounds[-1][-1:] == ("fold",)

    def actor(self, at: int) -> int:
        """The seat that makes the move at an index of a round."""
        return (self.opener + at) % 2

    def movers(self, limits: Limits) -> tuple[int, ...]:
        betting = self.rounds[-1]
        if len(self.cards) < 2:
            return (CHANCE,)
        if self.folded:
            return ()
        if betting[-1:] == ("call",) or betting == ("check", "check"):
            return (CHANCE,) if len(self.rounds) < len(limits.bets) else ()
        return (self.actor(len(betting)),)

    def moves(self, limits: Limits) -> Sequence[str]:
        betting = self.rounds[-1]
        if "bet" not in betting:
            return "check", "bet"
        if betting.count("raise") < limits.raises:
            return "fold", "call", "raise"
        return "fold", "call"

    def dealt(self, card: str) -> "Hand":
        if len(self.cards) < 2:
            return self._replace(cards=(*self.cards, card))
        return self._replace(board=(*self.board, card), rounds=(*self.rounds, ()))

    def cost(self, seat: int, move: str, limits: Limits) -> int:
        """The chips that a move adds to the pot."""
        if move in ("check", "fold"):
            return 0
        owed = max(self.stakes) - self.stakes[seat]
        return owed if move == "call" else owed + limits.bets[len(self.rounds) - 1]

    def after(self, seat: int, move: str, limits: Limits) -> "Hand":
        stakes = list(self.stakes)
        stakes[seat] += self.cost(seat, move, limits)
        rounds = *self.rounds[:-1], (*self.rounds[-1], move)
        return self._replace(rounds=rounds, stakes=tuple(stakes))

    def shows(self, seat: int, viewer: int | None, limits: Limits) -> bool:
        """Whether a viewer sees a seat's card: its own, or any at a showdown."""
        return seat == viewer or not (self.folded or self.movers(limits))

    def paired(self, seat: int) -> bool:
        return any(card[0] == self.cards[seat][0] for card in self.board)

    def winner(self) -> int | None:
        """Who takes the pot of a finished hand, or None if it is split."""
        if self.folded:
            return self.actor(len(self.rounds[-1]))
        first, second = ((self.paired(seat), RANKS.index(self.cards[seat][0])) for seat in (0, 1))
        return None if first == second else int(second > first)

    def winnings(self) -> tuple[int, int]:
        """What each seat gains from a finished hand."""
        if (winner := self.winner()) is None:
            return 0, 0
        gain = self.stakes[1] if winner == 0 else -self.stakes[0]
        return gain, -gain


class Table(NamedTuple):
    """A match of several hands."""

    hand: Hand
    #: Which hand this is, from 1.
    number: int = 1
    #: What each seat has won in finished hands.
    chips: tuple[int, ...] = (0, 0)
    #: Kept because the next deal follows at once, and players want to see how they did.
    previous: Hand | None = None
