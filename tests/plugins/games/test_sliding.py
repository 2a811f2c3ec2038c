import csv
from itertools import permutations
from random import Random
from threading import Event

import pytest

from plyground import (
    Attempt,
    BadInput,
    Playthrough,
    Source,
    load_agent,
    load_game,
    load_problem,
    load_solver,
    to_svg,
)
from plyground.testing import check_game
from plyground_plugins.games.sliding.board import Tray, goal_of, is_solvable, neighbours

LAST, FIRST = load_problem("sliding"), load_problem("sliding", {"goal": "blank-first"})
(EXAMPLE,) = LAST.read(Source(LAST.example.encode()))
EIGHT = Tray((1, 2, 3, 4, 0, 6, 7, 5, 8), 3)
FIFTEEN = Tray((0, 1, 2, 3, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 15, 14), 4)
#: Its solvers are compiled first.
native = pytest.mark.slow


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
    "spec", ["bfs", "astar", "idastar:patterns=false", pytest.param("idastar", marks=native)]
)
def test_the_path_is_the_shortest(problem, spec):
    for width in 2, 3:
        for tiles, moves in [*distances(goal_of(6, problem.goal), width).items()][::15]:
            assert len(solve(Tray(tiles, width), spec, problem)[0].answer) == moves


@native
@pytest.mark.parametrize(("cells", "width"), [(4, 2), (9, 3), (12, 4), (12, 3), (25, 5), (49, 7)])
def test_pattern_databases_agree_with_a_star_at_any_size(cells, width):
    rng = Random(cells)
    for problem in [FIRST, LAST] * 3:
        tray = shuffled(goal_of(cells, problem.goal), width, 45, rng)
        fast, plain = (solve(tray, spec, problem)[0].answer for spec in ("idastar", "astar"))
        assert len(fast) == len(plain)


@native
@pytest.mark.slow
def test_korfs_instances_are_solved_in_their_optimal_lengths(data):
    with (data / "fifteen/expected.csv").open() as file:
        due = [int(row["optimal_moves"]) for row in csv.DictReader(file)]
    trays = FIRST.read(Source((data / "fifteen/korf.txt").read_bytes()))
    assert [len(solve(tray, "idastar", FIRST)[0].answer) for tray in trays] == due


@native
def test_the_native_search_is_the_textbook_one():
    steps = []
    assert solve(EXAMPLE, "idastar", watch=steps.append) == solve(EXAMPLE, "idastar")
    assert {step.kind for step in steps} == {"try", "undo", "prune", "improve"}


@native
def test_a_search_that_would_take_years_stops_at_its_time():
    outcome, _ = solve(shuffled(goal_of(36), 6, 5000, Random(1)), "idastar", time=0.2)
    assert outcome.status == "gave up"


@native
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


def read(text, **options):
    return [*load_problem("sliding", options).read(Source(text.encode()))]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 0 6 7 5 8",
        "1,2,3,4,_,6,7,5,8",
        "1;2;3;4;;6;7;5;8",
        "1 2 3 4 9 6 7 5 8",
        "123406758",
        "123/4.6/758",
        "1 2 3; 4 0 6; 7 5 8",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "8  1 2 3 4 0 6 7 5 8",
        "12  1 2 3 4 0 6 7 5 8  2",
        "Puzzle 1: 1 2 3 4 0 6 7 5 8  # easy",
        "id,a,b,c,d,e,f,g,h,i\nfirst,1,2,3,4,0,6,7,5,8",
        "3\n 1  2  3\n 4  0  6\n 7  5  8",
        "3 3\n1 2 3\n4 0 6\n7 5 8",
        "My 8-puzzle\r\n1,2,3\r\n4,,6\r\n7,5,8",
        "123\n406\n758",
        LAST.text(EIGHT, []),
    ],
)
def test_a_layout_reads_the_same_once_or_twice(text):
    assert read(text) == [EIGHT]
    assert read(f"{text}\n\n{text}\n") == [EIGHT] * 2


def test_other_shapes_are_read():
    assert read("0 1 2 3\n5 4 7 6\n8 9 10 11\n12 13 15 14") == read("0123547689ABCDFE") == [FIFTEEN]
    wide = [Tray((1, 2, 3, 4, 0, 5), 3)]
    assert read("1 2 3\n4 0 5") == read("1 2 3/4 0 5") == read("1 2 3 4 0 5", width=3) == wide
    assert read("1 2 0 3") == [Tray((1, 2, 0, 3), 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just words", "no puzzle here"),
        ("\n1 2 3 4 0 6 7 5 5", "line 2: .*tile 5 comes 2 times"),
        ("1 2 3 4 0 6 7 5 12", "line 1: .*tile 8 is missing"),
        ("1 2 3 4 0 6 7 5", "line 1: 8 numbers do not make a square"),
        ("1 2 3 4 5 6 7 8 0 9 10 11", "12 numbers do not make a square"),
        ("1 2 3 4 o 6 7 5 8", "line 1: 'o' is neither"),
        ("1 2 3\n4 0\n7 5 8", "line 2: this row has 2 tiles"),
        (" ".join(map(str, range(64))), "the limit is 49"),
    ],
)
def test_a_fault_is_told_with_its_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


def test_a_race_keeps_the_contract():
    check_game(load_game("sliding", {"seats": 3, "size": 3}), playouts=3, plies=8)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_row_at_a_time_solves_any_shuffle(size):
    game = load_game("sliding", {"size": size})
    for seed in range(3):
        match = Playthrough(game)
        assert match.finish([load_agent("best:level=1", game)], Random(seed)) == [size * size - 1]
        assert game.won(match.state)


@native
def test_the_strongest_player_takes_the_shortest_way():
    game = load_game("sliding", {"size": 3})
    match = Playthrough(game, LAST.example)
    match.finish([load_agent("best", game)], Random(1))
    assert len(match.steps) == len(solve(EXAMPLE, "astar")[0].answer)


@pytest.mark.parametrize(
    ("position", "fault"),
    [("1 2 3 4 5 6 7 8 0", "already"), ("2 1 3 4 5 6 7 8 0", "no moves"), ("1 2 0 3", "9 numbers")],
)
def test_a_position_must_be_a_puzzle_that_can_be_solved(position, fault):
    with pytest.raises(BadInput, match=fault):
        load_game("sliding", {"size": 3}).read_position(position)
