"""Sets matches up and plays in them over TCP."""

from plyground.protocol import Create, Join, Move
from tests.harness import next_event


def seated(game, first, *others, **terms):
    """Start a match with the players in this order, and return its id."""
    match = first.call(Create(game, seats=["me", *["open"] * len(others)], **terms)).match
    for each in others:
        each.call(Join(match))
    return match


def turn(connection, match):
    """The state in which a player is next on move, or else the last."""
    return next_event(connection, where=lambda s: s.match == match and (s.legal or s.result))


def play(connection, match, move, thought=None):
    connection.call(Move(match, turn(connection, match).seq, move, thought))


def alternate(first, second, match, moves):
    for number, move in enumerate(moves.split()):
        play((first, second)[number % 2], match, move)
