"""Finds the cards in a photo, reads them, and lists the sets."""

from collections.abc import Generator
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from plyground import Attempt, Outcome, Problem, Solver, Step, needs_extra
from plyground_plugins.games.set.photo.problem import Photo, SetPhoto
from plyground_plugins.games.set.photo.table import Table

if TYPE_CHECKING:
    from plyground_plugins.games.set.photo.sight import Sight

#: Of 255: compression alone may part the channels of a grey pixel by this much.
_GREY = 2


class Convnet(Solver[Photo, Table]):
    """Two small convolutional networks: one finds cards, and one reads them."""

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, SetPhoto) else "it only reads photos of SET"

    @cached_property
    def _sight(self) -> "Sight":
        with needs_extra("vision"):
            from plyground_plugins.games.set.photo.sight import Sight
        return Sight()

    def prepare(self, problem: Problem[Photo, Table]) -> None:
        _ = self._sight

    def solve(self, attempt: Attempt[Photo]) -> Generator[Step, None, Outcome[Table]]:
        sight, photo = self._sight, attempt.instance
        from plyground_plugins.games.set.photo.naming import all_named, named

        if np.ptp(photo[::3, ::3], axis=2).max() <= _GREY:  # the reader would guess, and be sure
            return Outcome("solved", Table(is_grey=True))
        size, readings = photo.shape[1::-1], []
        places = sight.places(photo)
        for place, reading in zip(places, sight.cards(photo, places), strict=True):
            if attempt.expired():
                return Outcome("gave up")
            attempt.counters.update(places=1, cards=int(reading is not None))
            if reading:
                readings.append(reading)
            if attempt.watched and reading:
                yield Step("improve", "card", named(reading, size))
            elif attempt.watched:
                yield Step("prune", "place", (place.quad / size).tolist())
        cards = all_named(readings, size)
        sets = tuple(
            (i, j, k)
            for (i, one), (j, two), (k, three) in combinations(enumerate(cards), 3)
            if all(len({*row}) != 2 for row in zip(one.face, two.face, three.face, strict=True))
        )
        return Outcome("solved", Table(cards, sets))
