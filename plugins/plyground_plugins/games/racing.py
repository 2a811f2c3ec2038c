"""What races have in common."""

from collections.abc import Sequence

from plyground import Turn


def standings(points: Sequence[int], out: Sequence[int]) -> list[int]:
    """Points, where those who left come below everyone who stayed longer, whatever they had."""
    scores = list(points)
    if stayed := [each for seat, each in enumerate(points) if seat not in out]:
        floor = min(stayed)
        for seat in reversed(out):
            floor = scores[seat] = min(scores[seat], floor - 1)
    return scores


def pause(turn: Turn, mean: float) -> float:
    """Seconds for a bot to hold its move back, if it has rivals.

    It is asked again whenever one of them moves. This wait has no memory, so that costs it nothing.
    """
    return mean * turn.rng.expovariate(1) if turn.game.seats > 1 else 0.0
