import sys
from itertools import islice, product
from random import Random

import pytest

from plyground import Attempt, load_problem, load_solver
from plyground.constraints import Model, Tracker, solutions, solve
from plyground.testing.pictures import _check_delivery, _check_shapes
from plyground_plugins.solvers.backtracking import Backtracking
from tests.plugins.solvers.solving import read

BACKTRACKERS = [
    f"backtracking:variables={variables},values={values},inference={inference}"
    for variables in ("first", "mrv", "degree", "weighted")
    for values in ("given", "lcv", "learned")
    for inference in ("none", "forward", "ac3")
]
COMPLETE = [*BACKTRACKERS, "tree-decomposition"]


def random_model(seed):
    """A model, and its solutions as found by trying everything against separate tests."""
    rng = Random(seed)
    domains = [rng.sample(range(4), rng.choice([1, 2, 3, 3, 4])) for _ in range(rng.randint(1, 5))]
    model, tests = Model(dict(enumerate(domains))), []
    for _ in range(rng.randint(0, 5)):
        scope = rng.sample(range(len(domains)), rng.randint(1, min(4, len(domains))))
        if (kind := rng.random()) < 0.3:
            offsets = [rng.randint(-1, 1) * (kind < 0.15) for _ in scope]
            model.all_different(scope, offsets if kind < 0.15 else None)
            tests.append((scope, lambda v, o=offsets: len({*map(int.__add__, v, o)}) == len(v)))
        elif kind < 0.45:
            most = 2 * len(scope)
            model.require(lambda *v, m=most: sum(filter(None, v)) <= m, *scope, partial=True)
            tests.append((scope, lambda v, m=most: sum(v) <= m))
        else:
            table = {each for each in product(range(4), repeat=len(scope)) if rng.random() < 0.65}
            model.require(lambda *v, t=table: v in t, *scope)
            tests.append((scope, table.__contains__))
    return model, sorted(
        values
        for values in product(*domains)
        if all(test(tuple(values[at] for at in scope)) for scope, test in tests)
    )


MODELS = [random_model(seed) for seed in range(80)]


def test_the_random_models_have_none_one_and_several_solutions():
    assert {min(2, len(expected)) for _, expected in MODELS} == {0, 1, 2}


@pytest.mark.parametrize("spec", COMPLETE)
def test_a_complete_solver_finds_what_brute_force_finds(spec):
    for model, expected in MODELS:
        assert sorted(tuple(each.values()) for each in solutions(model, spec)) == expected


def test_min_conflicts_solves_what_can_be_solved_and_claims_no_false_proof():
    for model, expected in MODELS:
        status = solve(model, "min-conflicts:repairs=400,noise=0.3", seed=0).status
        assert (status == "solved") == bool(expected)


@pytest.mark.parametrize("spec", [*COMPLETE[::4], "min-conflicts:repairs=50"])
def test_the_steps_lead_to_the_answer_and_watching_changes_nothing(spec):
    for model, _ in MODELS:
        tracker = Tracker(model)

        def follow(step, tracker=tracker):
            if step.kind == "try":
                assert step.subject not in tracker.assignment
                assert step.value in tracker.domain(step.subject)
            tracker.apply(step)

        outcome = solve(model, spec, seed=1, watch=follow)
        assert outcome == solve(model, spec, seed=1)
        if outcome.answer:
            assert tracker.assignment == outcome.answer


def tries(model, spec):
    steps = []
    solve(model, spec, watch=steps.append)
    return [step[1:] for step in steps if step.kind == "try"]


def test_each_order_begins_where_its_name_says():
    model = Model({"first": range(4), "small": range(2), "hub": range(4), "leaf": range(1, 4)})
    for other in "first", "small", "leaf":
        model.all_different(["hub", other])
    for order, variable in ("first", "first"), ("mrv", "small"), ("degree", "hub"):
        assert tries(model, f"backtracking:variables={order}")[0][0] == variable
    model = Model({"a": [1, 2, 3], "b": [1, 2]})
    model.all_different("ab")
    assert tries(model, "backtracking:variables=first,values=lcv")[0] == ("a", 3)
    assert tries(model, Backtracking(variables=lambda state: max(state.unassigned())))[0][0] == "b"


def test_conflict_weights_find_the_hard_part_behind_many_easy_choices():
    model = Model(dict.fromkeys(range(8), range(2)) | dict.fromkeys("abcd", range(3)))
    for at in range(7):
        model.require(lambda a, b: True, at, at + 1)
    for pair in "ab", "ac", "ad", "bc", "bd", "cd":
        model.all_different(pair)
    weighted = tries(model, "backtracking:variables=weighted")
    assert 10 * len(weighted) < len(tries(model, "backtracking:variables=mrv"))


def test_learned_values_put_last_what_has_failed_before():
    model = Model({"a": range(2), "b": range(3), "c": range(2)})
    model.require(lambda a, b: a or b == 0, "a", "b")
    model.require(lambda a, b, c: a, "a", "b", "c")
    assert tries(model, "backtracking:variables=first,values=learned")[2:4] == [("a", 1), ("b", 1)]


def chain(length):
    model = Model(dict.fromkeys(range(length), range(3)))
    for at in range(1, length):
        model.all_different([at - 1, at])
    return model


def test_arc_consistency_never_steps_back_on_a_chain():
    model = Model(dict.fromkeys(range(6), range(6)))
    for at in range(1, 6):
        model.require(int.__gt__, at - 1, at)
    assert len(tries(model, "backtracking:inference=ac3")) == 6 < len(tries(model, "backtracking"))


@pytest.mark.parametrize("spec", ["backtracking", "tree-decomposition", "min-conflicts"])
def test_depth_is_not_limited_by_recursion_and_time_is_a_limit(spec):
    model = chain(sys.getrecursionlimit() + 100)
    assert solve(model, spec).status == "solved"
    assert solve(model, spec, time=0).status == "gave up"


def test_tree_decomposition_says_when_a_problem_is_too_wide():
    model = Model(dict.fromkeys(range(12), range(12)))
    model.all_different(range(12))
    outcome = solve(model, "tree-decomposition")
    assert (outcome.status, "too wide" in outcome.reason) == ("gave up", True)


@pytest.mark.parametrize("name", ["queens", "colouring", "timetable", "cryptarithm"])
def test_every_strategy_solves_the_example_and_can_be_drawn(name):
    problem = load_problem(name)
    instance = read(name, problem.example)
    for spec in problem.solver, *problem.strategies:
        solver, display = load_solver(spec, problem), problem.display(instance)
        seen = set()
        for step in islice(
            solver.solve(Attempt(problem, instance, 200, watched=True, rng=Random(0))), 15
        ):
            display.apply(step)
            _check_shapes(scene := display.scene())
            seen.add((scene.shapes, display.text()))
        assert len(seen) > 5
        outcome = solver.run(Attempt(problem, instance, 200, rng=Random(0)))
        assert outcome.status == "solved"
        display.finish(outcome)
        _check_delivery(display.scene())
        assert display.tracker.assignment.keys() == display.tracker.model.domains.keys()
