import csv
from itertools import islice, product
from random import Random
from threading import Event

import pytest

from plyground import Attempt, BadInput, Source, load_problem, load_solver, to_svg
from plyground_plugins.games.sudoku import checking
from plyground_plugins.games.sudoku.bands import plain
from plyground_plugins.games.sudoku.grid import PEERS, Answer, written
from plyground_plugins.games.sudoku.making import make

PROBLEM = load_problem("sudoku")
PUZZLE = PROBLEM.example
SOLUTION = next(plain.solutions(plain.board_of(PUZZLE)))
#: 1, 5 and 6 have only two cells of a column between them, which takes long to discover.
HOPELESS = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."


def solve(puzzle, spec="bitboard", watch=None, **terms):
    attempt = Attempt(PROBLEM, puzzle, watched=watch is not None, **terms)
    outcome = load_solver(spec, PROBLEM).run(attempt, watch)
    return outcome, PROBLEM.report(puzzle, outcome), attempt.counters


def by_brute_force(grid):
    def free(cell):
        return sorted({*"123456789"} - {grid[peer] for peer in PEERS[cell]})

    if "." not in grid:
        yield grid
        return
    cell = min((cell for cell in range(81) if grid[cell] == "."), key=lambda c: len(free(c)))
    for digit in free(cell):
        yield from by_brute_force(written(grid, cell, digit))


def tampered(rng):
    """With a clue or two fewer, and perhaps a wrong one that no other clue contradicts."""
    puzzle, _ = make("easy", rng)
    for cell in rng.sample(range(81), 8):
        puzzle = written(puzzle, cell, ".")
    free = {*"123456789"} - {puzzle[peer] for peer in PEERS[cell]}
    return written(puzzle, cell, rng.choice(sorted(free))) if rng.random() < 0.5 else puzzle


def test_every_solver_counts_solutions_as_brute_force_does():
    rng, seen = Random(1), set()
    for puzzle in (tampered(rng) for _ in range(15)):
        found = len([*islice(by_brute_force(puzzle), 2)])
        seen.add(due := ["none", "one", "several"][found])
        assert len([*islice(plain.solutions(plain.board_of(puzzle)), 2)]) == found
        for spec in "bitboard", "backtracking":
            assert solve(puzzle, spec)[1]["solutions"] == due, (spec, puzzle)
    assert len(seen) == 3


def test_every_public_file_agrees_with_its_expected_results(data):
    with (data / "sudoku/expected.csv").open() as file:
        expected = [*csv.DictReader(file)]
    solver = load_solver("bitboard", PROBLEM)
    for name in {row["file"] for row in expected}:
        puzzles = PROBLEM.read(Source((data / "sudoku" / name).read_bytes(), name))
        rows = (row for row in expected if row["file"] == name)
        for puzzle, row in zip(puzzles, rows, strict=True):
            report = PROBLEM.report(puzzle, solver.run(Attempt(PROBLEM, puzzle)))
            assert report["solutions"] == row["solutions"], row
            assert row["solution"] in ("", report["solution"]), row


def test_an_empty_grid_has_several_solutions_and_a_full_one_has_itself():
    assert solve("." * 81)[1]["solutions"] == "several"
    assert solve(SOLUTION)[1] == {"solution": SOLUTION, "solutions": "one"}


@pytest.mark.parametrize("spec", ["bitboard", "backtracking"])
def test_a_solution_is_not_called_the_only_one_until_that_is_proved(spec):
    # With its digits reversed, the solution turns up before the last of the dead ends.
    puzzle, solution = (
        grid.translate(str.maketrans("123456789", "987654321")) for grid in (PUZZLE, SOLUTION)
    )
    steps, claims = [], set()
    solve(puzzle, spec, steps.append)
    for allowed in range(len(steps) - 1, 0, -1 - len(steps) // 12):
        cancelled, left = Event(), iter(range(allowed))

        def watch(_, left=left, cancelled=cancelled):
            if next(left, None) is None:
                cancelled.set()

        outcome, report, _ = solve(puzzle, spec, watch, cancelled=cancelled)
        claims.add((outcome.status, report["solution"], report["solutions"]))
    assert ("gave up", solution, None) in claims
    assert all(status == "solved" for status, _, count in claims if count)


def test_the_native_loop_looks_at_the_clock_as_it_goes(monkeypatch):
    outcome, report, whole = solve(HOPELESS)
    assert (outcome.status, report) == ("none", {"solution": None, "solutions": "none"})
    looks = iter([False, False, True])
    monkeypatch.setattr(Attempt, "expired", lambda _: next(looks))
    outcome, report, part = solve(HOPELESS)
    assert (outcome.status, report["solutions"]) == ("gave up", None)
    assert 0 < part["nodes"] < whole["nodes"]


@pytest.mark.parametrize(
    ("grids", "fault"),
    [
        ((SOLUTION, SOLUTION), "two that differ"),
        ((SOLUTION[:80],), "81 digits"),
        ((SOLUTION.translate(str.maketrans("12", "21")),), "changes a clue"),
        ((SOLUTION[1] + SOLUTION[0] + SOLUTION[2:],), "twice"),
    ],
)
def test_the_check_refuses(grids, fault):
    assert fault in PROBLEM.check(PUZZLE, Answer(grids, True))


@pytest.mark.parametrize("judge", [lambda: checking._judge, checking._compiled])
def test_the_check_sees_any_one_wrong_digit_and_any_kind_of_unit(judge, monkeypatch):
    monkeypatch.setattr(checking, "_compiled", judge)
    rows = [SOLUTION[at : at + 9] for at in range(0, 81, 9)]
    for unit, grid in [
        ("row", "".join([rows[1][0], rows[0][1:], rows[0][0], rows[1][1:], *rows[2:]])),
        ("column", SOLUTION[1] + SOLUTION[0] + SOLUTION[2:]),
        ("box", "".join(("123456789" * 2)[at : at + 9] for at in range(9))),
    ]:
        assert PROBLEM.check("." * 81, Answer((grid,), True)).startswith(unit)
    for cell, digit in product(range(81), "123456789"):
        fault = PROBLEM.check("." * 81, Answer((written(SOLUTION, cell, digit),), True))
        assert (fault is None) == (digit == SOLUTION[cell])


@pytest.mark.parametrize("spec", ["bitboard", "backtracking"])
def test_a_watched_search_is_the_same_search_and_is_drawn_as_it_goes(spec):
    display, colours = PROBLEM.display(PUZZLE), {}

    def watch(step):
        display.apply(step)
        if step.kind not in colours:
            scene = display.scene()
            colours[step.kind] = {s.fill for s in scene.shapes if s.opacity == 1}
            assert to_svg(scene) and scene.caption and display.text()

    outcome, report, counters = solve(PUZZLE, spec, watch)
    assert (report, counters) == solve(PUZZLE, spec)[1:]
    assert "good" in colours["try"] and "bad" in colours["undo"] and "warn" in colours["prune"]
    display.finish(outcome)
    assert display.text() in PROBLEM.text(PUZZLE, outcome.answer)


def test_a_terminal_is_shown_the_candidates_within_80_columns():
    lines = PROBLEM.display(PUZZLE).text().splitlines()
    assert lines[2].split()[:5] == ["1", "|", "158", "1258", "6"]
    assert max(map(len, PROBLEM.display("." * 81).text().splitlines())) <= 80


def test_native_code_is_never_led_outside_its_arrays():
    with pytest.raises(BadInput, match="81 cells"):
        solve(PUZZLE[:9])
    assert solve(PUZZLE.replace(".", "x"))[1] == solve(PUZZLE)[1]
