"""A whole bot. Copy it, change it, and see how it does:

plyground match othello ./mybot.py random --games 20
"""

from plyground import Choice, Thought, Turn


def choose(turn: Turn) -> Choice:
    """Play the move that leaves the best-looking position. Ties are drawn by lot."""
    game, seat = turn.game, turn.seat
    scores = {move: game.evaluate(game.play(turn.state, seat, move), seat) for move in turn.legal}
    best = max(scores.values())
    move = turn.rng.choice([move for move in turn.legal if scores[move] == best])
    return Choice(move, Thought(score=best, depth=1))  # the move alone would do as well
