import re

import pytest

from plyground import Attempt, BadInput, Outcome, Step, load_solver
from plyground.constraints import (
    ConstraintDisplay,
    ConstraintProblem,
    ConstraintSolver,
    Model,
    Tracker,
    solutions,
    solve,
)
from plyground.errors import PlygroundError
from plyground.solver import WrongAnswer
from tests.harness import ROOT


def ordered_pair():
    model = Model({"a": [1, 2, 3], "b": [1, 2, 3], "c": [3]})
    model.require(lambda a, b: a < b, "a", "b", name="a before b")
    model.all_different("bc")
    return model


@pytest.mark.parametrize(
    ("assignment", "fault"),
    [
        ({"a": 1, "b": 2, "c": 3}, None),
        ({"a": 1, "c": 3}, "b has no value"),
        ({"a": 0, "b": 2, "c": 3}, "a cannot be 0"),
        ({"a": 2, "b": 1, "c": 3}, "a before b is broken by a = 2, b = 1"),
        ({"a": 1, "b": 3, "c": 3}, "all-different is broken by b = 3, c = 3"),
        ({"a": 1, "b": 2, "c": 3, "d": 0}, "there is no variable 'd'"),
    ],
)
def test_the_check_names_what_is_wrong(assignment, fault):
    assert ordered_pair().check(assignment) == fault


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda model: model.add("a", [1]), "already a variable 'a'"),
        (lambda model: model.require(bool, "z"), "no variable 'z'"),
        (lambda model: model.require(bool, ["a", "b"]), "name each on its own"),
        (lambda model: model.require(bool, "ab"), "each letter of a string"),
        (lambda model: model.all_different("a", "b"), "as one list"),
        (lambda model: model.require("a", "b"), "is a function"),
        (lambda model: model.all_different("aa"), "named twice"),
        (lambda model: model.all_different("ab", [1]), "2 variables but 1 offsets"),
        (lambda model: solve(model, "vertices"), "cannot take this problem"),
    ],
)
def test_a_mistake_is_refused_and_leaves_the_model_as_it_was(mistake, message):
    model = ordered_pair()
    with pytest.raises(BadInput, match=message):
        mistake(model)
    assert list(solutions(model)) == [{"a": 1, "b": 2, "c": 3}]


def test_a_wrong_solution_is_never_handed_over():
    class Careless(ConstraintSolver):
        def search(self, model, attempt):
            yield {"a": 3, "b": 1, "c": 3}
            return True

    for ask in solve, lambda *arguments: list(solutions(*arguments)):
        with pytest.raises(WrongAnswer, match="a before b"):
            ask(ordered_pair(), Careless())


def test_a_list_of_all_solutions_is_never_silently_short():
    with pytest.raises(PlygroundError, match="may be more"):
        list(solutions(ordered_pair(), "min-conflicts"))


class Counting(ConstraintProblem[int, int]):
    wanted = 2
    read = check = report = text = lambda *_: None

    def model(self, instance):
        model = Model({"x": range(5)})
        model.require(lambda x: x < instance, "x")
        return model

    def answer(self, instance, found):
        return len(found.solutions)


def test_a_problem_can_ask_whether_its_solution_is_unique():
    def ask(spec, instance):
        return load_solver(spec, Counting()).run(Attempt(Counting(), instance))

    for spec in "backtracking", "tree-decomposition":
        assert [ask(spec, instance) for instance in (0, 1, 4)] == [
            Outcome("none"),
            Outcome("solved", 1),
            Outcome("solved", 2),
        ]
    assert ask("min-conflicts", 1) == Outcome("gave up", 1)


def test_an_undo_restores_only_what_was_pruned_since_its_choice():
    tracker = Tracker(ordered_pair())
    for step in ("prune", "b", 3), ("try", "a", 1), ("prune", "b", 1), ("prune", "b", 3):
        tracker.apply(Step(*step))
    assert (tracker.assignment, tracker.domain("b")) == ({"c": 3, "a": 1}, [2])
    tracker.apply(Step("undo"))
    assert (tracker.assignment, tracker.domain("b")) == ({"c": 3}, [1, 2])
    assert (tracker.caption(), tracker.highlight("a")) == ("Take back a = 1", "bad")


def test_conflicts_come_and_go_with_repairs():
    display = ConstraintDisplay(ordered_pair())
    display.apply(Step("improve", value=[2, 1, 3]))
    assert display.text().splitlines() == ["  a = 2  conflict", "  b = 1  conflict", "  c = 3"]
    display.apply(Step("improve", "b", 3))
    assert display.tracker.conflicts() == {"b", "c"}


def test_a_large_model_shows_the_page_where_the_search_is():
    display = ConstraintDisplay(Model(dict.fromkeys(range(5000), range(100))))
    display.apply(Step("try", 4321, 7))
    assert "> 4321 = 7" in display.text()
    assert len(display.scene().shapes) < 500


def test_the_manuals_examples_run():
    page = (ROOT / "docs/constraints.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        exec(example, {"__name__": __name__})


def test_a_vast_domain_does_not_outlast_the_limit():
    model = Model({"a": [0, 1], "b": range(10**15)})
    model.require(lambda a, b: b < a, "a", "b")
    assert solve(model, time=0.05).status == "gave up"
