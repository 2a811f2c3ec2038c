"""An agent's search of one turn, as a show."""

import dataclasses
from collections.abc import Callable, Mapping
from contextlib import closing
from random import Random
from typing import Any

from plyground import Agent, Choice, Game, Scene, Thought, TreeStep, Turn, ask, load_agent
from plyground_clients.thoughts import details
from plyground_clients.watching.agents import with_defaults
from plyground_clients.watching.show import Ending, Show, Tone
from plyground_clients.watching.tree.drawing import draw
from plyground_clients.watching.tree.follower import Follower
from plyground_clients.watching.tree.text import write

_TONES: dict[str, Tone] = {
    "down": "good",
    "up": "accent",
    "cut": "bad",
    "select": "accent",
    "expand": "good",
    "simulate": "warn",
    "update": "accent",
}


def check_agent(spec: str, game: Game[Any]) -> None:
    """Refuse bad options before any screen is taken over."""
    _load(spec, game).close()


def _load(spec: str, game: Game[Any]) -> Agent:
    return load_agent(with_defaults(spec, game, watched=True), game)


class SearchShow(Show):
    def __init__(
        self,
        spec: str,
        turn: Turn,
        seed: int,
        told: Callable[[Choice], object] = lambda choice: None,
    ) -> None:
        super().__init__()
        self.title = f"{turn.game.title} by {spec}"
        self._spec, self._turn, self._seed, self._told = spec, turn, seed, told
        self._tree = Follower(turn)

    def prepare(self) -> None:
        """The searches that can be watched are plain Python."""

    def run(self, stepped: Callable[[Tone], object]) -> Ending:
        def watch(step: TreeStep) -> None:
            self._tree.apply(step)
            stepped(_TONES.get(step.kind, "ink"))

        rng = Random(self._seed)
        turn = dataclasses.replace(self._turn, rng=rng, cancelled=self.cancelled, watch=watch)
        with closing(_load(self._spec, turn.game)) as agent:
            self._choice = choice = ask(agent, turn)
        self._tree.finish(choice)
        verdict = f"{turn.game.sides[turn.seat]} plays {choice.move}"
        return Ending(verdict, "good", "\n".join(details(choice.thought or Thought())))

    def tell(self) -> None:
        self._told(self._choice)

    def scene(self) -> Scene:
        return draw(self._tree)

    def text(self) -> str:
        return write(self._tree)

    def counters(self) -> Mapping[str, int]:
        return dict(self._tree.counters)

    def again(self) -> Show:
        return SearchShow(self._spec, self._turn, self._seed, self._told)
