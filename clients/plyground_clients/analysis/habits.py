"""Measures how people play, and not how well, in terms that fit any game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import log2
from statistics import fmean
from typing import Any

from plyground import CHANCE, BadInput, Game, Playthrough
from plyground.protocol import RecordPage
from plyground_clients.analysis.retrace import retrace, rules_of
from plyground_clients.wording import UNSCORED

#: In a game with no more different moves than this, how often each is chosen is a habit.
_FEW_MOVES = 6
#: Trying every move costs much, so greed is judged at every so many of a player's choices.
_GREED_EVERY = 3


@dataclass
class Habits:
    matches: int = 0
    #: Observations whose mean is a trait, by its name.
    seen: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    openings: Counter[str] = field(default_factory=Counter)
    #: For each move, how often it was one of several legal ones, and how often it was then played.
    offered: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)

    def traits(self, few_moves: bool) -> dict[str, float]:
        found = {name: fmean(values) for name, values in self.seen.items()}
        if (total := self.openings.total()) > 1:
            bits = sum(count * log2(total / count) for count in self.openings.values()) / total
            found["opening variety"] = bits
        for move in sorted(self.offered) if few_moves else ():
            found[f"rate of {move}"] = self.chosen[move] / self.offered[move]
        return found


def gather(records: Iterable[RecordPage]) -> tuple[dict[str, Habits], Counter[str]]:
    """Each player's habits, and why any matches could not be followed to their end."""
    players, skipped = defaultdict[str, Habits](Habits), Counter[str]()
    for record in records:
        if record.result and record.result.reason not in UNSCORED:
            try:
                _study(record, [players[name or ""] for name in record.players])
            except BadInput as error:  # by other rules than ours, it counts as far as it goes
                skipped[str(error)] += 1
    named = {name: each for name, each in players.items() if each.matches and name.strip("?")}
    return named, skipped


def table(players: dict[str, Habits]) -> Iterator[list[object]]:
    """A heading and a row for each player. Whoever never had the choice counts as average."""
    few_moves = len(set().union(*(each.offered for each in players.values()))) <= _FEW_MOVES
    traits = {name: habits.traits(few_moves) for name, habits in sorted(players.items())}
    columns = dict.fromkeys(trait for each in traits.values() for trait in each)
    means = {c: fmean(each[c] for each in traits.values() if c in each) for c in columns}
    yield ["player", *columns]
    for name, own in traits.items():
        yield [name, *(own.get(column, means[column]) for column in columns)]


def _study(record: RecordPage, seats: list[Habits]) -> None:
    game = rules_of(record)
    play, choices = Playthrough(game), Counter[int]()
    if record.position is not None:
        play.state = game.read_imported_position(record.position)
    for seat, habits in enumerate(seats):
        habits.matches += 1
        habits.seen["moves a game"].append(sum(each.seat == seat for each in record.moves))
    for ply, seat, move in retrace(play, record):
        legal = () if seat == CHANCE else game.moves(play.state, seat)
        if len(legal) < 2:
            continue
        habits = seats[seat]
        habits.offered.update(legal)
        habits.chosen[move] += 1
        habits.seen["moves to choose from"].append(len(legal))
        if not record.imported:
            habits.seen["seconds a move"].append(min(60, record.moves[ply - 1].ms / 1000))
        if not choices[seat] and not seat and record.position is None:
            habits.openings[move] += 1
        if choices[seat] % _GREED_EVERY == 0 and game.supplies("evaluate") and not game.secret:
            habits.seen["greed"] += _greed(game, play.state, seat, move)
        choices[seat] += 1


def _greed(game: Game[Any], state: Any, seat: int, move: str) -> list[float]:
    """The share of the moves that look worse at once, among those that look any different."""
    after = {each: game.play(state, seat, each) for each in game.moves(state, seat)}
    if not all(map(game.movers, after.values())):
        return []
    values = {each: game.evaluate(reached, seat) for each, reached in after.items()}
    others = [value for value in values.values() if value != values[move]]
    return [fmean(value < values[move] for value in others)] if others else []
