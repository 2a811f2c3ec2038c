"""Scenes as pixels, still and in motion."""

import io
import math
from random import Random

import pygame
import pytest
from msgspec.structs import replace

from plyground import Card, Disc, Grid, Line, Polygon, Rect, Scene, Spot, Sprite, Text, load_game
from plyground.playthrough import Playthrough
from plyground.registry import working
from plyground.svg import to_svg
from plyground_clients.gui.board.animation import Animation, Page
from plyground_clients.gui.board.motion import Motion, tween
from plyground_clients.gui.board.picture import Picture, render

RED, BLUE, WHITE = "#ff0000", "#0000ff", "#ffffff"


def sheet(*shapes, **more):
    return Scene(4, 4, (Rect(0, 0, 4, 4, fill=WHITE), *shapes), **more)


def colour(surface, x, y):
    return tuple(surface.get_at((int(100 * x), int(100 * y))))[:3]


def wordless(shapes):
    return tuple(shape for shape in shapes if not isinstance(shape, Text))


def between(before, after, t, **options):
    pictures = [Picture(scene, (400, 400), "light") for scene in (before, after)]
    surface = pygame.Surface((400, 400))
    Motion(*pictures, **options).draw(surface, t)
    return surface


@pytest.mark.parametrize("name", working("game"))
def test_the_picture_is_the_one_that_the_svg_renderer_draws(name):
    """SDL's own SVG reader is the referee. It draws no text, so the text is left out."""
    game, rng = load_game(name), Random(2)
    play = Playthrough(game)
    play.roll(rng)
    turn = play.turn(play.movers[0], rng)
    scene = game.scene(turn.view, turn.legal)
    art = {name: wordless(parts) for name, parts in scene.art.items()}
    scene = replace(scene, shapes=wordless(scene.shapes), art=art)
    ours = render(scene, 600, "dark", seat=0)
    document = to_svg(scene, theme="dark", seat=0, size=max(ours.size))
    theirs = pygame.image.load(io.BytesIO(document.encode()), "scene.svg")

    def differs(x, y):  # edges may lie a pixel apart, so any blend of the neighbours will do
        near = (theirs.get_at((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        channels = zip(ours.get_at((x, y))[:3], zip(*near, strict=True), strict=False)
        return any(not min(others) - 25 <= value <= max(others) + 25 for value, others in channels)

    xs, ys = range(2, ours.width - 2), range(2, ours.height - 2)
    assert sum(differs(rng.choice(xs), rng.choice(ys)) for _ in range(2000)) < 30


def test_a_translucent_shape_blends_once_where_its_parts_overlap():
    path = Line(((1, 1), (3, 1), (1, 1.1)), RED, 0.5, opacity=0.5)
    assert colour(render(sheet(path), 400, "light"), 2, 1) == pytest.approx((255, 127, 127), abs=2)


def test_edges_are_smooth_and_have_no_dark_fringe():
    picture = render(sheet(Disc(2, 2, 1.5, fill=RED)), 400, "light")
    row = [picture.get_at((x, y)) for x in range(400) for y in range(60, 200, 10)]
    assert len({pixel.g for pixel in row}) > 4
    assert min(pixel.r for pixel in row) > 250


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf, 1e300, -1e9, 39.0, -1.0, 0.0])
def test_absurd_numbers_anywhere_leave_the_rest_of_the_picture_drawn(number):
    points = (1, 1), (2, 1), (2, 2)
    odd = []
    for shape in (
        *(Rect(1, 1, 1, 1, 0.1, fill=RED, stroke=RED), Disc(1, 1, 1, fill=RED, stroke=RED)),
        *(Polygon(points, stroke=RED), Line(points), Text(1, 1, "a"), Grid(0, 0, 2, 2)),
        *(Sprite(1, 1, "dot"), Card(1, 1, text="A"), Rect(1, 1, 1, 1, fill=RED)),
    ):
        for field in shape.__struct_fields__:
            if field == "points":
                odd.append(replace(shape, points=(*points, (number, number))))
            elif type(getattr(shape, field)) in (int, float) and field not in ("columns", "rows"):
                odd.append(replace(shape, **{field: number}))
    for shape in odd:
        scene = sheet(shape, Rect(0, 0, 1, 1, fill=BLUE), art={"dot": (Disc(0, 0, 0.4, fill=RED),)})
        assert render(scene, 80, "light").get_at((5, 5))[:3] == (0, 0, 255), shape
    assert max(render(Scene(number, 1, (), (Spot("a", number, 0),)), 80, "light").size) <= 80


@pytest.mark.parametrize(
    "shapes",
    [
        [Grid(0, 0, 10**9, 10**9, alternate=RED), Grid(0, 0, 10**12, 0, stroke=RED)],
        [Text(2, 2, "\0\ud800" + "W" * 10**6, 3.9), Text(2, 2, ""), Text(2, 2, "\u200b")],
        [Polygon((), fill=RED), Line(()), Sprite(1, 1, "missing"), Disc(1, 1, 1, fill="no such")],
        [Disc(2, 2, 2 + n / 1e5, fill=RED) for n in range(30_000)],
        [Sprite(2, 2, "heap", 1 + n / 1e5) for n in range(30_000)],
        [Polygon(tuple((n % 4, n % 3) for n in range(100_000)), fill=RED, stroke=RED)],
    ],
)
def test_a_scene_that_would_take_for_ever_is_cut_short(shapes):
    scene = sheet(*shapes, art={"heap": (Disc(0, 0, 1, fill=RED),) * 30_000})
    assert render(scene, 200, "light").size == (200, 200)


def piece(x, y, fill=RED, **more):
    return sheet(Disc(x, y, 0.4, fill=fill, id="piece", **more))


def test_a_piece_slides_through_each_point_of_its_trail():
    before, after = piece(0.5, 0.5), piece(0.5, 3.5, trail=((0.5, 0.5), (3, 2)))
    assert colour(between(before, after, 0.5), 3, 2) == (255, 0, 0)
    assert colour(between(before, after, 0.5, forward=False), 0.5, 2) == (255, 0, 0)


def test_a_piece_that_changes_turns_over():
    early, late = (between(piece(2, 2), piece(2, 2, BLUE), t) for t in (0.35, 0.65))
    assert colour(early, 2, 2) == pytest.approx((255, 0, 0), abs=4)
    assert colour(late, 2, 2) == pytest.approx((0, 0, 255), abs=4)
    assert colour(early, 2.3, 2) == (255, 255, 255)


def test_a_piece_that_comes_or_goes_fades():
    for scenes in (sheet(), piece(2, 2)), (piece(2, 2), sheet()):
        assert colour(between(*scenes, 0.5), 2, 2) == pytest.approx((255, 127, 127), abs=3)


def test_a_tick_of_a_real_time_game_is_drawn_part_way():
    assert tween(piece(1, 1), piece(3, 2), 0.25) == piece(1.5, 1.25)


def test_between_ticks_what_has_no_id_scrolls_with_the_world():
    before = Scene(4, 4, (Disc(3, 1, 1), Disc(1, 1, 1, id="sun")), origin=(10, 0))
    after = Scene(4, 4, (Disc(1, 1, 1), Disc(1, 1, 1, id="sun")), origin=(12, 0))
    halfway = tween(before, after, 0.5)
    assert ([shape.x for shape in halfway.shapes], halfway.origin) == ([2, 1], (11, 0))


@pytest.mark.parametrize("words", ["", "\u200b", "nul\0", "W" * 500])
def test_any_words_can_stand_in_a_gif(words):
    Animation([Page(words, sheet(), words, 100)], 100, "light").write(file := io.BytesIO())
    assert file.getvalue().startswith(b"GIF")
