"""The games that this server has, and the checking of the terms that a match is asked for on."""

import logging
from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec

from plyground import registry
from plyground.errors import BadInput, Refused, uninstalled, unknown
from plyground.game import Game
from plyground.options import configure, describe_options
from plyground.playthrough import Playthrough
from plyground.protocol import GameInfo, TimeControl
from plyground.scene import Scene
from plyground_server.match.events import Opened
from plyground_server.tournament.events import Announced

log = logging.getLogger(__name__)

#: A game's picture in the list shows it after this many moves, so that the board is not bare.
_PREVIEW_MOVES = 4


@dataclass(frozen=True)
class Terms:
    """What is to be played. Seeks with equal terms can be paired."""

    name: str
    game: Game[Any]
    clock: TimeControl | None = None
    rated: bool = False
    position: str | None = None
    private: bool = False


def canonical(options: dict[str, Any]) -> str:
    """Options as text that is equal whenever they are."""
    return msgspec.json.encode(options, order="sorted").decode()


class Catalogue:
    def __init__(self, games: dict[str, type[Game[Any]]]) -> None:
        self.usual = {name: cls() for name, cls in games.items()}
        #: What to tell those who ask for a game whose extra is not installed.
        self.missing = {
            plugin.name: f"the server's {plugin.name} {plugin.missing.advice()}"
            for plugin in registry.plugins("game")
            if plugin.name not in games and plugin.missing
        }
        #: The games that have finished matches, and are no longer installed.
        self.former: list[str] = []
        self._covers: dict[str, Scene | None] = {}

    def game(self, name: str, options: dict[str, Any]) -> Game[Any]:
        if name not in self.usual:
            why = uninstalled(name) if name in self.former else unknown("game", name, self.usual)
            raise Refused("not_found", self.missing.get(name, why))
        if not options:
            return self.usual[name]
        try:
            return configure(type(self.usual[name]), options)
        except BadInput as error:
            raise Refused("bad_request", f"{name}: {error}") from None

    def terms(
        self,
        name: str,
        options: dict[str, Any],
        clock: TimeControl | None,
        rated: bool,
        position: str | None = None,
        private: bool = False,
    ) -> Terms:
        game = self.game(name, options)
        rated = rated and game.seats > 1  # a solo game has its score table instead
        if rated and (position is not None or game != self.usual[name]):
            raise Refused("bad_request", "a rated match has default options and the usual start")
        try:
            game.view(game.start(), None)
        except Exception:
            log.exception("the game %s cannot start", name)
            raise Refused("unavailable", f"the plugin of {name} fails to start a game") from None
        if position is not None:
            try:
                state = game.read_position(position)
            except ValueError as error:
                raise Refused("bad_request", f"position: {error}") from None
            if not game.movers(state):
                raise Refused("bad_request", "position: the game is already over")
        return Terms(name, game, clock, rated, position, private)

    def game_of(self, terms: Opened | Announced) -> Game[Any]:
        """The rules that a stored match or tournament began with, or why they are not here."""
        name, usual = terms.game, self.usual.get(terms.game)
        if usual is None:
            raise Refused("unavailable", self.missing.get(name) or uninstalled(name))
        if usual.version != terms.version:
            raise Refused(
                "unavailable",
                f"it needs version {terms.version} of the rules of {name}, "
                f"and the server has version {usual.version}",
            )
        try:
            return self.game(name, terms.options)
        except Refused as refusal:
            raise Refused("unavailable", f"its options no longer fit {refusal}") from None

    def info(self, name: str, house: list[str], covers: bool) -> GameInfo:
        game = self.usual[name]
        return GameInfo(
            name=name,
            options=game.options,
            house=house,
            title=game.title,
            rules=game.rules,
            version=game.version,
            sides=game.sides,
            option_info=describe_options(type(game)),
            secret=game.secret,
            chance=game.chance,
            race=game.race,
            tick=game.tick,
            scene=self.cover(name) if covers else None,
        )

    def cover(self, name: str) -> Scene | None:
        """A game's picture for a list, unless it fails to draw one."""
        if name not in self._covers:
            game = self.game(name, {})
            try:
                self._covers[name] = game.cover() or _preview(game)
            except Exception:
                log.exception("the game %s cannot draw itself", name)
                self._covers[name] = None
        return self._covers[name]


def _preview(game: Game[Any]) -> Scene:
    play, rng = Playthrough(game), Random(0)
    play.roll(rng)
    shown = play.state
    for _ in range(_PREVIEW_MOVES):
        seat = play.movers[0]
        play.play(seat, rng.choice(game.moves(play.state, seat)))
        play.roll(rng)
        if not play.movers:
            break
        shown = play.state
    return game.scene(game.view(shown, 0), ())
