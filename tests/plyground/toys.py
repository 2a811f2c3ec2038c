"""Small games that keep the contract, one of each kind."""

from typing import NamedTuple

from plyground import CHANCE, Action, BadInput, Disc, Game, OpenGame, Scene, Spot, option


class Pile(NamedTuple):
    left: int
    turn: int = 0
    gone: tuple[int, ...] = ()


class Nim(OpenGame[Pile]):
    """Take one or two. Whoever takes the last wins."""

    seats: int = option(2, "Number of players", least=1, most=4)
    size: int = 7

    def start(self):
        return Pile(self.size)

    def movers(self, state):
        return (state.turn,) if state.left else ()

    def moves(self, state, seat):
        return ["1", "2"][: state.left]

    def play(self, state, seat, move):
        left = state.left - int(move)
        return Pile(left, self.next(seat, state.gone) if left else seat, state.gone)

    def next(self, seat, gone):
        order = [(seat + step + 1) % self.seats for step in range(self.seats)]
        return next(other for other in order if other not in gone)

    def forfeit(self, state, seat):
        gone = (*state.gone, seat)
        if self.seats - len(gone) < 2:
            return None
        return Pile(state.left, self.next(seat, gone) if state.turn == seat else state.turn, gone)

    def scores(self, state):
        return [float(not state.left and seat == state.turn) for seat in range(self.seats)]

    def scene(self, view, legal):
        actions = tuple(Action(move, (move,)) for move in legal)
        shapes = (Disc(1, 0.5, 0.4, fill="gold", id="pile"),)
        return Scene(2, 1, shapes, (Spot("1", 0, 0), Spot("2", 1, 0)), actions)

    def write_position(self, state):
        return f"{state.left} {state.turn}"

    def read_position(self, text):
        try:
            left, turn = map(int, text.split())
        except ValueError:
            raise BadInput("a position is two numbers") from None
        return Pile(left, turn)


class Deal(NamedTuple):
    card: str | None = None
    guess: str | None = None


class Guess(Game[Deal]):
    """Seat 0 is dealt a card face down, and seat 1 guesses it."""

    def start(self):
        return Deal()

    def movers(self, state):
        return () if state.guess else (1,) if state.card else (CHANCE,)

    def odds(self, state):
        return dict.fromkeys("JQK", 1 / 3)

    def moves(self, state, seat):
        return tuple("JQK")

    def play(self, state, seat, move):
        return Deal(move) if seat == CHANCE else Deal(state.card, move)

    def scores(self, state):
        right = state.guess is not None and state.guess == state.card
        return [not right, right]

    def view(self, state, seat):
        shown = seat == 0 or not state.card
        return {"card": state.card if shown else "?", "guess": state.guess}

    def announce(self, state, seat, move, viewer):
        return move if seat != CHANCE or viewer == 0 else None

    def sample(self, view, rng):
        return Deal(rng.choice("JQK") if view["card"] == "?" else view["card"], view["guess"])

    def twin(self, state, seat, rng):
        return state._replace(card=rng.choice("JQK")) if state.card and seat != 0 else state


class Pennies(Game[tuple]):
    """Both choose a side at once. Seat 0 wins if they match."""

    simultaneous = True

    def start(self):
        return None, None

    def movers(self, state):
        return tuple(seat for seat in (0, 1) if not state[seat])

    def moves(self, state, seat):
        return "heads", "tails"

    def play(self, state, seat, move):
        return (move, state[1]) if seat == 0 else (state[0], move)

    def scores(self, state):
        return [state[0] == state[1], state[0] != state[1]]

    def view(self, state, seat):
        return [side if at == seat or all(state) else bool(side) for at, side in enumerate(state)]

    def twin(self, state, seat, rng):
        if all(state):
            return state
        return tuple(
            rng.choice(["heads", "tails"]) if side and at != seat else side
            for at, side in enumerate(state)
        )


class Coins(NamedTuple):
    owners: tuple[int | None, ...]


class Grab(OpenGame[Coins]):
    """Race for the coins on the table."""

    simultaneous = True
    race = True
    coins: int = 3

    def start(self):
        return Coins((None,) * self.coins)

    def movers(self, state):
        return (0, 1) if None in state.owners else ()

    def moves(self, state, seat):
        return [str(coin) for coin, owner in enumerate(state.owners) if owner is None]

    def play(self, state, seat, move):
        return Coins((*state.owners[: int(move)], seat, *state.owners[int(move) + 1 :]))

    def scores(self, state):
        return [state.owners.count(seat) for seat in (0, 1)]
