import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics import adjusted_rand_score

from plyground import Attempt, BadInput, Source
from plyground_plugins.solvers.data.kmeans import Kmeans, Lloyd
from tests.plugins.solvers.data.tables import as_csv, blobs, cluster

CORNERS = as_csv(["width", "height"], blobs([(0, 0), (9, 0), (0, 9)]))


def ratings(people=90, films=60, share=0.3):
    """Three tastes, each for its own third of the films. Some people rate far more than others."""
    rng = np.random.default_rng(2)
    return [
        (
            f"p{person}",
            f"{'ABC'[film % 3]}{film}",
            rng.integers(1, 3) + 3 * (film % 3 == person % 3),
        )
        for person in range(people)
        for film in np.flatnonzero(rng.random(films) < share * rng.choice([1, 3]))
    ]


def test_it_suggests_k_finds_the_groups_and_describes_them():
    result = cluster(CORNERS)
    assert (result["k"], result["labels"]) == (3, [0] * 30 + [1] * 30 + [2] * 30)
    assert result["clusters"][1]["description"].startswith("high width (")
    assert result["clusters"][2]["centre"] == pytest.approx({"width": 0, "height": 9}, abs=0.3)


def test_the_inertia_is_as_low_as_scikit_learns_on_real_data():
    iris = load_iris()
    result = cluster(as_csv(iris.feature_names, iris.data), k=3)
    assert result["inertia"] == pytest.approx(
        KMeans(3, n_init=20, random_state=0).fit(iris.data).inertia_
    )


def test_watching_shows_the_two_moves_in_turn_and_changes_nothing():
    steps = []
    assert cluster(Kmeans.example, steps.append, k=5) == cluster(Kmeans.example, k=5)
    subjects = [step.subject for step in steps[1:]]
    assert subjects == ["centres", "labels"] * max(2, len(subjects) // 2)


def test_a_column_that_drowns_the_others_is_pointed_out_and_can_be_scaled():
    points = blobs([(0, 0, 0), (9, 9, 0)]) * (1, 1, 1000)
    text = as_csv(["a", "b", "noise"], points)
    assert "scale=true" in cluster(text, k=2)["notes"][0]
    assert cluster(text, k=2, scale=True)["labels"] == [0] * 30 + [1] * 30


def test_ids_name_the_rows_and_take_no_part():
    rows = [(1000 * n % 61, *point) for n, point in enumerate(blobs([(0, 0), (9, 9)]))]
    result = cluster(as_csv(["CustomerID", "a", "b"], rows), k=2)
    assert (result["labels"], result["names"][:2]) == ([0] * 30 + [1] * 30, ["0", "24"])


@pytest.mark.parametrize("names", [["userId", "movieId", "rating"], ["who", "what", "how"]])
def test_people_in_a_long_table_are_grouped_by_taste(names):
    result = cluster(as_csv(names, ratings()))
    tastes = [int(name[1:]) % 3 for name in result["names"]]
    assert result["k"] == 3 and adjusted_rand_score(tastes, result["labels"]) > 0.95
    for letter, found in zip("ABC", result["clusters"], strict=True):
        assert {film[0] for film in found["likes"]} == {letter}
        assert letter not in {film[0] for film in found["dislikes"]}


def test_the_same_ratings_as_a_grid_with_gaps_give_the_same_groups():
    given = {(person, film): value for person, film, value in ratings()}
    people, films = (list(dict.fromkeys(key[side] for key in given)) for side in (0, 1))
    grid = [[person, *(given.get((person, film), "") for film in films)] for person in people]
    long = cluster(as_csv(["user", "film", "stars"], ratings()), k=3)
    assert cluster(as_csv(["user", *films], grid), k=3)["labels"] == long["labels"]


def test_a_second_rating_replaces_the_first():
    result = cluster(as_csv(["user", "item", "rating"], [*ratings(), ratings()[0]]), k=3)
    assert [(each["line"], each["rows"]) for each in result["left_out"]] == [(2, 1)]


def test_bare_ids_that_could_be_points_are_refused_until_the_layout_is_given():
    text = "".join(f"{p[1:]}\t{film[1:]}\t{value}\n" for p, film, value in ratings())
    with pytest.raises(BadInput, match="layout=long"):
        cluster(text)
    assert len(cluster(text, layout="long", k=3)["labels"]) == 90


def test_more_clusters_than_points_are_refused():
    with pytest.raises(BadInput, match="only 2 different"):
        cluster("x,y\n1,1\n1,1\n2,2\n", k=3)


def test_the_check_catches_a_wrong_label():
    problem, solver = Kmeans(k=3), Lloyd()
    (points,) = problem.read(Source(CORNERS.encode()))
    solver.prepare(problem)
    answer = solver.run(Attempt(problem, points)).answer
    assert problem.check(points, answer._replace(labels=answer.labels[::-1]))


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{0}::{1}::{2}::978300760"),
        ("", "{0}\t{1}\t{2}\t881250949"),
        ("", "{0},{1},{2}.0,1260759144000"),
        ("", 'u{0}::"Film", The: Part {1} (1995)::{2}::978300760'),
        ("user rating,movie year,userId,movieId\n", "{2},1995,{0},{1}"),
    ],
)
@pytest.mark.slow
def test_ratings_are_read_as_their_publishers_lay_them_out(header, line):
    rows = [(person[1:], film[1:], value) for person, film, value in ratings()]
    text = header + "\n".join(line.format(*row) for row in rows)
    wanted = cluster(as_csv(["user", "item", "rating"], rows), k=3)["labels"]
    assert cluster(text, k=3)["labels"] == wanted


def test_a_name_that_is_typed_in_another_case_is_the_same_name():
    (person, film, value), *rest = ratings()
    wanted = cluster(as_csv(["user", "item", "rating"], ratings()), k=3)
    result = cluster(
        as_csv(["user", "item", "rating"], [(person.upper(), film, value), *rest]), k=3
    )
    assert result["labels"] == wanted["labels"] and "'p0' was read as 'P0'" in result["notes"]


def test_items_are_called_by_their_titles_if_the_table_has_them():
    rows = [(person, film[1:], value, film) for person, film, value in ratings()]
    result = cluster(as_csv(["userId", "movieId", "rating", "title"], rows), k=3)
    assert {film[0] for film in result["clusters"][0]["likes"]} == {"A"}


def test_measurements_of_customers_are_not_taken_for_ratings():
    rows = blobs([(30, 2, 500), (60, 8, 520)]).round()
    result = cluster(as_csv(["Customer age", "Products bought", "Credit score"], rows), k=2)
    assert result["labels"] == [0] * 30 + [1] * 30
