"""Turns clicks and keys into the moves of a scene. It draws nothing and knows no pixels."""

from collections.abc import Collection, Sequence

from plyground.scene import Action, Point, Scene, Spot


class Entry:
    """A move in the making, with the player's flags and keyboard cursor."""

    def __init__(self, scene: Scene) -> None:
        #: The spots clicked so far.
        self.picked: tuple[str, ...] = ()
        self.flags: set[str] = set()
        self.cursor: Spot | None = None
        self.show(scene)

    def show(self, scene: Scene) -> None:
        """Go on in a new scene, keeping as much of the move as can still be finished."""
        self.scene = scene
        self.spots = {spot.name: spot for spot in scene.spots}
        self._pick(tuple(name for name in self.picked if name in self.spots))
        if not self._open:
            self.clear()
        if scene.actions:  # nothing is flaggable while it is not our turn
            self.flags &= set(scene.flaggable)
        if self.cursor:
            self.cursor = self.spots.get(self.cursor.name) or self.spot_at(self.cursor.centre)

    def clear(self) -> None:
        self._pick(())

    @property
    def any_order(self) -> bool:
        return any(action.any_order for action in self._open)

    @property
    def carries(self) -> bool:
        """Whether the clicks so far lead from one spot to another, as a piece's would."""
        return bool(self.picked and self.targets) and not self.any_order

    def leads_on(self) -> set[str]:
        """The targets that do not finish a move."""
        at = len(self.picked)
        return {a.clicks[at] for a in self._open if len(a.clicks) > at + 1 and not a.any_order}

    def spot_at(self, point: Point) -> Spot | None:
        return next((spot for spot in reversed(self.scene.spots) if holds(spot, point)), None)

    def click(self, name: str | None) -> str | None:
        """Click a spot, or nothing. Returns the move that this finishes, if only one can follow."""
        if name is None or name in self.flags:
            self.clear()
        elif name in self.targets:
            self._pick((*self.picked, name))
        elif name in self.picked and self.any_order:
            self._pick(tuple(each for each in self.picked if each != name))
        elif self.picked:
            again = self.picked == (name,)
            self.clear()
            if not again and (name in self.leads_on() or self.any_order):
                return self.click(name)
        if self.picked and not self.targets and len(self.choices) == 1:
            return None if self.choices[0].keys else self.choices[0].move
        return None

    def press(self, held: Collection[str]) -> str | None:
        """The move that exactly these keys make."""
        wanted = set(held)
        return next((a.move for a in self.choices if a.keys and set(a.keys) == wanted), None)

    def flag(self, name: str) -> None:
        if name in self.scene.flaggable:
            self.flags ^= {name}

    def steer(self, dx: int, dy: int) -> None:
        """Move the cursor. Sideways it goes in reading order, so that it can reach every spot."""
        order = sorted(self.scene.spots, key=lambda spot: (round(spot.centre[1], 3), spot.x))
        if not order:
            return
        if self.cursor is None:
            self.cursor = next((spot for spot in order if spot.name in self.targets), order[0])
        elif dx:
            self.cursor = order[(order.index(self.cursor) + dx) % len(order)]
        else:
            x, y = self.cursor.centre
            ahead = [spot for spot in order if (spot.centre[1] - y) * dy > 1e-3]
            self.cursor = min(
                ahead,
                key=lambda spot: (round(abs(spot.centre[1] - y), 3), abs(spot.centre[0] - x)),
                default=self.cursor,
            )

    def _pick(self, picked: tuple[str, ...]) -> None:
        self.picked, at = picked, len(picked)
        self._open = [action for action in self.scene.actions if _begins(action, picked)]
        #: The moves that need no more clicks. Each is offered as a button.
        self.choices = [action for action in self._open if len(action.clicks) == at]
        #: The spots that may be clicked next.
        self.targets: set[str] = set()
        for action in self._open:
            if action.any_order:
                self.targets.update(name for name in action.clicks if name not in picked)
            else:
                self.targets.update(action.clicks[at : at + 1])
        self.targets &= self.spots.keys()


def holds(spot: Spot, point: Point) -> bool:
    return 0 <= point[0] - spot.x < spot.width and 0 <= point[1] - spot.y < spot.height


def _begins(action: Action, picked: Sequence[str]) -> bool:
    if action.any_order:
        return all(name in action.clicks for name in picked)
    return action.clicks[: len(picked)] == picked
