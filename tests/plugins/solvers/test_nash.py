import json
from fractions import Fraction
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from plyground import Attempt, Source
from plyground_plugins.solvers.nash import Bimatrix, Vertices


def attempt(row, column, **terms):
    (game,) = Bimatrix().read(Source(json.dumps({"row": row, "column": column}).encode()))
    return Attempt(Bimatrix(), game, **terms)


def solved(row, column):
    tried = attempt(row, column)
    return Bimatrix().report(tried.instance, Vertices().run(tried))


def rounded(mix):
    """The nudge settles a tie, such as 91/256, alike for fractions and floats."""
    return tuple(round(float(share) + 1e-11, 7) + 0.0 for share in mix)


def corners(gains):
    """Each mix at which enough constraints are tight, with the rival's best replies to it."""
    replies, size = gains.shape
    limits = np.vstack([np.c_[-np.eye(size), np.zeros(size)], np.c_[gains, -np.ones(replies)]])
    for tight in combinations(limits, size):
        system = np.vstack([*tight, [1] * size + [0]])
        if abs(np.linalg.det(system)) > 1e-6:
            point = np.linalg.solve(system, [0] * size + [1])
            if (limits @ point < 1e-9).all():
                yield rounded(point[:-1]), gains @ point[:-1] > point[-1] - 1e-9


def by_brute_force(row, column):
    xs, ys = dict(corners(np.array(column).T)), dict(corners(np.array(row)))
    equilibria = [
        (x, y)
        for x, y in product(xs, ys)
        if ys[y][np.nonzero(x)].all() and xs[x][np.nonzero(y)].all()
    ]
    degenerate = any(best.sum() > np.count_nonzero(v) for v, best in [*xs.items(), *ys.items()])
    return sorted(equilibria), degenerate


@pytest.mark.parametrize("spread", [1, 3, 500])
def test_random_games_agree_with_brute_force(spread):
    rng, kinds = Random(spread), set()
    for _ in range(80):
        rows, columns = range(rng.randint(1, 5)), range(rng.randint(1, 5))
        game = [[[rng.randint(-spread, spread) for _ in columns] for _ in rows] for _ in "ab"]
        result = solved(*game)
        found = sorted(tuple(map(rounded, mixes)) for mixes in result["equilibria"])
        assert (found, result["degenerate"]) == by_brute_force(*game), game
        assert result["degenerate"] or len(found) % 2 == 1, game
        kinds.add(result["degenerate"])
    assert (spread < 500) in kinds


def test_a_coordination_game_has_an_equilibrium_for_every_subset():
    same = np.eye(7, dtype=int).tolist()
    assert len(solved(same, same)["equilibria"]) == 2**7 - 1


def test_a_game_of_indifference_is_degenerate_and_every_cell_is_an_equilibrium():
    result = solved([[0] * 15] * 15, [[0] * 15] * 15)
    assert (len(result["equilibria"]), result["degenerate"]) == (225, True)
    assert not any(result["pareto_dominated"])


def test_mixes_are_exact():
    result = solved([[0.1, 0], [0, 0.2]], [[0, "1/3"], [1, 0]])
    assert result["exact"] == [[["3/4", "1/4"], ["2/3", "1/3"]]]


def test_an_equilibrium_is_dominated_by_a_cell_or_by_another_equilibrium():
    assert solved([[3, 0], [5, 1]], [[3, 5], [0, 1]])["dominated_by"] == ["(R1, C1)"]
    assert solved([[3, 0], [0, 2]], [[2, 0], [0, 3]])["pareto_dominated"] == [False, False, True]
    row = [[10, 0, 0], [0, 10, 0], [0, 0, 1]]
    column = [[0, 10, 0], [10, 0, 0], [0, 0, 1]]
    assert solved(row, column)["dominated_by"] == ["equilibrium 2", None, "equilibrium 2"]


def test_the_check_refuses_what_is_no_equilibrium():
    tried = attempt([[3, 0], [5, 1]], [[3, 5], [0, 1]])
    answer = Vertices().run(tried).answer
    (true,) = answer.extreme
    one, none = Fraction(1), Fraction(0)
    for false in [
        [],
        [true._replace(row=(one, none), payoffs=(0, 5))],
        [true._replace(column=(one, none), payoffs=(5, 0))],
        [true._replace(row=(one, one))],
        [true._replace(payoffs=(2, 1))],
    ]:
        assert Bimatrix().check(tried.instance, answer._replace(extreme=false))


def test_steps_come_only_when_watched():
    pennies = [[1, -1], [-1, 1]], [[-1, 1], [1, -1]]
    assert list(Vertices().solve(attempt(*pennies))) == []
    steps = list(Vertices().solve(attempt(*pennies, watched=True)))
    assert [step.kind for step in steps] == ["try"] * 6 + ["improve"]
    assert steps[-1].value == [["1/2", "1/2"]] * 2
