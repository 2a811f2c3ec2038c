"""How a check fails: with all that is needed to make it happen again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from plyground.game import CHANCE
from plyground.playthrough import Transition


class Broken(Exception):
    """A promise of the contract was not kept."""


def require(kept: object, problem: str) -> None:
    if not kept:
        raise Broken(problem)


def who(seat: int | None) -> str:
    return "a spectator" if seat is None else "chance" if seat == CHANCE else f"seat {seat}"


@contextmanager
def reported(subject: str, seed: int, steps: Sequence[Transition] = ()) -> Iterator[None]:
    """Turn whatever goes wrong into an `AssertionError` that lists `steps` as they are by then."""
    try:
        yield
    except Exception as error:
        problem = error if isinstance(error, Broken) else f"{type(error).__name__}: {error}"
        moves = ", ".join(f"{'chance' if s.seat == CHANCE else s.seat}: {s.move}" for s in steps)
        message = f"{subject}: {problem}\nseed: {seed}\nmoves so far: {moves or 'none'}"
        raise AssertionError(message) from error
