"""A SET player that sees every set, and takes its time over saying so."""

from typing import Any

from plyground import Agent, Choice, Game, Thought, Turn, option
from plyground_plugins.games.set.cards import FACES, sets
from plyground_plugins.games.set.game import Set

#: By level, the mean seconds to spot a set that is alone on the table.
SECONDS = {1: 90.0, 2: 55.0, 3: 35.0, 4: 22.0, 5: 14.0, 6: 8.0, 7: 4.0, 8: 0.2}


class Spotter(Agent):
    """Claims a true set after a reaction time, which is shorter when there are several."""

    level: int = option(8, "From 1, which a beginner can beat, to all but instant", least=1, most=8)
    time: float | None = option(None, "Mean seconds to spot a lone set", least=0)

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Set) else "it plays only SET"

    def choose(self, turn: Turn) -> Choice:
        found = list(sets(turn.view["table"]))
        cards = turn.rng.choice(found)
        mean = SECONDS[self.level] if self.time is None else self.time
        # A glance, then a search without memory: being asked again loses only the glance.
        wait = mean * (0.2 + 0.8 * turn.rng.expovariate(len(found)))
        if turn.time_left is not None:
            wait = min(wait, turn.time_left / 2)
        # Opponents may hear the thought, so it says nothing of the sets that are left.
        note = ", ".join(str(FACES[card]) for card in cards)
        return Choice("+".join(cards), Thought(note=note), wait=wait)
