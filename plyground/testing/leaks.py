"""Checks that no viewer can tell apart two states that differ only in what is secret from them."""

from collections.abc import Mapping
from itertools import combinations
from random import Random
from typing import Any

from plyground.errors import brief
from plyground.game import CHANCE, Game
from plyground.testing.report import require, who
from plyground.testing.rules import odds_at
from plyground.testing.views import legal_for, viewers

#: For each mover, some of its moves and the states that they lead to.
Outcomes = Mapping[int, Mapping[str, Any]]


def check_announced_openly(game: Game[Any], state: Any, outcomes: Outcomes) -> None:
    for seat, moves in outcomes.items():
        for move in moves:
            require(
                all(game.announce(state, seat, move, viewer) for viewer in viewers(game)),
                f"announce() keeps {move!r} from a viewer, so set secret = True",
            )


class LeakHunt:
    """Looks for leaks at each state that it is shown, and then judges whether it looked well."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        #: The viewers from whom a move has hidden something, and those whose twin has differed.
        self._blinded: set[int | None] = set()
        self._varied: set[int | None] = set()

    def check(self, state: Any, outcomes: Outcomes, rng: Random) -> None:
        for viewer in viewers(self.game):
            twin = self.game.twin(state, viewer, rng)
            if twin != state:
                self._varied.add(viewer)
                self._compare_frames(state, twin, viewer)
            for seat, after in outcomes.items():
                self._compare_announcements(state, twin, seat, after, viewer)
                if seat != viewer:
                    self._compare_alternatives(state, seat, after, viewer)

    def conclude(self) -> None:
        """A twin that varies nothing would let any leak through."""
        for viewer in viewers(self.game):
            tested = viewer in self._varied or viewer not in self._blinded
            require(tested, f"twin() never varies what is hidden from {who(viewer)}")
        require(self._varied, "twin() never varies anything; with no secrets, set secret = False")

    def _compare_frames(self, state: Any, twin: Any, viewer: int | None) -> None:
        real, other = self._frame(state, viewer), self._frame(twin, viewer)
        for part in real:
            require(
                real[part] == other[part],
                f"a secret leaks to {who(viewer)} through the {part}: "
                f"{brief(real[part], 300)}, but for a twin {brief(other[part], 300)}",
            )

    def _frame(self, state: Any, viewer: int | None) -> dict[str, Any]:
        game = self.game
        view, legal = game.view(state, viewer), legal_for(game, state, viewer)
        return {
            "view": view,
            "movers": game.movers(state),
            "legal moves": legal,
            "text": game.text(view, legal),
            "scene": game.scene(view, legal),
        }

    def _compare_announcements(
        self, state: Any, twin: Any, seat: int, after: Mapping[str, Any], viewer: int | None
    ) -> None:
        """A move that looks the same in a state and its twin must be announced the same."""
        game = self.game
        possible = (odds_at(game, twin) or ()) if seat == CHANCE else game.moves(twin, seat)
        for move in filter(possible.__contains__, after):
            if game.view(after[move], viewer) == game.view(game.play(twin, seat, move), viewer):
                real, other = (game.announce(s, seat, move, viewer) for s in (state, twin))
                require(
                    real == other,
                    f"a secret leaks to {who(viewer)} through announce(): "
                    f"{move!r} is told as {real!r}, but in a twin as {other!r}",
                )

    def _compare_alternatives(
        self, state: Any, seat: int, after: Mapping[str, Any], viewer: int | None
    ) -> None:
        """Two moves whose different effects the view hides must be announced the same."""
        seen = {move: self.game.view(after[move], viewer) for move in after}
        told = {move: self.game.announce(state, seat, move, viewer) for move in after}
        for one, other in combinations(after, 2):
            if seen[one] == seen[other] and after[one] != after[other]:
                self._blinded.add(viewer)
                require(
                    told[one] == told[other],
                    f"a secret leaks to {who(viewer)} through announce(): the view hides whether "
                    f"{who(seat)} played {one!r} or {other!r}, but they are told as "
                    f"{told[one]!r} and {told[other]!r}",
                )
