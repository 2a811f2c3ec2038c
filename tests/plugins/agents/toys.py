"""Tiny games, one for each trait that agents and commands must cope with."""

from typing import NamedTuple

from plyground import CHANCE, Game, OpenGame, option


class Pile(NamedTuple):
    left: int
    mover: int
    last: int = 0


class Heap(OpenGame[Pile]):
    """Take one or two; the last to take wins. Whoever takes two moves again."""

    seats: int = option(2, "Number of players", least=1, most=3)
    size: int = option(6, "Counters", least=1)

    def start(self):
        return Pile(self.size, 0)

    def movers(self, state):
        return (state.mover,) if state.left else ()

    def moves(self, state, seat):
        return ["1", "2"][: state.left]

    def play(self, state, seat, move):
        return Pile(state.left - int(move), seat if move == "2" else (seat + 1) % self.seats, seat)

    def scores(self, state):
        return [float(not state.left and seat == state.last) for seat in range(self.seats)]


class Played(NamedTuple):
    moves: tuple[str, ...] = ()


class Die(OpenGame[Played]):
    """A die is thrown in the open, and the first seat wins by naming it."""

    def start(self):
        return Played()

    def movers(self, state):
        return [(CHANCE,), (0,), ()][len(state.moves)]

    def odds(self, state):
        return {"one": 0.5, "two": 0.5, "three": 0.0}

    def moves(self, state, seat):
        return ["one", "two", "three"]

    def play(self, state, seat, move):
        return Played((*state.moves, move))

    def scores(self, state):
        won = len(state.moves) == 2 and state.moves[0] == state.moves[1]
        return [float(won), float(not won)]


class Lottery(Game[tuple]):
    """Guess whether a hidden number is odd."""

    def start(self):
        return ()

    def movers(self, state):
        return [(CHANCE,), (0,), ()][len(state)]

    def roll(self, state, rng):
        return str(rng.randrange(10**9))

    def moves(self, state, seat):
        return ["even", "odd"]

    def play(self, state, seat, move):
        return (*state, int(move) if seat == CHANCE else int(move == "odd"))

    def scores(self, state):
        return [float(sum(state) % 2 == 0), 0.5]

    def view(self, state, seat):
        return {"played": len(state)}


class Pennies(Game[tuple]):
    """Both show a coin at once, and the first seat wins if they match."""

    simultaneous = True

    def start(self):
        return (None, None)

    def movers(self, state):
        return tuple(seat for seat in (0, 1) if state[seat] is None)

    def moves(self, state, seat):
        return ["heads", "tails"]

    def play(self, state, seat, move):
        return (move, state[1]) if seat == 0 else (state[0], move)

    def scores(self, state):
        return [float(state[0] == state[1]), 0.5]

    def view(self, state, seat):
        return {"shown": [coin is not None for coin in state]}

    def sample(self, view, rng):
        return tuple(rng.choice(["heads", "tails"]) if shown else None for shown in view["shown"])


ENTRIES = {
    "games": {
        game.__name__.lower(): f"tests.plugins.agents.toys:{game.__name__}"
        for game in (Heap, Die, Lottery, Pennies)
    }
}
