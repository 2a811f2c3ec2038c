"""What the window remembers between runs. Tokens are kept by `plyground.tokens`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, Self

import msgspec

from plyground.home import data_folder, write_private
from plyground.protocol import GameInfo

_MOST_SERVERS = 8


class Preferences(msgspec.Struct):
    name: str | None = None
    theme: Literal["light", "dark"] = "light"
    sound: bool = True
    #: How much larger than usual everything is drawn, where the window has the room.
    zoom: float = 1.0
    #: The name that was used on each server, the most recent first.
    servers: dict[str, str] = {}
    #: By game, the choices that it was last set up with, the most recent last.
    setups: dict[str, dict[str, Any]] = {}

    @classmethod
    def load(cls) -> Self:
        try:
            return msgspec.json.decode(_file().read_bytes(), type=cls)
        except (OSError, ValueError, msgspec.DecodeError):
            return cls()

    def save(self) -> None:
        with suppress(OSError):  # they still hold until the window closes
            write_private(_file(), msgspec.json.format(msgspec.json.encode(self)))

    def remember_setup(self, game: str, choices: dict[str, Any]) -> None:
        self.setups.pop(game, None)
        self.setups[game] = choices
        self.save()

    def favourite(self, games: Sequence[GameInfo]) -> GameInfo:
        """Of these games, the one that was set up last, or else the first."""
        order = {name: place for place, name in enumerate(self.setups)}
        return max(games, key=lambda game: order.get(game.name, -1))

    def visited(self, server: str, name: str) -> None:
        others = [each for each in self.servers.items() if each[0] != server]
        self.servers = dict([(server, name), *others][:_MOST_SERVERS])
        self.save()


def _file() -> Path:
    return data_folder() / "window.json"
