"""Checks of what a viewer is sent, and of what an agent can make of it."""

import json
import math
from random import Random
from typing import Any

import msgspec

from plyground.errors import brief
from plyground.game import Game
from plyground.testing.report import Broken, require, who


def viewers(game: Game[Any]) -> list[int | None]:
    return [*range(game.seats), None]


def legal_for(game: Game[Any], state: Any, viewer: int | None) -> tuple[str, ...]:
    if viewer is None or viewer not in game.movers(state):
        return ()
    return tuple(game.moves(state, viewer))


def received(game: Game[Any], state: Any, viewer: int | None, is_final: bool = False) -> Any:
    """A view as it comes off the wire, where every tuple has become a list."""
    view = game.final_view(state, viewer) if is_final else game.view(state, viewer)
    _check_plain(view, f"the view of {who(viewer)}")
    arrived = msgspec.msgpack.decode(msgspec.msgpack.encode(view))
    require(arrived == json.loads(json.dumps(view)), "a view differs between msgpack and JSON")
    return arrived


def _check_plain(value: object, where: str) -> None:
    match value:
        case None | str():
            pass
        case int() if abs(value) > 2**53:
            raise Broken(f"{where} is {value}: JSON cannot carry a whole number beyond 2**53")
        case int() | float():
            require(math.isfinite(value), f"{where} is {value}, which JSON cannot carry")
        case list() | tuple():
            for at, item in enumerate(value):
                _check_plain(item, f"{where}[{at}]")
        case dict():
            for key, item in value.items():
                require(isinstance(key, str), f"{where} has the key {brief(key)}; keys are text")
                _check_plain(item, f"{where}[{key!r}]")
        case _:
            raise Broken(f"{where} is a {type(value).__name__}, which is not plain data")


def check_view(game: Game[Any], state: Any, viewer: int | None, rng: Random) -> Any:
    view, legal = received(game, state, viewer), legal_for(game, state, viewer)
    require(view == received(game, state, viewer), "view() differs from one call to the next")
    if legal and game.supplies("infoset"):
        hash(game.infoset(view))
    if game.supplies("sample") and not game.secret:
        require(game.sample(view, rng) == state, "with no secrets, sample() must give the state")
    elif game.supplies("sample") and legal:
        sample = game.sample(view, rng)
        require(received(game, sample, viewer) == view, "sample() does not fit its view")
        require(legal_for(game, sample, viewer) == legal, "sample() has other legal moves")
    return view
