"""Reaches a turn from a list of moves, as people write them."""

import re
from collections.abc import Iterable

from plyground import CHANCE, BadInput, Playthrough
from plyground.errors import brief
from plyground.notation import find_move


def play_written(playthrough: Playthrough, written: Iterable[str]) -> None:
    """Play moves, chance's among them. Where several seats may move, each is `SEAT:MOVE`."""
    for number, typed in enumerate(written, 1):
        try:
            _skip_passes(playthrough, typed)
            seat, move = _attribute(playthrough, typed)
            if seat == CHANCE:
                _play_chance(playthrough, move)
            else:
                playthrough.play(seat, read_move(playthrough, seat, move))
        except BadInput as error:
            raise BadInput(f"move {number}: {error}") from None


def read_move(playthrough: Playthrough, seat: int, typed: str) -> str:
    """The mover's move that was meant, in the game's notation or as people write it."""
    game, state = playthrough.game, playthrough.state
    legal = game.moves(state, seat)
    if typed in legal or not game.supplies("write_move"):
        return find_move(typed, legal)
    return find_move(typed, legal, [game.write_move(state, move) for move in legal])


def mover(playthrough: Playthrough, seat: int | None) -> int:
    """The seat asked for, if it may move, or else the first that may."""
    movers = playthrough.movers
    if not movers:
        raise BadInput("the game is over")
    if seat is not None and seat not in movers:
        names = ("chance" if each == CHANCE else f"seat {each}" for each in movers)
        raise BadInput(f"seat {seat} is not to move; {' or '.join(names)} is")
    return movers[0] if seat is None else seat


def _skip_passes(playthrough: Playthrough, typed: str) -> None:
    """Records often leave out a pass that was the only legal move."""
    if typed.casefold().rpartition(":")[2] == "pass":
        return
    while len(movers := playthrough.movers) == 1 and movers != (CHANCE,):
        if list(playthrough.game.moves(playthrough.state, movers[0])) != ["pass"]:
            return
        playthrough.play(movers[0], "pass")


def _attribute(playthrough: Playthrough, typed: str) -> tuple[int, str]:
    """The seat that plays a written move, and the move without its seat."""
    first = mover(playthrough, None)
    prefixed = re.fullmatch(r"([0-9]{1,3}):(.+)", typed)
    if len(playthrough.movers) > 1:
        if not prefixed:
            raise BadInput(f"several seats may move, so say which: {brief(f'{first}:{typed}')}")
    # A game's own notation may have colons in it too.
    elif (
        not prefixed or first == CHANCE or typed in playthrough.game.moves(playthrough.state, first)
    ):
        return first, typed
    return mover(playthrough, int(prefixed[1])), prefixed[2]


def _play_chance(playthrough: Playthrough, typed: str) -> None:
    game = playthrough.game
    if game.supplies("odds"):
        possible = [move for move, odds in game.odds(playthrough.state).items() if odds > 0]
        try:
            playthrough.play(CHANCE, find_move(typed, possible))
        except BadInput as error:
            raise BadInput(f"chance moves here, and {error}") from None
        return
    try:  # with no list to check it against, all we can do is try it
        playthrough.play(CHANCE, typed)
    except Exception:
        raise BadInput(f"chance moves here, and {brief(typed)} is not one of its moves") from None
