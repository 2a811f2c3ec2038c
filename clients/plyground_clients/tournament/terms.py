"""Turns the command's flags into the request that announces a tournament."""

import math
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import accumulate
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from plyground import BadInput, Game
from plyground._common.strength import USUAL_PAIRS
from plyground.errors import brief, unknown
from plyground.protocol import Organise, Scoring, System, TimeControl
from plyground.wire import MAX_FRAME
from plyground_clients.bot.book import choose_openings, warn_of_copies
from plyground_clients.bot.pace import games_at_once
from plyground_clients.spans import read_span
from plyground_clients.tournament.field import Field

#: Seconds for a move, for agents that have the tournament to themselves and are given no clock.
_USUAL_MOVE_TIME = 5.0
#: Their clock is then a formality, long enough to outlast a pause.
_AMPLE_SECONDS = 7200.0
#: Nobody is absent from such a tournament, unless the command has been stopped.
_ENDLESS_PATIENCE = 86400.0
#: To judge whether a clock has time for games to overlap: a side's moves, and the server's lag.
_MOVES, _LAG = 100, 0.002
#: Of games at once between quick agents, where each takes a process for a seat.
_MOST_ISOLATED = 8
_MOST_OPENINGS = 5000


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """The flags, with None for those that were left out."""

    game: str
    options: dict[str, Any]
    title: str
    system: str | None
    challengers: int | None
    rounds: int | None
    games: int | None
    pairs: bool | None
    scoring: str | None
    sprt: tuple[float, float] | None
    openings: Path | None
    random_openings: int | None
    clock: TimeControl | None
    move_time: float | None
    concurrency: int | None
    rated: bool
    open: bool | None
    starts: float | None
    seed: int | None


def is_private(wishes: Wishes, field: Field) -> bool:
    """Whether the agents run here have the tournament to themselves."""
    return field.is_all_here and not wishes.open


def move_time(wishes: Wishes, field: Field) -> float | None:
    usual = _USUAL_MOVE_TIME if is_private(wishes, field) and wishes.clock is None else None
    return wishes.move_time or usual


def draft(wishes: Wishes, field: Field, game: Game[Any] | None) -> Organise:
    """All but the entrants and the pace. `game` is None if only the server need have it."""
    system: System = _one_of(System, "system", wishes.system) or (
        "gauntlet" if field.yardsticks or wishes.challengers else "round-robin"
    )
    if wishes.challengers and system != "gauntlet":
        raise BadInput("only a gauntlet has --challengers")
    if wishes.sprt and (len(field.everyone) != 2 or wishes.pairs is False or wishes.open):
        raise BadInput("--sprt compares two entrants, over pairs of games")
    if wishes.rated and (wishes.openings or wishes.random_openings):
        raise BadInput("a rated game has no set opening, so leave out --rated")
    private, seats = is_private(wishes, field), game.seats if game else 1
    pairs = wishes.pairs
    if pairs is None:
        pairs = bool(wishes.sprt) or (private and (wishes.games or 0) % seats == 0)
    request = Organise(
        wishes.game,
        name=wishes.title,
        options=game.options if game else wishes.options,
        rated=wishes.rated,
        system=system,
        rounds=_rounds(wishes, system, seats if pairs else 1),
        pairs=pairs,
        scoring=_one_of(Scoring, "scoring", wishes.scoring),
        challengers=wishes.challengers or field.yardsticks or 1,
        open=not _names_players(field) if wishes.open is None else wishes.open,
        starts=wishes.starts,
        sprt=wishes.sprt,
        key=secrets.token_hex(16),
    )
    if private:
        request.patience = _ENDLESS_PATIENCE
        request.clock = _AMPLE_SECONDS, math.ceil(move_time(wishes, field) or 0)
    request.clock = wishes.clock or request.clock
    request.concurrency = wishes.concurrency or request.concurrency
    if game and (wishes.openings or wishes.random_openings):
        request = _with_openings(request, wishes, game, len(field.everyone))
    if wishes.sprt and request.rounds is None:
        request.rounds = USUAL_PAIRS
    return request


def paced(
    request: Organise,
    wishes: Wishes,
    seats: int,
    cores: int,
    thinking: Sequence[Sequence[float]],
    *,
    isolated: bool,
) -> Organise:
    """How many games the agents play at once, given the seconds of each one's trial moves."""
    entrants, (base, increment) = len(thinking), request.clock
    games = (request.rounds or 1) * math.comb(entrants, seats) * (seats if request.pairs else 1)
    share = _MOVES * _LAG / (base + _MOVES * increment)
    instant = min(games_at_once(games, each, share) for each in thinking)
    instant = min(instant, _MOST_ISOLATED) if isolated else instant
    at_once = wishes.concurrency or max(cores, instant)
    sharing = entrants / seats
    if request.system == "gauntlet":
        sharing = max(1, min(request.challengers, entrants - request.challengers))
    return replace(request, concurrency=at_once, per_bot=min(at_once, math.ceil(at_once / sharing)))


def read_start(text: str | None, now: datetime) -> float | None:
    """Read `10m`, `18:30` or `2027-03-01 18:30`. Times are local unless they name an offset."""
    if text is None:
        return None
    start = None
    with suppress(ValueError, OverflowError):
        if (wait := read_span(text)) is not None:
            start = now.timestamp() + wait
        elif re.fullmatch(r"[0-9]{1,2}:[0-9]{2}", text.strip()):
            today = datetime.combine(now, time.fromisoformat(text.strip().zfill(5)))
            start = (today if today > now else today + timedelta(days=1)).timestamp()
        else:
            start = datetime.fromisoformat(text.strip()).timestamp()
    if start is None:
        raise BadInput(f"--starts takes 10m, 18:30 or 2027-03-01T18:30, not {brief(text)}")
    if start < now.timestamp():
        raise BadInput(f"--starts {text} is in the past")
    return start


def _names_players(field: Field) -> bool:
    """Naming a player closes a tournament to others. House bots and oneself only fill it out."""
    invites = any(isinstance(each, str) and each.startswith("@") for each in field.everyone)
    return invites or bool(field.agents or field.left_out)


def _one_of(kind: Any, what: str, given: str | None) -> Any:
    if given is None:
        return None
    for choice in get_args(kind):
        if re.sub("[-_ ]", "", given.lower()) == choice.replace("-", ""):
            return choice
    raise BadInput(unknown(what, given, get_args(kind)))


def _rounds(wishes: Wishes, system: str, legs: int) -> int | None:
    if wishes.games is None:
        return wishes.rounds
    if wishes.rounds or system == "swiss":
        raise BadInput("give --rounds or --games, not both; a Swiss tournament takes only --rounds")
    if wishes.games % legs:
        raise BadInput(f"a pairing plays from every seat, so --games must be a multiple of {legs}")
    return wishes.games // legs


def _with_openings(request: Organise, wishes: Wishes, game: Game[Any], entrants: int) -> Organise:
    """The server takes an opening as a position, one for each round."""
    is_duel = entrants == game.seats and not request.open
    rounds = request.rounds or (USUAL_PAIRS if wishes.sprt else 1)
    wanted = rounds if is_duel else rounds * max(entrants, 32 if request.open else 1)
    wanted = min(wanted, _MOST_OPENINGS)
    openings = choose_openings(game, wishes.openings, wishes.random_openings, wanted, wishes.seed)
    if not game.supplies("write_position"):
        raise BadInput(f"{game.title} has no written positions, so its games cannot begin at one")
    if is_duel and wishes.openings and request.rounds is None:
        request.rounds = wanted = min(len(openings), _MOST_OPENINGS)
    positions = [game.write_position(each.reach(game).state) for each in openings[:wanted]]
    sizes = accumulate(len(each.encode()) + 3 for each in positions)
    request.openings = positions[: sum(size < MAX_FRAME * 0.9 for size in sizes)]
    if is_duel:
        warn_of_copies(request.openings, request.rounds or rounds)
    return request
