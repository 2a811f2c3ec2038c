import csv
from itertools import permutations
from random import Random
from threading import Event

import pytest

from plyground import (
    Attempt,
    Source,
    load_problem,
    load_solver,
    to_svg,
)
from plyground_plugins.games.sliding.board import Tray, goal_of, is_solvable, neighbours

LAST, FIRST = load_problem("sliding"), load_problem("sliding", {"goal": "blank-first"})
(EXAMPLE,) = LAST.read(Source(LAST.example.encode()))
EIGHT = Tray((1, 2, 3, 4, 0, 6, 7, 5, 8), 3)


def solve(tray, spec, problem=LAST, watch=None, **terms):
    attempt = Attempt(problem, tray, watched=watch is not None, **terms)
    return load_solver(spec, problem).run(attempt, watch), attempt.counters


def shuffled(goal, width, moves, rng):
    for _ in range(moves):
        _, goal = rng.choice([*neighbours(goal, width)])
    return Tray(goal, width)


def distances(goal, width):
    found, queue = {goal: 0}, [goal]
    for tiles in queue:
        for _, after in neighbours(tiles, width):
            if after not in found:
                found[after] = found[tiles] + 1
                queue.append(after)
    return found


@pytest.mark.parametrize("goal", ["blank-first", "blank-last"])
@pytest.mark.parametrize("width", [2, 3])
def test_parity_tells_exactly_which_trays_can_be_solved(goal, width):
    tiles = goal_of(6, goal)
    solvable = {each for each in permutations(tiles) if is_solvable(each, width, tiles)}
    assert solvable == distances(tiles, width).keys()


@pytest.mark.parametrize("problem", [FIRST, LAST])
@pytest.mark.parametrize(
    "spec",
    ["bfs", "astar", "idastar:patterns=false", pytest.param("idastar", marks=pytest.mark.slow)],
)
def test_the_path_is_the_shortest(problem, spec):
    for width in 2, 3:
        for tiles, moves in [*distances(goal_of(6, problem.goal), width).items()][::15]:
            assert len(solve(Tray(tiles, width), spec, problem)[0].answer) == moves


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "width"), [(4, 2), (9, 3), (12, 4), (12, 3), (25, 5), (49, 7)])
def test_pattern_databases_agree_with_a_star_at_any_size(cells, width):
    rng = Random(cells)
    for problem in [FIRST, LAST] * 3:
        tray = shuffled(goal_of(cells, problem.goal), width, 45, rng)
        fast, plain = (solve(tray, spec, problem)[0].answer for spec in ("idastar", "astar"))
        assert len(fast) == len(plain)


@pytest.mark.slow
def test_korfs_instances_are_solved_in_their_optimal_lengths(data):
    with (data / "fifteen/expected.csv").open() as file:
        due = [int(row["optimal_moves"]) for row in csv.DictReader(file)]
    trays = FIRST.read(Source((data / "fifteen/korf.txt").read_bytes()))
    assert [len(solve(tray, "idastar", FIRST)[0].answer) for tray in trays] == due


@pytest.mark.slow
def test_the_native_search_is_the_textbook_one():
    steps = []
    assert solve(EXAMPLE, "idastar", watch=steps.append) == solve(EXAMPLE, "idastar")
    assert {step.kind for step in steps} == {"try", "undo", "prune", "improve"}


@pytest.mark.slow
def test_a_search_that_would_take_years_stops_at_its_time():
    outcome, _ = solve(shuffled(goal_of(36), 6, 5000, Random(1)), "idastar", time=0.2)
    assert outcome.status == "gave up"


@pytest.mark.slow
def test_tables_that_are_no_longer_wanted_are_not_finished():
    from plyground_plugins.games.sliding.patterns import tables

    (cancelled := Event()).set()
    tray = shuffled(goal_of(20), 5, 31, Random(1))
    assert solve(tray, "idastar", cancelled=cancelled)[0].status == "gave up"
    assert (20, 5) not in tables._made


@pytest.mark.parametrize("spec", LAST.strategies)
def test_an_unsolvable_puzzle_is_recognised_without_a_search(spec):
    outcome, counters = solve(Tray((*range(1, 14), 15, 14, 0), 4), spec)
    assert (outcome.status, counters["nodes"]) == ("none", 0)
    assert "cannot reach 1 2 … 15 0" in outcome.reason
    assert "if the goal is 0 1 … 14 15, add -o goal=blank-first" in outcome.reason


@pytest.mark.parametrize("spec", ["bfs", "dfs", "astar"])
def test_a_search_gives_up_when_its_memory_is_full(spec):
    outcome, counters = solve(EXAMPLE, f"{spec}:states=50")
    assert outcome.status == "gave up" and "states=50" in outcome.reason
    assert 50 < counters["states"] < 55


@pytest.mark.parametrize(
    ("moves", "fault"), [([5], "in order"), ([8], "not beside"), ([0], "not beside"), ([99], "99")]
)
def test_the_check_refuses(moves, fault):
    assert LAST.check(EIGHT, [5, 8]) is None
    assert fault in LAST.check(EIGHT, moves)


@pytest.mark.parametrize("spec", ["bfs", "dfs", "astar", "idastar:patterns=false"])
def test_the_display_follows_a_search_to_its_end(spec):
    tray = Tray((4, 1, 5, 0, 3, 2), 3)
    display, texts = LAST.display(tray), set()

    def watch(step):
        display.apply(step)
        texts.add(display.text())
        assert display.scene().caption

    outcome, _ = solve(tray, spec, watch=watch)
    display.finish(outcome)
    assert len(texts) > len(outcome.answer) and to_svg(display.scene())
    assert display.scene().caption == f"Solved in {len(outcome.answer)} moves"
