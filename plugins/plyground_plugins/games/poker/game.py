"""Kuhn and Leduc poker as matches of several hands."""

import dataclasses
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Self

from plyground import CHANCE, Game, Scene, option
from plyground_plugins.games.poker.drawing import Picture
from plyground_plugins.games.poker.hand import HIDDEN, Hand, Limits, Table

#: How long `cfr` has studied the game at levels 1 to 7. After one iteration it plays at random.
_ITERATIONS = 1, 2, 4, 8, 16, 32, 100


class Poker(Game[Table]):
    limits: ClassVar[Limits]
    hands: int = option(10, "Hands in a match", least=1, most=500)

    def start(self) -> Table:
        return Table(Hand(opener=0))

    def movers(self, state: Table) -> tuple[int, ...]:
        return state.hand.movers(self.limits)

    def moves(self, state: Table, seat: int) -> Sequence[str]:
        return state.hand.moves(self.limits)

    def odds(self, state: Table) -> Mapping[str, float]:
        left = self._undealt(state.hand)
        return dict.fromkeys(left, 1 / len(left))

    def play(self, state: Table, seat: int, move: str) -> Table:
        hand, number, chips, previous = state
        hand = hand.dealt(move) if seat == CHANCE else hand.after(seat, move, self.limits)
        if hand.movers(self.limits):
            return Table(hand, number, chips, previous)
        chips = tuple(had + won for had, won in zip(chips, hand.winnings(), strict=True))
        if number >= self.hands:
            return Table(hand, number, chips, previous)
        return Table(Hand(opener=1 - hand.opener), number + 1, chips, previous=hand)

    def scores(self, state: Table) -> Sequence[float]:
        return state.chips

    def view(self, state: Table, seat: int | None) -> Any:
        return {
            "seat": seat,
            "number": state.number,
            "chips": list(state.chips),
            "hand": self._seen(state.hand, seat),
            "previous": state.previous and self._seen(state.previous, seat),
        }

    def announce(self, state: Table, seat: int, move: str, viewer: int | None) -> str | None:
        receiver = len(state.hand.cards)
        return None if receiver < 2 and viewer != receiver else move

    def sample(self, view: Any, rng: Random) -> Table:
        table = _table(view)
        previous = table.previous and self._filled(table.previous, rng)
        return table._replace(hand=self._filled(table.hand, rng), previous=previous)

    def twin(self, state: Table, seat: int | None, rng: Random) -> Table:
        def redealt(hand: Hand) -> Hand:
            if not (hand.movers(self.limits) or hand.folded):
                return hand  # a showdown
            cards = (card if owner == seat else HIDDEN for owner, card in enumerate(hand.cards))
            return self._filled(hand._replace(cards=tuple(cards)), rng)

        previous = state.previous and redealt(state.previous)
        return state._replace(hand=redealt(state.hand), previous=previous)

    def infoset(self, view: Any) -> Hashable:
        hand = view["hand"]
        betting = " / ".join(map(" ".join, hand["rounds"]))
        return " ".join([hand["cards"][view["seat"]], *hand["board"]]) + f": {betting}".rstrip()

    def episode(self) -> Self:
        return dataclasses.replace(self, hands=1)

    def opponent(self, level: int) -> str | None:
        return f"cfr:iterations={_ITERATIONS[level - 1]}" if level < 8 else "cfr"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return self._picture(view).text()

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return self._picture(view).scene(legal)

    def _picture(self, view: Any) -> Picture:
        return Picture(_table(view), view["seat"], self.limits, self.hands)

    def _undealt(self, hand: Hand) -> list[str]:
        return [card for card in self.limits.deck if card not in hand.cards + hand.board]

    def _filled(self, hand: Hand, rng: Random) -> Hand:
        drawn = rng.sample(self._undealt(hand), hand.cards.count(HIDDEN))
        return hand._replace(cards=tuple(drawn.pop() if c == HIDDEN else c for c in hand.cards))

    def _seen(self, hand: Hand, viewer: int | None) -> dict[str, Any]:
        return {
            "opener": hand.opener,
            "cards": [
                card if hand.shows(owner, viewer, self.limits) else HIDDEN
                for owner, card in enumerate(hand.cards)
            ],
            "board": list(hand.board),
            "rounds": [list(moves) for moves in hand.rounds],
            "stakes": list(hand.stakes),
        }


def _table(view: Any) -> Table:
    """A view as a state in which some cards are `HIDDEN`."""

    def hand(seen: Any) -> Hand:
        cards, board, rounds = seen["cards"], seen["board"], map(tuple, seen["rounds"])
        return Hand(seen["opener"], (*cards,), (*board,), (*rounds,), (*seen["stakes"],))

    previous = view["previous"] and hand(view["previous"])
    return Table(hand(view["hand"]), view["number"], tuple(view["chips"]), previous)


class Kuhn(Poker):
    """The deck is a jack, a queen and a king. Each player antes a chip and is dealt one card.

    Check or bet one chip; facing a bet, call or fold. Unless someone folds, the higher card takes
    the pot. Players take turns to act first, and whoever has won more chips after the last hand
    wins the match.
    """

    title = "Kuhn poker"
    limits = Limits(deck=("J", "Q", "K"), bets=(1,), raises=0)


class Leduc(Poker):
    """The deck is two jacks, two queens and two kings. Each player antes a chip and gets one card.

    After a round of betting a shared card is turned up, and there is a second round. Bets are two
    chips in the first round and four in the second, and each round allows a bet and one raise.
    Unless someone folds, a pair with the shared card takes the pot, or else the higher card.
    Players take turns to act first, and whoever has won more chips after the last hand wins the
    match.
    """

    title = "Leduc poker"
    limits = Limits(deck=("Js", "Jh", "Qs", "Qh", "Ks", "Kh"), bets=(2, 4), raises=1)
