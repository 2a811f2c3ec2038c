from itertools import combinations, product
from math import inf
from random import Random

import pytest

from plyground import Attempt, BadInput, Disc, Line, Step, Text, load_problem, load_solver
from plyground.testing.pictures import _check_delivery
from plyground_plugins.solvers.colouring import loops, searches
from plyground_plugins.solvers.colouring.base import Colours
from tests.harness import json_lines
from tests.plugins.solvers.solving import read, solved

COLOURING = load_problem("colouring")


def dimacs(size, edges):
    return f"p edge {size} {len(edges)}\n" + "".join(f"e {a + 1} {b + 1}\n" for a, b in edges)


def random_edges(size, density, seed=0):
    rng = Random(seed)
    return [edge for edge in combinations(range(size), 2) if rng.random() < density]


def use_loops(monkeypatch, patience):
    monkeypatch.setattr(searches, "_DSATUR", searches.Loop(loops.dsatur, patience))
    monkeypatch.setattr(searches, "_TABU", searches.Loop(loops.tabu, patience))


@pytest.mark.parametrize("spec", ["dsatur-tabu", "backtracking", "tree-decomposition"])
def test_the_least_count_is_that_of_brute_force_and_one_fewer_is_proved_impossible(spec):
    for seed in range(25):
        edges = {*random_edges(6, 0.3, seed), (0, 1), (1, 2), (2, 3), (3, 4), (0, 4)}
        least = next(
            count
            for count in range(1, 7)
            for colours in product(range(count), repeat=6)
            if all(colours[a] != colours[b] for a, b in edges)
        )
        result = solved("colouring", dimacs(6, edges), spec)
        assert (result["colours"], result["proved_least"]) == (least, True)
        assert solved("colouring", dimacs(6, edges), spec, colours=least - 1)["status"] == "none"


def test_a_count_that_is_not_proved_least_says_so():
    pentagon = "a b\nb c\nc d\nd e\ne a"
    result = solved("colouring", pentagon, "min-conflicts:repairs=50")
    assert (result["colours"], result["lower_bound"], result["proved_least"]) == (3, 2, False)
    assert (
        solved("colouring", pentagon, "min-conflicts:repairs=50", colours=2)["status"] == "gave up"
    )


def test_a_search_stops_by_itself_and_has_a_colouring_however_soon():
    graph = dimacs(80, random_edges(80, 0.5))
    assert Attempt(COLOURING, None).time <= 25
    result = solved("colouring", graph, time=0)
    assert (result["status"], result["proved_least"]) == ("solved", False)
    assert solved("colouring", graph, time=0, colours=result["lower_bound"])["status"] == "gave up"


def test_the_command_colours_australia():
    (result,) = json_lines("solve", "colouring", "australia", "-o", "colours=3")
    colour = result["assignment"]
    assert colour.keys() == {"WA", "NT", "SA", "Q", "NSW", "V", "T"}
    assert colour["WA"] == colour["Q"] == colour["V"] != colour["NT"] == colour["NSW"]


def test_the_check_finds_each_kind_of_fault():
    path = read("colouring", "a: b\nb: c")
    assert "every vertex" in COLOURING.check(path, Colours({"a": 1, "b": 2}, 2))
    assert "b and c" in COLOURING.check(path, Colours({"a": 1, "b": 2, "c": 2}, 2))
    two = load_problem("colouring", {"colours": 2})
    assert "2 at most" in two.check(path, Colours({"a": 1, "b": 2, "c": 3}, 2))


def watched(graph, follow, **options):
    problem = load_problem("colouring", options)
    attempt = Attempt(problem, graph, 200, watched=follow is not None, rng=Random(0))
    return load_solver("dsatur-tabu", problem).run(attempt, follow), attempt.counters


def test_watching_shows_both_searches_and_changes_neither(monkeypatch):
    use_loops(monkeypatch, patience=inf)
    graph = read("colouring", dimacs(32, random_edges(32, 0.5, seed=2)))
    display, kinds = COLOURING.display(graph), set()

    def follow(step):
        kinds.add(step.kind)
        if step.kind == "try":
            assert step.value in display.left(step.subject)
        display.apply(step)
        if step.kind == "try":
            assert not display.troubled()

    outcome, counters = watched(graph, follow)
    assert (outcome, counters) == watched(graph, None)
    assert kinds == {"try", "undo", "prune", "improve"}
    assert display.colours == outcome.answer.used - 1


def test_a_large_graph_is_drawn_a_page_at_a_time():
    graph = read("colouring", dimacs(20_000, [(at, at + 1) for at in range(19_999)]))
    _check_delivery(scene := COLOURING.display(graph).scene())
    assert len(scene.shapes) <= 1600


@pytest.mark.slow
def test_compiled_loops_search_just_as_python_does_and_stop_at_the_limit(monkeypatch):
    graph, results = read("colouring", dimacs(32, random_edges(32, 0.5, seed=2))), []
    for patience in inf, 0:
        use_loops(monkeypatch, patience)
        results.append(watched(graph, None))
    assert results[0] == results[1]
    assert not solved("colouring", dimacs(300, random_edges(300, 0.5)), time=0.3)["proved_least"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "least"), [("homer", 13), ("queen6_6", 7), ("le450_5a", 5), ("le450_15a", 15)]
)
def test_public_graphs_get_their_chromatic_number(data, name, least):
    result = solved("colouring", (data / f"colouring/{name}.col").read_bytes())
    assert (result["colours"], result["proved_least"]) == (least, True)


def borders(content, name=""):
    graph = read("colouring", content, name)
    return set(graph.names), {"-".join(sorted(graph.names[v] for v in e)) for e in graph.edges()}


@pytest.mark.parametrize(
    "content",
    [
        "c a path\np edge 4 2\ne 1 2\ne 2 3\n",
        "\ufeffMy graph\r\n\r\np col 4 5\r\ne 1 2\r\ne 2 1\r\ne\t2\t3\r\ne 3 2\r\ne 3 3",
        "p,edge,4,2\ne,1,2,\nn 1 5\nE,2,3,\n",
        "1 2\n2 3\n4",
        "source;target;weight\n1;2;9\n3;2;7\n4;;",
        '{"1": [2], "2": ["3"], "4": []}',
        "1 -> 2\n2 -> 3, 1\n4 -> none",
    ],
)
def test_a_graph_reads_the_same_however_it_was_saved(content):
    assert borders(content) == ({*"1234"}, {"1-2", "2-3"})


@pytest.mark.parametrize(
    "content",
    [
        "Spain: Portugal, San Marino\nIceland:",
        "A map of Europe\nCountry: Neighbours\n# west\nSpain: Portugal; San Marino\nIceland",
        "Portugal: Spain\nSan Marino: spain\nSpain: San Marino\nIceland: -",
        "Spain,Portugal,San Marino\nIceland,,",
        'Borders\n\ncountry,neighbours\nSpain,"Portugal, San Marino"\nIceland,',
        "Spain\tPortugal\tSan Marino\r\nIceland\r\n".encode("utf-16"),
        "from,to,remarks\nSpain,Portugal,long\nSpain,San Marino,made up\nIceland",
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(content):
    regions = {"Spain", "Portugal", "San Marino", "Iceland"}
    assert borders(content) == (regions, {"Portugal-Spain", "San Marino-Spain"})


def test_a_file_that_was_cut_short_is_remarked_on():
    assert "promises 9 edges" in read("colouring", "p edge 3 9\ne 1 2").notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("p edge 3 1\ne 1 4", "line 2: there is no vertex 4"),
        ("p edge 3 1\ne 0 1", "line 2: there is no vertex 0"),
        ("p edge 3 1\ne 1", "line 2: an edge needs"),
        ("p edge 3 1\n\n1 2", "line 3: an edge is written"),
        ("e 1 2\ne 2 3", "line 1: a line such as 'p edge"),
        ("p edge 3 0\np edge 3 0", "line 2: there is a second p line"),
        ("p edge 99999999999 1", "line 1: there must be from 1 to 50,000 vertices"),
        ("p edge three 1", "line 1: the p line must give"),
        ("WA: NT, SA\nNT: Q\nSA Q, V", "line 3 needs a colon"),
        ("WA: NT\n: SA", "line 2 has neighbours, but no region"),
        ("0,1,1\n1,0,1\n1,1,0", "looks like a matrix"),
        ('{"WA": "NT"}', "must be a list"),
        ("austrlia", "or australia"),
    ],
)
def test_a_bad_graph_is_refused_with_its_line_and_cause(content, message):
    with pytest.raises(BadInput, match=message):
        read("colouring", content)


def test_among_dots_neighbours_are_ringed_and_only_a_clash_is_a_line():
    display = COLOURING.display(read("colouring", dimacs(200, [(0, n) for n in range(1, 100)])))
    for step in Step("try", "2", 1), Step("try", "1", 1):
        display.apply(step)
    shapes = display.scene().shapes
    assert [shape.stroke for shape in shapes if isinstance(shape, Line)] == ["bad"]
    assert sum(isinstance(shape, Disc) and shape.stroke == "muted" for shape in shapes) == 98


def test_a_proof_without_a_search_names_its_clique():
    result = solved("colouring", "A: B C D\nB: C", colours=2)
    assert (result["status"], result["reason"]) == (
        "none",
        "A, B, C must all differ, which takes 3",
    )


def test_the_map_has_a_key_to_the_numbers_of_its_colours():
    shapes = COLOURING.display(read("colouring", "australia")).scene().shapes
    assert {"1", "2", "3"} <= {shape.text for shape in shapes if isinstance(shape, Text)}
