"""From the user's wishes to the terms of a match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from plyground import Agent, BadInput, Game, load_agent, load_game, registry
from plyground.errors import brief, uninstalled, unknown
from plyground.protocol import GameInfo, GameList, Listing, Seek, TimeControl
from plyground_clients.wording import clean, counted, series

HUMAN, OPEN = "human", "open"
COMPUTER = "best:level=4"


@dataclass(frozen=True)
class Wishes:
    """The flags of `play`. A player is `human`, `open`, `@name`, `house:NAME` or an agent."""

    game: str | None = None
    me: str = HUMAN
    opponents: Sequence[str] = ()
    names: Sequence[str] = ()
    options: dict[str, Any] = field(default_factory=dict)
    clock: TimeControl | None = None
    rated: bool = False
    private: bool = False
    position: str | None = None
    side: str | None = None
    first: bool | None = None
    seed: int | None = None
    join: str | None = None
    watch: str | None = None
    resume: bool = False

    @property
    def seekable(self) -> bool:
        """Whether any opponent and any seat will do."""
        is_plain = (self.position, self.side, self.first) == (None, None, None)
        return is_plain and self.me == HUMAN and not (self.opponents or self.private)


def is_agent(player: str) -> bool:
    """Whether a player thinks in this process."""
    return player not in (HUMAN, OPEN) and not player.startswith(("@", "house:"))


def find_game(name: str, listed: GameList) -> GameInfo:
    by_name = {game.name: game for game in listed.games}
    if name in listed.missing:
        for plugin in registry.plugins("game"):
            if plugin.name == name and plugin.missing:  # as when the server is our own
                raise plugin.missing
        raise BadInput(clean(listed.missing[name]))
    if name in listed.former:
        raise BadInput(uninstalled(name))
    if name not in by_name:
        raise BadInput(unknown("game", name, by_name))
    return by_name[name]


def pick(answer: str, choices: Sequence[str]) -> int | None:
    """The choice that an answer names: by its text, its number from 1, or how it begins."""
    answer, names = answer.casefold(), [choice.casefold() for choice in choices]
    for labels in (names, [str(n) for n in range(1, len(names) + 1)]):
        if answer in labels:
            return labels.index(answer)
    begun = [index for index, name in enumerate(names) if name.startswith(answer)]
    return begun[0] if len(begun) == 1 else None


def check_agents(
    wishes: Wishes, game: GameInfo, load: Callable[[str, Game[Any]], Agent] = load_agent
) -> None:
    """Raise `BadInput` for an agent that cannot play, before anything is stored."""
    for agent in set(filter(is_agent, [wishes.me, *wishes.opponents])):
        load(agent, load_game(game.name, wishes.options)).close()


def fill_seats(wishes: Wishes, game: GameInfo, usual: str) -> Wishes:
    """Name an opponent for every other seat: the last one given again, or else the `usual`."""
    options, opponents = dict(wishes.options), list(wishes.opponents)
    if "seats" in game.options and opponents:
        options.setdefault("seats", 1 + len(opponents))
    count = seat_count(game, options)
    if len(opponents) >= count:
        raise BadInput(f"{game.title} has {counted(count, 'seat')}, so there are too many --vs")
    last = opponents[-1] if opponents else usual
    opponents += [OPEN if last.startswith("@") else last] * (count - 1 - len(opponents))
    return replace(wishes, options=options, opponents=opponents)


def place(wishes: Wishes, game: GameInfo) -> tuple[int, dict[str, Any]]:
    """The user's seat, and the options that give it the side they want."""
    sides = side_names(wishes, game)
    seat = 1 if wishes.first is False and wishes.opponents else 0
    if wishes.side is None:
        return seat, wishes.options
    side = pick(wishes.side, sides)
    if side is None:
        raise BadInput(f"there is no side {brief(wishes.side)}; choose from {series(sides)}")
    if wishes.first is None or wishes.first == (side == 0):
        return side, wishes.options
    if opener := free_opener(wishes, game):
        return seat, wishes.options | {opener: sides[side - seat]}
    raise BadInput(f"{sides[0]} goes first here; leave out --side, or --first and --second")


def suits(table: Listing, name: str, game: GameInfo, seek: Seek) -> bool:
    """Whether a table has a seat for anyone, on the very terms that were asked for."""
    has_room = (None, None) in zip(table.players, table.invited, strict=True)
    asked = (game.options | seek.options, seek.clock, seek.rated, None)
    offered = (game.options | table.options, table.clock, table.rated, table.position)
    return table.status == "open" and has_room and name not in table.players and asked == offered


def seat_count(game: GameInfo, options: dict[str, Any]) -> int:
    for info in game.option_info:
        if info.name == "seats" and "seats" in options:
            count = options["seats"]
            allowed = info.choices or range(int(info.least or 1), int(info.most or 64) + 1)
            if type(count) is not int or count not in allowed:
                raise BadInput(f"option 'seats' must be {info.allowed}, not {brief(count)}")
            return count
    return len(game.sides)


def side_names(wishes: Wishes, game: GameInfo) -> Sequence[str]:
    """What the seats will be called. The server lists them for the default options only."""
    count = 1 + len(wishes.opponents)
    if count != len(game.sides):
        return [f"Player {seat + 1}" for seat in range(count)]
    first = wishes.options.get(_opener(game) or "")
    start = game.sides.index(first) if first in game.sides else 0
    return game.sides[start:] + game.sides[:start]


def _opener(game: GameInfo) -> str | None:
    """An option whose choices are the sides says which of them has the first seat."""
    for info in game.option_info:
        if info.default == game.sides[0] and sorted(map(str, info.choices)) == sorted(game.sides):
            return info.name
    return None


def free_opener(wishes: Wishes, game: GameInfo) -> str | None:
    """That option, if we may set it: only a match with default options can be rated."""
    opener = _opener(game)
    return None if opener in wishes.options or wishes.rated or wishes.position else opener
