"""What the players need of a search, be it a solver's or an agent's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from threading import Event
from typing import Literal, NamedTuple

from plyground import Scene

#: The theme role that suits a step or an ending.
Tone = Literal["good", "bad", "warn", "accent", "ink"]


class Ending(NamedTuple):
    verdict: str
    tone: Tone
    #: The answer in a fixed-width font, if there is one.
    text: str = ""


class Show(ABC):
    """One run of a search, with its picture. Making one is quick, and its methods may block."""

    title: str
    #: Whether a viewer who leaves early still wants the best that was found.
    is_kept = False

    def __init__(self) -> None:
        self.cancelled = Event()

    @abstractmethod
    def prepare(self) -> None:
        """Compile or load what is needed. There is a picture from then on."""

    @abstractmethod
    def run(self, stepped: Callable[[Tone], object]) -> Ending:
        """Search to the end, and call `stepped` whenever the picture has taken in a step."""

    @abstractmethod
    def tell(self) -> None:
        """Hand on the result of a run that came to its end, once the screen is free for it."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def counters(self) -> Mapping[str, int]:
        """A copy of the tally so far. Any thread may ask, at any time."""

    @abstractmethod
    def again(self) -> "Show":
        """The same search from its start, with the same random choices."""
