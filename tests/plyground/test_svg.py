from xml.etree import ElementTree

import pytest

from plyground import Card, Disc, Line, Polygon, Rect, Scene, Text, to_svg
from plyground.theme import THEMES


def drawn(*shapes, caption="", **arguments):
    scene = Scene(4, 2, shapes, turned_for=(1,), caption=caption)
    return ElementTree.fromstring(to_svg(scene, **arguments))


def test_the_longer_side_has_the_size_asked_for():
    svg = drawn(size=300)
    assert (svg.get("width"), svg.get("height")) == ("300", "150")


@pytest.mark.parametrize(
    ("shape", "tag"),
    [
        (Rect(0, 0, 1, 1), "rect"),
        (Disc(0, 0, 1), "circle"),
        (Polygon(((0, 0), (1, 1), (0, 1))), "polygon"),
        (Line(((0, 0), (1, 1))), "polyline"),
        (Text(0, 0, "a"), "text"),
    ],
)
def test_each_plain_shape_is_one_element(shape, tag):
    assert [part.tag.partition("}")[2] for part in drawn(shape).find("{*}g")] == [tag]


@pytest.mark.parametrize("theme", THEMES)
def test_roles_take_the_colours_of_the_theme(theme):
    circle = drawn(Disc(1, 1, 1, fill="accent", stroke="#123456"), theme=theme).find(".//{*}circle")
    assert (circle.get("fill"), circle.get("stroke")) == (THEMES[theme]["accent"], "#123456")


@pytest.mark.parametrize(("seat", "x"), [(None, "100"), (0, "100"), (1, "300")])
def test_the_picture_is_turned_only_for_the_seats_that_the_scene_names(seat, x):
    assert drawn(Disc(1, 1, 1), seat=seat).find(".//{*}circle").get("cx") == x


def test_opacity_applies_once_to_a_whole_shape():
    for shape in Disc(1, 1, 1, opacity=0.5), Card(1, 1, text="K", opacity=0.5):
        group = drawn(shape).find("{*}g")
        assert group.get("opacity") == "0.5"
        assert {part.get("opacity") for part in group} == {None}


def test_words_stay_words_wherever_they_appear():
    words = '"/><b>&'
    svg = drawn(Text(1, 1, words + "\x00", fill=words, id=words), caption=words)
    assert svg.find("{*}title").text == svg.find("{*}g").get("data-id") == words
    assert svg.find(".//{*}text").text == words + "\ufffd"
    assert svg.find(".//{*}b") is None
