import msgspec
import pytest

from plyground import Action, Card, Disc, Grid, Line, Polygon, Rect, Scene, Spot, Sprite, Text
from plyground.primitives import primitives, turned
from plyground.scene import text_scene

EVERY_SHAPE = Scene(
    10,
    8,
    (
        Grid(0, 0, 3, 2, alternate="board-dark", stroke="line"),
        Rect(1, 1, 2, 3, fill="felt"),
        Disc(1, 2, 0.5, id="ball", trail=((0, 0),)),
        Polygon(((0, 0), (1, 0), (0, 1))),
        Line(((0, 0), (2, 1))),
        Text(1, 1, "a", align="left"),
        Sprite(2, 2, "pawn"),
        Card(3, 3, text="K"),
    ),
    (Spot("a", 1, 1, 2, 3),),
    (Action("a", ("a",)),),
    art={"pawn": (Disc(0.25, 0, 0.5, weight=0.125), Line(((0, 0), (0, 0.5)), weight=0.25))},
)


def traced(move, names, actions=()):
    scene = Scene(9, 9, (), tuple(Spot(name, 0, 0) for name in names.split()), actions)
    return [spot.name for spot in scene.trace(move)]


def test_every_shape_survives_the_wire():
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(EVERY_SHAPE), type=Scene) == EVERY_SHAPE


def test_a_shape_is_sent_by_name_and_without_its_defaults():
    assert msgspec.to_builtins(Disc(1, 2, 3)) == {"t": "disc", "x": 1, "y": 2, "radius": 3}


def test_a_text_scene_has_a_line_for_each_line_and_a_button_for_each_move():
    scene = text_scene("one\n" + "two" * 20, ["roll", "hold"])
    assert [shape.text[:3] for shape in scene.shapes] == ["one", "two"]
    assert scene.actions == (Action("roll"), Action("hold"))
    assert scene.width > text_scene("", ()).width


@pytest.mark.parametrize(
    ("move", "names", "path"),
    [
        ("22x15x6", "1 2 5 6 15 22", ["22", "15", "6"]),
        ("e7e8q", "e7 e8", ["e7", "e8"]),
        ("pass", "a b", []),
        ("10", "1", []),
        ("a1", "", []),
    ],
)
def test_a_move_is_traced_through_the_spots_that_it_names(move, names, path):
    assert traced(move, names) == path


def test_a_legal_move_is_traced_by_its_clicks():
    assert traced("O-O", "e1 g1", (Action("O-O", ("e1", "g1")),)) == ["e1", "g1"]


def test_turning_twice_changes_nothing():
    assert turned(turned(EVERY_SHAPE)) == EVERY_SHAPE


def test_turning_moves_shapes_trails_and_spots_together():
    scene = turned(EVERY_SHAPE)
    _, rect, disc, _, line, text, *_ = scene.shapes
    assert (rect.x, rect.y) == (scene.spots[0].x, scene.spots[0].y) == (7, 4)
    assert (disc.x, disc.y, disc.trail) == (9, 6, ((10, 8),))
    assert line.points == ((10, 8), (8, 7))
    assert (text.x, text.y, text.align) == (9, 7, "right")


@pytest.mark.parametrize(("columns", "rows"), [(2, 2), (3, 2), (3, 3)])
def test_each_square_keeps_its_colour_when_a_board_is_turned(columns, rows):
    def colours(scene):
        ground, *squares = primitives(scene.shapes[0], scene)
        painted = {(square.x, square.y): square.fill for square in squares}
        return [painted.get((x, y), ground.fill) for y in range(rows) for x in range(columns)]

    scene = Scene(columns, rows, (Grid(0, 0, columns, rows, alternate="board-dark"),))
    assert colours(scene)[:2] == ["board-light", "board-dark"]
    assert colours(turned(scene)) == colours(scene)[::-1]


def test_a_ruled_grid_has_a_line_on_every_side_of_every_cell():
    lines = list(primitives(Grid(0, 0, 3, 2, fill=None, stroke="line"), EVERY_SHAPE))
    assert len(lines) == 4 + 3
    assert lines[-1].points == ((0, 2), (3, 2))


def test_a_sprite_moves_and_scales_its_art():
    assert list(primitives(Sprite(4, 5, "pawn", size=2), EVERY_SHAPE)) == [
        Disc(4.5, 5, 1, weight=0.25),
        Line(((4, 5), (4, 6)), weight=0.5),
    ]


def test_missing_art_draws_nothing():
    assert list(primitives(Sprite(0, 0, "dragon"), EVERY_SHAPE)) == []


def test_a_card_shows_its_face_only_when_face_up():
    def kinds(face_up):
        card = Card(1, 1, text="K", art="pawn", face_up=face_up)
        return {type(part) for part in primitives(card, EVERY_SHAPE)}

    assert kinds(True) >= {Text, Disc}
    assert kinds(False).isdisjoint({Text, Disc})
