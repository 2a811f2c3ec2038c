"""Poker as text and as a card table, from a state whose unseen cards are `HIDDEN`."""

from collections.abc import Iterator, Sequence

from plyground import Action, Card, Disc, Line, Polygon, Rect, Scene, Shape, Sprite, Text
from plyground_plugins.games.poker.hand import HIDDEN, Hand, Limits, Table

_WIDTH, _HEIGHT = 10.0, 8.6
_X, _Y = 5.0, 3.5  # the middle of the table
_DECK = 2.0, _Y
_KEYS = {"check": "c", "call": "c", "bet": "b", "raise": "r", "fold": "f"}
_RANK_NAMES = {"J": "jack", "Q": "queen", "K": "king"}

Art = tuple[Rect | Disc | Polygon | Line | Text, ...]


def _face(card: str) -> Art:
    """Suits are drawn, because many fonts lack them."""
    ink, flip, y = ("red", 1, 0.3) if card.endswith("h") else ("black", -1, 0.28)
    lobes = [Disc(x, y - 0.06 * flip, 0.105, fill=ink) for x in (-0.095, 0.095)]
    point = Polygon(((-0.175, y + 0.009 * flip), (0, y - 0.06 * flip), (0.175, y + 0.009 * flip),
                     (0, y + 0.21 * flip)), fill=ink)  # fmt: skip
    stem = [Polygon(((0, y), (0.07, y + 0.25), (-0.07, y + 0.25)), fill=ink)] * (flip < 0)
    return Text(0, -0.27, card[0], 0.58, ink, bold=True), *lobes, point, *stem


def _chip(colour: str) -> Art:
    rim = Disc(0, 0, 0.5, fill=colour, stroke="white", weight=0.07)
    return rim, Disc(0, 0, 0.27, stroke="white", weight=0.07)


class Picture:
    """What one viewer sees. A spectator looks over the first seat's shoulder."""

    def __init__(self, table: Table, viewer: int | None, limits: Limits, hands: int) -> None:
        self.table, self.viewer, self.limits, self.hands = table, viewer, limits, hands
        self.hand = table.hand
        self.near = viewer or 0
        self.over = not table.hand.movers(limits)

    def text(self) -> str:
        hand, lines = self.hand, []
        if previous := self.table.previous:
            lines += [f"Last hand: {self._outcome(previous)}", ""]
        board = f", board {' '.join(hand.board)}" if hand.board else ""
        lines.append(f"{self._heading()}: pot {sum(hand.stakes)}{board}")
        for seat in 1 - self.near, self.near:
            card = hand.cards[seat] if seat < len(hand.cards) else ""
            card = card.ljust(len(self.limits.deck[0]), HIDDEN)
            chips = f"staked {hand.stakes[seat]:<2}  chips {_signed(self.table.chips[seat]):<4}"
            lines.append(f"  {self._name(seat):8}  [{card}]  {chips}  {self._moves(seat)}")
        lines += [self._caption()] * bool(self._caption())
        return "\n".join(line.rstrip() for line in lines)

    def scene(self, legal: Sequence[str]) -> Scene:
        shapes = (*self._table(), *self._seat(0), *self._seat(1), *self._last_hand())
        faces = {shape.art for shape in shapes if isinstance(shape, Card) and shape.art}
        art = {card: _face(card) for card in sorted(faces)}
        art |= {f"chip{seat}": _chip(f"seat{seat}") for seat in (0, 1)}
        actions = tuple(
            Action(move, keys=(_KEYS[move],), label=self._label(move)) for move in legal
        )
        return Scene(_WIDTH, _HEIGHT, shapes, (), actions, art=dict(art), caption=self._caption())

    def _table(self) -> Iterator[Shape]:
        yield Rect(0.2, 0.75, 9.6, 5.5, 2.75, fill="board-dark")
        yield Rect(0.45, 1.0, 9.1, 5.0, 2.5, fill="felt", stroke="felt-line", weight=0.07)
        yield Text(0.3, 0.4, self._heading(), 0.28, "muted", align="left")
        for depth in 0.06, 0.0:
            yield Card(_DECK[0] + depth, _Y + depth, 0.95, 1.33, face_up=False)
        for at in range(len(self.limits.bets) - 1):
            x = _X + 1.1 * at
            yield Rect(x - 0.475, _Y - 0.665, 0.95, 1.33, 0.1, stroke="felt-line")
            if at < len(self.hand.board):
                yield _card(self.hand.board[at], f"{self.table.number}-board{at}", x, _Y, 0.95)
        pot = 7.8 if len(self.limits.bets) > 1 else _X
        yield Rect(pot - 0.85, _Y - 0.32, 1.7, 0.64, 0.32, fill="felt-line")
        yield Text(pot, _Y, f"Pot {sum(self.hand.stakes)}", 0.34, "white", bold=True)

    def _seat(self, seat: int) -> Iterator[Shape]:
        hand, number, side = self.hand, self.table.number, 1 if seat == self.near else -1
        y = _Y + 1.6 * side
        if seat < len(hand.cards):
            yield _card(hand.cards[seat], f"{number}-card{seat}", _X, y, 0.95)
        for chip in range(hand.stakes[seat]):
            place = 6.1 + 0.52 * (chip // 5), y + 0.15 - 0.09 * (chip % 5)
            yield Sprite(*place, f"chip{seat}", 0.44, id=f"{number}-chip{seat}-{chip}")
        yield Text(4.25, y, self._moves(seat), 0.22, "white", align="right")

        y, acting = _Y + 2.85 * side, hand.movers(self.limits) == (seat,)
        edge, weight = (f"seat{seat}", 0.07) if acting else ("line", 0.02)
        yield Rect(3.5, y - 0.32, 3, 0.64, 0.32, fill="surface", stroke=edge, weight=weight)
        yield Text(3.8, y, self._name(seat), 0.3, f"seat{seat}", align="left", bold=True)
        chips = self.table.chips[seat]
        tone = "good" if chips > 0 else "bad" if chips else "muted"
        yield Text(6.2, y, _signed(chips), 0.3, tone, align="right", bold=True)
        if seat == hand.opener:
            yield Disc(3.05, y, 0.27, fill="gold", id="opener")
            yield Text(3.05, y, "1st", 0.2, "black", bold=True, id="opener-label")

    def _last_hand(self) -> Iterator[Shape]:
        """Its cards keep their ids, so they slide off the table and turn over at a showdown."""
        if not (hand := self.table.previous):
            return
        number, y = self.table.number - 1, 7.7
        yield Rect(0.2, y - 0.7, 9.6, 1.4, 0.2, fill="surface", stroke="line", weight=0.02)
        yield Text(0.5, y - 0.25, "Last hand", 0.22, "muted", align="left")
        yield Text(0.5, y + 0.2, self._outcome(hand, cards=False), 0.26, align="left")
        cards = [(hand.cards[s], f"card{s}", self._name(s)) for s in (self.near, 1 - self.near)]
        cards[1:1] = [(card, f"board{at}", "Board") for at, card in enumerate(hand.board)]
        for at, (card, name, owner) in enumerate(cards):
            x = 9.15 - 0.95 * (len(cards) - 1 - at)
            yield _card(card, f"{number}-{name}", x, y - 0.15, 0.58)
            yield Text(x, y + 0.46, owner, 0.17, "muted")

    def _heading(self) -> str:
        return f"Hand {self.table.number} of {self.hands}"

    def _name(self, seat: int) -> str:
        if self.viewer is None:
            return f"Player {seat + 1}"
        return "You" if seat == self.viewer else "Opponent"

    def _moves(self, seat: int) -> str:
        hand = self.hand
        rounds = ([m for at, m in enumerate(r) if hand.actor(at) == seat] for r in hand.rounds)
        return " / ".join(", ".join(moves) for moves in rounds if moves)

    def _label(self, move: str) -> str:
        cost = self.hand.cost(self.near, move, self.limits)
        if move == "raise":
            return f"Raise by {self.limits.bets[len(self.hand.rounds) - 1]}"
        return f"{move.capitalize()} {cost}" if cost else move.capitalize()

    def _caption(self) -> str:
        if self.over:
            return self._outcome(self.hand)
        owed = self.hand.cost(self.near, "call", self.limits)
        return f"{owed} to call" if owed and self.viewer is not None else ""

    def _outcome(self, hand: Hand, cards: bool = True) -> str:
        if (winner := hand.winner()) is None:
            words = "The pot was split"
        else:
            words = f"{self._name(winner)} won {hand.winnings()[winner]}"
            if hand.folded:
                return f"{words} on a fold"
            rank = _RANK_NAMES[hand.cards[winner][0]]
            words += f" with a pair of {rank}s" if hand.paired(winner) else f" with a {rank}"
        first = self.near if winner is None else winner
        board = f", board {' '.join(hand.board)}" if hand.board else ""
        shown = f" ({hand.cards[first]} against {hand.cards[1 - first]}{board})"
        return words + shown * cards


def _card(card: str, name: str, x: float, y: float, width: float) -> Card:
    seen = card != HIDDEN
    return Card(x, y, width, 1.4 * width, art=card if seen else None, face_up=seen, id=name)


def _signed(chips: int) -> str:
    return f"{chips:+}" if chips else "0"
