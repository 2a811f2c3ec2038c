"""Tiny games of the kinds that a board game does not exercise."""

from plyground import CHANCE, Game, OpenGame, option

Moves = tuple[str, ...]


class Whisper(Game[tuple[str, str]]):
    """Both choose in secret. The first player wins if the choices match."""

    simultaneous = True

    def start(self):
        return "", ""

    def movers(self, state):
        return tuple(seat for seat in (0, 1) if not state[seat])

    def moves(self, state, seat):
        return ("apple", "pear") if seat == 0 else ("APPLE", "PEAR")

    def play(self, state, seat, move):
        return (move, state[1]) if seat == 0 else (state[0], move)

    def scores(self, state):
        return (1, 0) if state[0] == state[1].lower() else (0, 1)

    def view(self, state, seat):
        return {"mine": None if seat is None else state[seat], "card": f"secret-of-{seat}"}


class Dice(OpenGame[Moves]):
    """Everyone rolls once."""

    seats: int = option(2, "Number of players", least=2, most=4)

    def start(self):
        return ()

    def movers(self, state):
        seat, is_rolling = divmod(len(state), 2)
        return () if seat == self.seats else (CHANCE if is_rolling else seat,)

    def moves(self, state, seat):
        return ["roll"]

    def odds(self, state):
        return {str(face): 1 / 6 for face in range(1, 7)}

    def play(self, state, seat, move):
        return (*state, move)

    def scores(self, state):
        return [int(face) for face in state[1::2]] + [0] * (self.seats - len(state) // 2)


class Grab(OpenGame[tuple[int, ...]]):
    """The first to claim any number wins."""

    simultaneous = race = True

    def start(self):
        return ()

    def movers(self, state):
        return () if state else (0, 1)

    def moves(self, state, seat):
        return [f"n{number}" for number in range(500)]

    def play(self, state, seat, move):
        return (seat,)

    def scores(self, state):
        return [int(seat in state) for seat in (0, 1)]


class Dash(OpenGame[Moves]):
    """Run for six ticks."""

    seats = 1
    tick = 0.05

    def start(self):
        return ()

    def movers(self, state):
        return (0,) if len(state) < 6 else ()

    def moves(self, state, seat):
        return ["run", "rest"]

    def play(self, state, seat, move):
        return (*state, move)

    def scores(self, state):
        return [state.count("run")]
