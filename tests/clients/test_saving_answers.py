import csv

import pytest
from PIL import Image

from tests.harness import json_lines, refusal

TABLE = "name,x,y\na,1,1\nb,1,2\nc,9,9\nd,9,8\n"


def test_an_answers_picture_is_saved(tmp_path):
    (result,) = json_lines("solve", "regression", TABLE, "-o", f"out={tmp_path / 'fit.PNG'}")
    assert result["coefficients"] == {"x": pytest.approx(0.875)}
    with Image.open(tmp_path / "fit.PNG") as picture:
        assert picture.width == 1280 and len(picture.getcolors(1 << 20)) > 10


@pytest.mark.slow
def test_a_problem_can_export_files_of_its_own(tmp_path):
    json_lines("solve", "kmeans", TABLE, "-o", "k=2", "-o", f"out={tmp_path / 'groups.csv'}")
    rows = csv.DictReader((tmp_path / "groups.csv").read_text().splitlines())
    assert {row["name"]: row["cluster"] for row in rows} == dict(zip("abcd", "0011", strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "name", "words"),
    [
        ("8", "a.doc", ".png, .svg"),
        ("8", "no/a.svg", "no such folder"),
        ("3", "a.svg", "no answer"),
    ],
)
def test_what_cannot_be_saved_is_refused(tmp_path, given, name, words):
    assert words in refusal("solve", "queens", given, "-o", f"out={tmp_path / name}")
    assert not list(tmp_path.iterdir())
