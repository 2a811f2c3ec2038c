"""Advice on a move, with its reason."""

from contextlib import closing
from textwrap import fill

from plyground import Announced, BadInput, Connection, Thought, Turn, ask, load_agent, load_game
from plyground.protocol import State

_ADVISER = "best:time=1"


def hint(connection: Connection, state: State) -> str:
    if state.rated:
        raise BadInput("there are no hints in a rated match")
    if state.seat is None or not state.legal:
        raise BadInput("it is not your turn")
    game = load_game(state.game, state.options)
    played = connection.record(state.match).moves[: state.ply]
    history = tuple(Announced(each.seat, each.move) for each in played)
    with closing(load_agent(_ADVISER, game)) as adviser:
        choice = ask(adviser, Turn(game, state.seat, state.view, state.legal, history))
    thought = choice.thought or Thought()
    move = (state.written or state.legal)[state.legal.index(choice.move)]
    rule = f" ({thought.rule})" if thought.rule else ""
    return fill(f"Hint: {move}{rule}. {thought.note or ''}".rstrip(), 78)
