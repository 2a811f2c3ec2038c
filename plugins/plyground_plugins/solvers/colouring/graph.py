"""A graph to colour, and quick bounds on the colours that it needs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple

MOST_VERTICES = 50_000
#: The search for a large clique ends after looking at this many vertices.
_CLIQUE_WORK = 3_000_000


class Room(NamedTuple):
    """A limit on some vertices: the sizes of those with one colour add up to `seats` at most."""

    name: str
    seats: int
    sizes: dict[int, int]


@dataclass(frozen=True)
class Graph:
    """Vertices are numbered from 0, and colours from 1. A vertex has one room at most."""

    names: tuple[str, ...]
    neighbours: list[set[int]]
    rooms: tuple[Room, ...] = ()
    #: How doubtful input was read.
    notes: tuple[str, ...] = field(default=(), compare=False)

    def edges(self) -> Iterable[tuple[int, int]]:
        return ((a, b) for a, others in enumerate(self.neighbours) for b in sorted(others) if a < b)

    @cached_property
    def room_of(self) -> dict[int, Room]:
        return {vertex: room for room in self.rooms for vertex in room.sizes}

    @cached_property
    def greedy(self) -> list[int]:
        """Welsh and Powell's: by falling degree, each takes the first colour that fits."""
        colours = [0] * len(self.names)
        seated: Counter[tuple[str, int]] = Counter()
        for vertex in self._by_degree():
            taken = {colours[other] for other in self.neighbours[vertex]}
            free = (colour for colour in count(1) if colour not in taken)
            if room := self.room_of.get(vertex):
                size = room.sizes[vertex]
                colours[vertex] = next(c for c in free if seated[room.name, c] + size <= room.seats)
                seated[room.name, colours[vertex]] += size
            else:
                colours[vertex] = next(free)
        return colours

    @cached_property
    def clique(self) -> list[int]:
        """Many vertices that are all neighbours, grown greedily from each vertex in turn."""
        best: list[int] = []
        work, ceiling = 0, max(self.greedy)
        for first in self._by_degree():
            if work > _CLIQUE_WORK or len(best) in (ceiling, len(self.neighbours[first]) + 1):
                break
            clique, common = [first], self.neighbours[first]
            while common and len(clique) + len(common) > len(best):
                # Among many candidates, comparing a few is nearly as good, and far quicker.
                shared = {each: common & self.neighbours[each] for each in sorted(common)[:64]}
                work += len(shared) * len(common)
                clique.append(max(shared, key=lambda each: len(shared[each])))
                common = shared[clique[-1]]
            best = max(best, clique, key=len)
        return best

    @cached_property
    def bound(self) -> int:
        """No colouring has fewer colours than this."""
        sittings = (-(-sum(room.sizes.values()) // room.seats) for room in self.rooms)
        return max([len(self.clique), *sittings])

    def why_bound(self) -> str:
        if self.bound > len(self.clique):
            return f"the seats of one room are needed {self.bound} times over"
        names = [self.names[vertex] for vertex in sorted(self.clique)]
        more = f" and {len(names) - 5} more" * (len(names) > 5)
        return f"{', '.join(names[:5])}{more} must all differ, which takes {self.bound}"

    def _by_degree(self) -> list[int]:
        return sorted(range(len(self.names)), key=lambda vertex: -len(self.neighbours[vertex]))
