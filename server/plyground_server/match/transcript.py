"""What a match's log says, read without the game's rules. It needs no plugin."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from plyground.game import CHANCE
from plyground.protocol import Player, Result
from plyground_server.match.clock import Clock
from plyground_server.match.events import (
    Declined,
    Ended,
    Entry,
    Event,
    Forfeited,
    Left,
    Moved,
    Occupant,
    Offered,
    Opened,
    Rematched,
    Sat,
    Started,
    TookBack,
    Voided,
)

#: An event that changed the game's state, after the `seq` that it was committed at.
Step = tuple[int, Moved | Forfeited]
Status = Literal["open", "live", "over"]


class Transcript(Struct, eq=False, kw_only=True):
    """No field's value is ever changed in place, so a shallow copy is a true one."""

    #: The key in storage, which grows with time.
    number: int
    #: What clients call the match.
    id: str
    opened: Opened
    seq: int = 0
    status: Status = "open"
    #: When play began, and at which `seq`.
    started: float | None = None
    first_seq: int = 0
    ended: float | None = None
    occupants: tuple[Occupant | None, ...] = ()
    players: tuple[Player | None, ...] = ()
    names: tuple[str | None, ...] = ()
    line: tuple[Step, ...] = ()
    taken_back: tuple[Step, ...] = ()
    ply: int = 0
    clock: Clock = Clock.set(0, None)
    #: The seats that have yet to make a move.
    unmoved: frozenset[int] = frozenset()
    out: tuple[int, ...] = ()
    offers: dict[str, tuple[int, ...]] = {}
    result: Result | None = None
    quitter: int | None = None
    rematch: str | None = None
    #: The table's creator has been gone for so long that the lobby leaves it out. It is not stored.
    unlisted: bool = False

    def __post_init__(self) -> None:
        self.occupants = self.players = self.names = (None,) * len(self.opened.invited)
        self._rewind()

    def _rewind(self) -> None:
        self.ply, self.out = 0, ()
        self.clock = Clock.set(len(self.occupants), self.opened.clock, self.opened.race)
        self.unmoved = frozenset(range(len(self.occupants)))

    def replay(self, entries: Sequence[Entry]) -> Self:
        self._read(entries, self.seal)
        return self

    def _read(self, entries: Sequence[Entry], seal: Callable[[float], None]) -> None:
        """A run of steps joins the line in one go, since each addition copies the whole line."""
        run: list[Step] = []
        for entry in entries:
            for event in entry.events:
                if isinstance(event, (Moved, Forfeited)):
                    run.append((self.seq + 1, event))
                    self._play(event)
                else:
                    self.line, run = self.line + tuple(run), []
                    self.apply(event)
            seal(entry.at)
        self.line += tuple(run)

    def seal(self, at: float) -> None:
        """Close the change that the events since the last `seal` make up."""
        self.seq += 1
        if self.started is None and self.status != "open" and None not in self.names:
            self.started, self.first_seq = at, self.seq
        if self.ended is None and self.status == "over":
            self.ended = at

    def apply(self, event: Event) -> None:
        match event:
            case Moved() | Forfeited():
                self.line += ((self.seq + 1, event),)
                self._play(event)
            case Sat(seat, occupant):
                self._seat(seat, occupant)
            case Left(seat):
                self._seat(seat, None)
            case Started():
                self.status = "live"
            case Ended(scores, reason, detail, clocks, quitter):
                self.status, self.result = "over", Result(scores, reason, detail)
                self.clock, self.offers, self.quitter = self.clock.stopped(clocks), {}, quitter
            case Offered(offer, seat):
                self.offers = {**self.offers, offer: (*self.offers.get(offer, ()), seat)}
            case Declined(offer):
                self.offers = {kind: by for kind, by in self.offers.items() if kind != offer}
            case TookBack(ply):
                kept = self.steps_to(ply)
                self.taken_back += self.line[len(kept) :]
                self.offers = {}
                self.go_back(kept)
            case Rematched(following):
                self.rematch, self.offers = following, {}
            case Voided(reason):
                self.result = Result((0.0,) * len(self.occupants), "void", reason)

    def rename(self, names: Mapping[int, str]) -> None:
        """Show some accounts under the names that they have now."""
        opened = self.opened
        invited = tuple([member and member.renamed(names) for member in opened.invited])
        creator = opened.creator and opened.creator.renamed(names)
        self.opened = replace(opened, invited=invited, creator=creator)
        for seat, occupant in enumerate(self.occupants):
            self._seat(seat, occupant and occupant.renamed(names))

    def steps_to(self, ply: int) -> tuple[Step, ...]:
        """The line as it was just before move number `ply` + 1."""
        moves = [index for index, (_, event) in enumerate(self.line) if isinstance(event, Moved)]
        return self.line[: moves[ply]] if ply < len(moves) else self.line

    def go_back(self, line: tuple[Step, ...]) -> None:
        """Return to an earlier position, with the clocks as they stood when it arose."""
        self.line = line
        self._rewind()
        for _, event in line:
            self._step(event)

    def _play(self, event: Moved | Forfeited) -> None:
        self._step(event)
        if self.offers:
            self._lapse(event.seat)

    def _step(self, event: Moved | Forfeited) -> None:
        if isinstance(event, Forfeited):
            self.out += (event.seat,)
            self.clock = self.clock.punched(event.seat, event.ms, earned=False)
            return
        self.ply += 1
        if event.seat != CHANCE:
            self.clock = self.clock.punched(event.seat, event.ms)
            if event.seat in self.unmoved:
                self.unmoved -= {event.seat}

    def _lapse(self, seat: int) -> None:
        """Playing on declines a draw that someone else offered, and any takeback."""
        if seat != CHANCE:
            drawing = self.offers.get("draw", ())
            self.offers = {"draw": drawing} if seat in drawing and seat not in self.out else {}

    def _seat(self, seat: int, occupant: Occupant | None) -> None:
        self.occupants = (*self.occupants[:seat], occupant, *self.occupants[seat + 1 :])
        self.players = tuple([each.player if each else None for each in self.occupants])
        self.names = tuple([each.name if each else None for each in self.players])

    def seat_of(self, account: int) -> int | None:
        for seat, occupant in enumerate(self.occupants):
            if occupant is not None and occupant.account == account:
                return seat
        return None

    def invitation_for(self, account: int) -> int | None:
        """The empty seat that is kept for an account."""
        for seat, member in enumerate(self.opened.invited):
            if member is not None and member.account == account and not self.occupants[seat]:
                return seat
        return None

    def members(self) -> set[int]:
        """The accounts of the players, the invitees and the creator."""
        parts = (*self.occupants, *self.opened.invited, self.opened.creator)
        return {part.account for part in parts if part is not None}

    @property
    def playing(self) -> list[int]:
        """The seats that have not forfeited."""
        return [seat for seat in range(len(self.occupants)) if seat not in self.out]
