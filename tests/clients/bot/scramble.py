"""A tiny race, to go with the other toy games."""

from typing import NamedTuple

from plyground import OpenGame
from tests.plugins.agents import toys


class Grabbed(NamedTuple):
    by: tuple[int, ...] = ()


class Scramble(OpenGame[Grabbed]):
    """Three coins fall one by one, and whoever grabs first has it."""

    race = simultaneous = True

    def start(self):
        return Grabbed()

    def movers(self, state):
        return (0, 1) if len(state.by) < 3 else ()

    def moves(self, state, seat):
        return ["grab"]

    def play(self, state, seat, move):
        return Grabbed((*state.by, seat))

    def scores(self, state):
        return [state.by.count(0), state.by.count(1)]


ENTRIES = {"games": {**toys.ENTRIES["games"], "scramble": "tests.clients.bot.scramble:Scramble"}}
