import subprocess
import sys
from random import Random

import pytest

from plyground import Attempt, BadInput, load_problem, load_solver
from plyground.constraints import solutions
from tests.harness import json_lines
from tests.plugins.solvers.solving import read, solved

QUEENS = load_problem("queens")


def test_the_model_has_the_known_numbers_of_solutions():
    counts = [len([*solutions(QUEENS.model(size))]) for size in range(1, 9)]
    assert counts == [1, 0, 0, 2, 10, 4, 40, 92]


@pytest.mark.parametrize("size", [*range(1, 13), 100, 501, 20_000])
def test_the_default_solver_places_them_or_proves_that_it_cannot(size):
    assert solved("queens", str(size))["status"] == ("none" if size in (2, 3) else "solved")


def test_the_command_lists_the_rows():
    (result,) = json_lines("solve", "queens", "4")
    assert result["rows"] in ([1, 3, 0, 2], [2, 0, 3, 1])


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([1, 3, 0], "for each"),
        ([1, 3, 0, 4], "off the board"),
        ([1, 3, 1, 3], "a row"),
        ([0, 1, 2, 3], "diagonal"),
        ([3, 2, 1, 0], "diagonal"),
    ],
)
def test_the_check_finds_each_kind_of_fault(rows, fault):
    assert fault in QUEENS.check(4, rows)


def test_limits_end_in_giving_up():
    assert solved("queens", "5000", time=0)["status"] == "gave up"
    assert solved("queens", "5000", "min-conflicts:repairs=1")["status"] == "gave up"
    assert "only min-conflicts" in solved("queens", "1000000", "backtracking")["reason"]


@pytest.mark.parametrize("written", ["1000", "1,000\r\n", "\ufeffN = 1_000  # large"])
def test_a_size_is_read_as_people_write_it(written):
    assert read("queens", written) == 1000


@pytest.mark.parametrize("written", ["0", "-4", "8.5", "8,9", "eight", "20000001", "9" * 5000])
def test_an_absurd_size_is_refused(written):
    with pytest.raises(BadInput, match=r"line 2: .* from 1 to 20,000,000"):
        read("queens", f"\n{written}")


def test_a_large_board_is_drawn_in_blocks_that_count_its_attacks():
    display, tallies = QUEENS.display(3000), []

    def follow(step):
        display.apply(step)
        if step.subject % 20 == 0:
            tallies.append(display.text().splitlines()[-1])

    load_solver("min-conflicts", QUEENS).run(
        Attempt(QUEENS, 3000, None, watched=True, rng=Random(0)), follow
    )
    assert any(not tally.endswith("attacks 0") for tally in tallies)
    assert display.scene().caption.endswith("placed 3,000 of 3,000, attacks 0")
    assert len(display.scene().shapes) < 1100


@pytest.mark.slow
def test_nothing_is_imported_on_the_clock():
    script = """
import sys
from plyground import Attempt, load_problem, load_solver
solver = load_solver("min-conflicts", queens := load_problem("queens"))
before = {*sys.modules}
solver.run(Attempt(queens, 8)), solver.run(Attempt(queens, 1000))
print(*{*sys.modules} - before)
"""
    assert not subprocess.check_output([sys.executable, "-c", script]).split()
