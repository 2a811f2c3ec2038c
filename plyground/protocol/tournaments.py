"""The messages of tournaments."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct

from plyground.protocol.parts import Count, Limit, Moment, Player, Seed, TimeControl, Word
from plyground.protocol.replies import Ok
from plyground.protocol.requests import Request, _OfGame

MOST_ENTRANTS: Final = 200

System = Literal["round-robin", "gauntlet", "swiss"]
Scoring = Literal["points", "total"]
#: Why a seat lost a game other than by play or by choice.
Lapse = Literal["crash", "illegal", "timeout", "absent"]
Elo = Annotated[float, Meta(ge=-2000, le=2000)]
Seconds = Annotated[float, Meta(ge=0, le=86400)]


class Tournament(Struct, frozen=True, tag_field="t", tag="tournament", kw_only=True):
    """A tournament has been organised, or its entrants, round or status have changed.

    Its organiser, entrants and invitees are told, also after `hello`, and so is the lobby.
    """

    tournament: str
    name: str
    game: str
    options: dict[str, Any]
    clock: TimeControl
    rated: bool
    system: System
    pairs: bool
    scoring: Scoring
    status: Literal["open", "live", "over"]
    organiser: str
    #: Whether someone who was not invited may enter now.
    open: bool
    #: Those who have entered and not withdrawn.
    entrants: tuple[str, ...]
    invited: tuple[str, ...]
    created: float
    starts: float | None
    #: The latest round to have begun, of `rounds`. Both are 0 before the start.
    round: int
    rounds: int
    #: Games decided, of those `planned`.
    played: int
    planned: int
    #: Why no more games will begin: `complete`, `stopped`, `sprt` or `too few`.
    reason: str | None
    winners: tuple[str, ...]
    #: Why it cannot go on for now: the rules that it began with are not on the server.
    held: str | None = None


class Meeting(Struct, frozen=True, array_like=True):
    """What an entrant took from one opponent."""

    #: The opponent's index in `placings`.
    opponent: int
    score: float
    games: int


class Strength(Struct, frozen=True):
    """An entrant's Elo less its opponents', with a 95% interval. Nil stands for infinity."""

    elo: float | None
    low: float | None
    high: float | None
    #: The likelihood of superiority, from 0 to 1.
    los: float


class Placing(Struct, frozen=True, kw_only=True):
    """One line of the standings. Each game is in exactly one of the counts after `games`."""

    #: Entrants whom no tie-break parts share a rank.
    rank: int
    player: Player
    #: Points or total score, as the tournament's `scoring` says.
    score: float
    #: By name, in the order in which they apply.
    tiebreaks: dict[str, float]
    games: int
    wins: int
    draws: int
    losses: int
    crashes: int
    illegal: int
    timeouts: int
    absent: int
    byes: int
    #: Aborted games, and solo games that have only a score.
    other: int
    withdrawn: bool
    online: bool
    meetings: tuple[Meeting, ...]
    #: For a game of two that is scored by points.
    strength: Strength | None


class Pairing(Struct, frozen=True):
    """One game of a tournament. A bye has one player, and a walkover no `match`."""

    #: From 0. The games of a pair are neighbours.
    number: int
    round: int
    players: tuple[str, ...]
    match: str | None
    #: By seat, as they count in this tournament.
    scores: tuple[float, ...] | None
    #: The match's reason, `walkover` or `bye`; nil until the game is decided.
    reason: str | None
    lapses: tuple[Lapse | None, ...]


class Trial(Struct, frozen=True):
    """A sequential test of the first entrant against the second."""

    elo0: float
    elo1: float
    llr: float
    lower: float
    upper: float
    #: `H0` favours `elo0`, and `H1` favours `elo1`.
    decision: Literal["H0", "H1"] | None


class Scoreboard(Struct, frozen=True, tag_field="t", tag="standings"):
    """The standings of a tournament that you follow, a few times a second at most."""

    tournament: Tournament
    placings: tuple[Placing, ...]
    live: tuple[Pairing, ...]
    sprt: Trial | None


class Organised(Ok):
    tournament: str


class TournamentPage(Ok):
    tournaments: list[Tournament]
    next: int | None


class Ranked(Ok):
    standings: Scoreboard


class PairingPage(Ok):
    pairings: list[Pairing]
    next: int | None


class Organise(_OfGame[Organised], kw_only=True):
    """Announce a tournament. Its matches arrive as `state` events, with the players seated."""

    name: Annotated[str, Meta(max_length=80)] = ""
    options: dict[str, Any] = {}
    #: There is always one, so that no player can hold the others up.
    clock: TimeControl = (300.0, 3.0)
    rated: bool = False
    system: System = "round-robin"
    #: Swiss rounds, by default enough to find a winner; or else how often everyone meets, once.
    rounds: Limit | None = None
    #: Play each pairing once from every seat.
    pairs: bool = False
    #: By default `total` for solo games and the prisoner's dilemma, and otherwise `points`.
    scoring: Scoring | None = None
    #: Each is `me`, `house:NAME` or `@name`. The operator enters a name; anyone else invites it.
    entrants: Annotated[list[Word], Meta(max_length=MOST_ENTRANTS)] = []
    #: In a gauntlet, this many of the first `entrants` meet all the rest, and not each other.
    challengers: Limit = 1
    #: Whether anyone may enter.
    open: bool = True
    #: In seconds since 1970. Without it, the tournament waits for `begin`.
    starts: Moment | None = None
    #: The most games at once.
    concurrency: Annotated[int, Meta(ge=1, le=1000)] = 100
    #: The most games at once for one bot. A person always has one.
    per_bot: Limit = 1
    #: How long an absent entrant is waited for.
    patience: Seconds = 60.0
    #: A person's pause between games.
    rest: Seconds = 10.0
    #: Positions to start from, one for each round in turn.
    openings: Annotated[list[Annotated[str, Meta(max_length=4096)]], Meta(max_length=5000)] = []
    #: For two named entrants and `pairs`: stop once the test between these two Elos is decided.
    sprt: tuple[Elo, Elo] | None = None
    #: For the operator only: all the games of an unrated round get the same dice and deals.
    seed: Seed | None = None
    key: Word | None = None


class Tournaments(Request[TournamentPage], kw_only=True):
    """List tournaments, newest first. Changes follow as events for those who follow the lobby."""

    #: Only those that are over, or only those that are not.
    over: bool | None = None
    limit: Limit = 25
    before: Count | None = None


class Standings(Request[Ranked]):
    """A tournament's standings, with the parts of its cross-table and its live games."""

    tournament: Word
    #: Also send `standings` events, until `unwatch`.
    follow: bool = False


class Pairings(Request[PairingPage]):
    """The games that have been drawn, from number `after` on."""

    tournament: Word
    after: Count = 0
    player: Word | None = None


class Enter(Request[Ok]):
    """Take part. Only a Swiss tournament can be entered after its start. Twice is harmless."""

    tournament: Word


class Withdraw(Request[Ok]):
    """Leave a tournament, or decline its invitation. A game in progress goes on."""

    tournament: Word
    #: For the organiser or the operator: whom to withdraw.
    name: Word | None = None


class Begin(Request[Ok]):
    """For the organiser or the operator: start now. Twice is harmless."""

    tournament: Word


class Stop(Request[Ok]):
    """For the organiser or the operator: begin no more games. Those in progress count."""

    tournament: Word
