"""Who is to take part, from the command's arguments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from plyground import BadInput, registry
from plyground.errors import brief, suggestion
from plyground.protocol import MOST_ENTRANTS
from plyground_clients.tournament.entrants import Entrant, LeftOut, named
from plyground_clients.tournament.submissions import read_folder

_HOUSE = "house:"


@dataclass
class Field:
    #: In order: an agent to run here, or else someone as `organise` names them.
    everyone: list[Entrant | str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    #: How many house bots stand first, for submissions to be measured against.
    yardsticks: int = 0

    @property
    def agents(self) -> list[Entrant]:
        return [each for each in self.everyone if isinstance(each, Entrant)]

    @property
    def is_all_here(self) -> bool:
        return 0 < len(self.agents) == len(self.everyone)


def read_field(arguments: Sequence[str], house: Sequence[str]) -> Field:
    found, has_folder = Field(), False
    residents = [name.strip() for names in house for name in names.split(",") if name.strip()]
    for argument in arguments:
        if argument.startswith(_HOUSE):
            residents.append(argument.removeprefix(_HOUSE))
        elif argument == "me" or argument.startswith("@"):
            found.everyone.append(argument)
        elif _is_folder(argument):
            entrants, left_out = read_folder(Path(argument))
            if not entrants and not left_out:
                raise BadInput(f"there is no .py file or subfolder in {argument}")
            found.everyone += entrants
            found.left_out += left_out
            has_folder = True
        else:
            found.everyone.append(named(argument))
    residents = [f"level{name}" if name.isdecimal() else name for name in residents]
    # Beside agents of ours, the house plays here too, under the same limits.
    bots = [_stand_in(name) if found.agents or has_folder else _HOUSE + name for name in residents]
    if has_folder:
        found.everyone, found.yardsticks = [*bots, *found.everyone], len(bots)
    else:
        found.everyone += bots
    if len(found.everyone) > MOST_ENTRANTS:
        raise BadInput(
            f"a tournament has at most {MOST_ENTRANTS} entrants, not {len(found.everyone)}"
        )
    return found


def _is_folder(argument: str) -> bool:
    """An installed agent's name means the agent, even beside a folder of that name."""
    if argument.partition(":")[0] in {plugin.name for plugin in registry.plugins("agent")}:
        return False
    path = Path(argument)
    try:
        if argument and path.is_dir():
            return True
    except OSError as error:
        raise BadInput(f"cannot read {brief(argument)}: {error.strerror}") from None
    if re.search(r"[/\\]", argument) and ".py" not in argument.lower():
        raise BadInput(f"there is no folder {brief(argument, 200)}{suggestion(path)}")
    return False


def _stand_in(name: str) -> Entrant:
    if level := re.fullmatch("level([1-8])", name):
        return replace(named(f"best:level={level[1]}"), name=name)
    if name not in ("random", "best"):
        raise BadInput(f"a house bot is a level from 1 to 8, random or best, not {brief(name)}")
    return named(name)
