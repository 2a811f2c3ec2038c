import pytest

from plyground import Attempt
from plyground_plugins.solvers.paths import AStar, BreadthFirst, Deepening, DepthFirst, Given, Space

SOLVERS = AStar, BreadthFirst, Deepening, DepthFirst


def jugs(wanted, sizes=(3, 5)):
    """Measure out some water with two jugs."""

    def neighbours(state):
        (a, b), (most_a, most_b) = state, sizes
        right, left = min(a, most_b - b), min(b, most_a - a)
        yield from {"fill a": (most_a, b), "fill b": (a, most_b)}.items()
        yield from {"empty a": (0, b), "empty b": (a, 0)}.items()
        yield from {"a to b": (a - right, b + right), "b to a": (a + left, b - left)}.items()

    return Space((0, 0), lambda state: wanted in state, neighbours, lambda _: 0)


@pytest.mark.parametrize("solver", SOLVERS)
def test_any_space_can_be_searched(solver):
    moves = solver().run(Attempt(Given(), jugs(4))).answer
    assert len(moves) >= 6 if solver is DepthFirst else len(moves) == 6


@pytest.mark.parametrize("solver", SOLVERS)
def test_none_is_proved_by_running_out_of_states_and_not_of_time(solver):
    assert solver().run(Attempt(Given(), jugs(1, (2, 4)))).status == "none"
    assert solver().run(Attempt(Given(), jugs(1, (2, 4)), time=0)).status == "gave up"
