from itertools import permutations
from random import Random

import pytest

from plyground import BadInput, load_problem
from plyground.constraints import Tracker, solutions, solve
from tests.plugins.solvers.solving import read, solved

CRYPTARITHM = load_problem("cryptarithm")
MONEY = {"S": 9, "E": 5, "N": 6, "D": 7, "M": 1, "O": 0, "R": 8, "Y": 2}


@pytest.mark.parametrize(
    "written",
    [
        "SEND+MORE=MONEY",
        "\ufeffA classic\r\n\r\nSend + More == Money\r\n",
        "MONEY − MORE = SEND",
        "  SEND\n+ MORE\n------\n MONEY",
        "SEND +\nMORE\n=====\nMONEY",
    ],
)
def test_an_equation_reads_the_same_however_it_is_written(written):
    assert solved("cryptarithm", written)["assignment"] == MONEY


def test_many_addends_products_and_digits_are_solved():
    assert solved("cryptarithm", "FORTY+TEN+TEN=SIXTY")["assignment"]["F"] == 2
    assert solved("cryptarithm", "TWO*TWO=SQUARE")["assignment"]["T"] == 8
    assert solved("cryptarithm", "abcd*4=dcba")["assignment"] == {"a": 2, "b": 1, "c": 7, "d": 8}


@pytest.mark.parametrize("written", ["A=B", "ACA+DD=BD", "AB+C=C", "ABCDEF+GHIJK=A"])
def test_no_solution_is_proved(written):
    assert solved("cryptarithm", written)["status"] == "none"


def test_the_model_has_just_the_solutions_that_the_check_accepts():
    rng, total = Random(0), 0
    for _ in range(40):
        words = ["".join(rng.choices("AABBCC1", k=rng.randint(1, 2))) for _ in range(3)]
        written = f"{words[0]}{rng.choice('+-*')}{words[1]}{rng.choice('+-')}A={words[2]}"
        equation = read("cryptarithm", written)
        letters = equation.letters()
        expected = {
            digits
            for digits in permutations(range(10), len(letters))
            if not CRYPTARITHM.check(equation, dict(zip(letters, digits, strict=True)))
        }
        found = solutions(CRYPTARITHM.model(equation))
        assert {tuple(map(each.get, letters)) for each in found} == expected
        total += len(expected)
    assert total > 20


@pytest.mark.parametrize(
    ("changes", "fault"),
    [({"Y": 3}, "differ"), ({"Y": 9}, "one digit"), ({"M": 0, "O": 1}, "begins with 0")],
)
def test_the_check_finds_each_kind_of_fault(changes, fault):
    assert fault in CRYPTARITHM.check(read("cryptarithm", "SEND+MORE=MONEY"), MONEY | changes)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("SEND+MORE", "has no ="),
        ("SEND++MORE=MONEY", "a word is missing"),
        ("SEND MORE=MONEY", "not one word"),
        ("A/B=C", "'/' cannot be used"),
        ("A=B=C", "exactly one ="),
        ("1+1=2", "no letters"),
        ("A" * 101 + "=B", "100 letters at most"),
    ],
)
def test_a_bad_equation_is_refused_with_its_line_and_cause(written, message):
    with pytest.raises(BadInput, match=f"line 2: .*{message}"):
        read("cryptarithm", f"\n{written}")


def test_a_choice_that_is_in_conflict_is_taken_back_with_no_pruning_between():
    model = CRYPTARITHM.model(read("cryptarithm", "SEND+MORE=MONEY"))
    tracker, seen = Tracker(model), set()

    def watch(step):
        seen.add((bool(tracker.conflicts()), step.kind))
        tracker.apply(step)

    solve(model, CRYPTARITHM.solver, watch=watch)
    assert {kind for in_conflict, kind in seen if in_conflict} == {"undo"}
