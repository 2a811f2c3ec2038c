"""Our part in one match: the people at this keyboard, and the bots that play from here."""

from collections.abc import Callable
from dataclasses import dataclass

from plyground.protocol import GameInfo, State
from plyground_clients.gui.link import Link
from plyground_clients.party import Party


@dataclass(eq=False)
class Sitting:
    """It lasts until its match is over and off the screen, so that its bots never walk out."""

    match: str
    game: GameInfo
    #: The user's link, then one for each friend at this keyboard. Each has its own seat's states.
    links: list[Link]
    party: Party
    #: Opens a new table on the same terms. Whoever watches bots uses it instead of `rematch`.
    again: Callable[[], object] | None = None
    #: Whether a screen shows it, or is about to.
    attended: bool = False

    @property
    def state(self) -> State | None:
        """The match as the user's own link last heard of it."""
        return self.links[0].states.get(self.match)

    @property
    def started(self) -> bool:
        """Whether every link has a state."""
        return all(self.match in link.states for link in self.links)
