"""The choices of the set-up dialog, and the match that they add up to."""

import random
from typing import Any, Literal, Self

import msgspec

from plyground import BadInput
from plyground.protocol import GameInfo, TimeControl
from plyground_clients.lineup import HUMAN, OPEN, Wishes, seat_count, side_names

Mode = Literal["computer", "friend", "online", "watch"]
Meeting = Literal["seek", "table", "invite"]

ANY_SIDE = -1
CLOCKS = (None, (60, 0), (120, 1), (180, 2), (300, 0), (300, 3), (600, 0), (900, 10), (1800, 0))
_LEVELS = range(1, 9)


class Plan(msgspec.Struct):
    mode: Mode = "computer"
    meeting: Meeting = "seek"
    #: The bot that the user faces, and the one that takes the user's seat if they only watch.
    level: str = "4"
    own_level: str = "5"
    side: int = 0
    clock: TimeControl | None = None
    rated: bool = False
    options: dict[str, Any] = {}

    @classmethod
    def recall(cls, saved: object, game: GameInfo) -> Self:
        """What was chosen last time, as far as it still applies."""
        try:
            plan = msgspec.convert(saved, cls)
        except msgspec.ValidationError:
            return cls()
        plan.options = {key: value for key, value in plan.options.items() if key in game.options}
        return plan

    @property
    def chosen_options(self) -> dict[str, Any]:
        return {} if self.rated else self.options

    def sides(self, game: GameInfo) -> list[str]:
        others = [OPEN] * (seat_count(game, self.chosen_options) - 1)
        return list(side_names(Wishes(opponents=others, options=self.chosen_options), game))

    def wishes(self, game: GameInfo, bots: dict[str, str], guest: str) -> Wishes:
        """`bots` is what `bots_for` gave, and `guest` is who is invited or shares the keyboard."""
        count = len(self.sides(game))
        players = [HUMAN] * count
        if self.mode == "watch":
            players = _bots_to_seat(bots, [self.own_level, *[self.level] * (count - 1)])
        elif self.mode == "computer":
            players[1:] = _bots_to_seat(bots, [self.level] * (count - 1))
        elif self.mode == "online":
            players[1:] = [OPEN] * (count - 1)
            if self.meeting == "invite":
                if not guest:
                    raise BadInput("type the name of the player to invite")
                players[1] = f"@{guest}"
        side = self.side if 0 <= self.side < count else random.randrange(count)
        return Wishes(
            game=game.name,
            me=players[0],
            opponents=players[1:],
            names=["", guest] if self.mode == "friend" and guest else [],
            options=self.chosen_options,
            clock=self.clock,
            rated=self.rated,
            side=None if self.mode == "watch" or game.race else self.sides(game)[side],
        )


def bots_for(game: GameInfo, is_installed: bool) -> dict[str, str]:
    """The bots on offer, by caption: our own if we have the rules, and else the server's."""
    if is_installed:
        return {f"{level}": f"best:level={level}" for level in _LEVELS}
    names = [name.removeprefix("house:") for name in game.house]
    levels = {f"{n}": f"house:level{n}" for n in _LEVELS if f"level{n}" in names}
    return levels or {name: f"house:{name}" for name in names}


def _bots_to_seat(bots: dict[str, str], levels: list[str]) -> list[str]:
    """A house bot takes only one seat, so the next seat goes to the nearest one that is free."""
    captions, seated = list(bots), list[str]()
    for level in levels:
        at = captions.index(level) if level in bots else 0
        nearest = (bots[each] for each in sorted(bots, key=lambda c: abs(captions.index(c) - at)))
        free = (bot for bot in nearest if not (bot.startswith("house:") and bot in seated))
        if (bot := next(free, None)) is None:
            raise BadInput("the server has too few bots for this game")
        seated.append(bot)
    return seated
