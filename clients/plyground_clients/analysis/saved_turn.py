"""A turn kept in a file: the way to repeat one from a game with secrets."""

from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec

from plyground import Announced, BadInput, Turn, load_game


class SavedTurn(msgspec.Struct, frozen=True, kw_only=True):
    """All that a seat knew when it was asked for a move."""

    game: str
    options: dict[str, Any] = {}
    seat: Annotated[int, msgspec.Meta(ge=0)]
    view: Any
    legal: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    history: tuple[Announced, ...] = ()
    time_left: float | None = None
    increment: float = 0.0


def read_turn(path: Path, game_name: str | None, rng: Random) -> Turn:
    """The turn in a file, which must be from the named game if one is named."""
    try:
        saved = msgspec.json.decode(path.read_text("utf-8-sig"), type=SavedTurn)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadInput(f"{path} is not a saved turn: {error}") from None
    if game_name not in (None, saved.game):
        raise BadInput(f"{path} is a turn of {saved.game}, not {game_name}")
    game = load_game(saved.game, saved.options)
    if saved.seat >= game.seats:
        raise BadInput(f"{path}: {game.title} has no seat {saved.seat}")
    try:  # so that a damaged file is not taken for a fault in the agent
        game.text(saved.view, saved.legal)
        if game.supplies("sample"):
            game.sample(saved.view, Random(0))
    except Exception as error:
        raise BadInput(f"{path}: the view is not one of {game.title}: {error!r}") from None
    return Turn(
        game,
        saved.seat,
        saved.view,
        saved.legal,
        saved.history,
        time_left=saved.time_left,
        increment=saved.increment,
        rng=rng,
    )
