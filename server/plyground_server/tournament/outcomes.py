"""How one game of a tournament went. It is stored, so fields may be added but never changed."""

from collections.abc import Sequence

from msgspec import Struct

from plyground.protocol import Lapse
from plyground_server.match.events import Forfeited, Moved
from plyground_server.match.transcript import Transcript

_LAPSES: dict[str, Lapse] = {
    "crash": "crash",
    "illegal": "illegal",
    "timeout": "timeout",
    "abandoned": "absent",
}


class Outcome(Struct, frozen=True, omit_defaults=True):
    scores: tuple[float, ...]
    #: The match's own, or else `walkover` or `bye`.
    reason: str
    lapses: tuple[Lapse | None, ...]
    #: Whether the scores are the game's own, and not just marks for who won.
    scored: bool = False
    #: For a solo game.
    won: bool | None = None
    ms: int = 0

    @property
    def played(self) -> bool:
        return self.reason not in ("aborted", "bye", "walkover")

    def takes(self, seat: int, rival: int) -> float:
        """What one seat took from another. Two who both stayed away do not draw."""
        if self.scores[seat] == self.scores[rival]:
            return 0.5 if self.played else 0.0
        return float(self.scores[seat] > self.scores[rival])

    def points(self, seat: int) -> float:
        """The share of the other seats that a seat beat, a tie counting half."""
        if self.reason in ("bye", "walkover"):
            return self.scores[seat]
        rivals = [rival for rival in range(len(self.scores)) if rival != seat]
        if not rivals:
            return float(self.won is True)
        return sum(self.takes(seat, rival) for rival in rivals) / len(rivals)


BYE = Outcome((1.0,), "bye", (None,))


def walkover(present: Sequence[bool]) -> Outcome:
    lapses: list[Lapse | None] = [None if here else "absent" for here in present]
    return Outcome(tuple(map(float, present)), "walkover", tuple(lapses))


def void(seats: int) -> Outcome:
    return Outcome((0.0,) * seats, "aborted", (None,) * seats)


def outcome_of(match: Transcript) -> Outcome:
    result, seats = match.result, len(match.occupants)
    assert result is not None
    if result.reason in ("aborted", "void"):
        return void(seats)
    causes = {e.seat: e.fault or e.reason for _, e in match.line if isinstance(e, Forfeited)}
    if match.quitter is not None:
        causes[match.quitter] = result.detail or result.reason
    lapses = tuple(_LAPSES.get(causes.get(seat, "")) for seat in range(seats))
    if seats == 1:
        ms = sum(event.ms for _, event in match.line if isinstance(event, Moved))
        return Outcome(result.scores, result.reason, lapses, True, result.won, ms)
    scored = match.quitter is None and result.reason != "agreement"
    return Outcome(result.scores, result.reason, lapses, scored)
