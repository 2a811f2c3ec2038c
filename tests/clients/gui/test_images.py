import io

import PIL.Image
import pygame
import pytest

from plyground import Image, Rect, Scene, Sprite, to_svg
from plyground_clients.gui.board.picture import render

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def packed(picture, kind="PNG"):
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


def flag(kind="PNG"):
    """Red on the left and blue on the right."""
    picture = PIL.Image.new("RGB", (64, 32), RED)
    picture.paste(BLUE, (32, 0, 64, 32))
    return packed(picture, kind)


def sheet(shape, **more):
    return Scene(4, 4, (Rect(0, 0, 4, 4, fill="#ffffff"), shape), **more)


def colours(surface, *points):
    return [pytest.approx(surface.get_at(point)[:3], abs=4) for point in points]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_an_image_fills_its_rectangle_in_the_window_and_in_svg(kind):
    scene = sheet(Image(1, 1, 2, 1, flag(kind)))
    drawn = render(scene, 400, "light")
    assert colours(drawn, (110, 110), (290, 190), (90, 110), (290, 210)) == [
        RED,
        BLUE,
        WHITE,
        WHITE,
    ]
    assert f'href="data:image/{kind.lower()};base64,' in to_svg(scene)
    assert 'x="100" y="100" width="200" height="100"' in to_svg(scene)


def test_an_image_moves_but_stays_upright_when_turned_and_scales_as_art():
    turned = render(sheet(Image(0, 0, 2, 1, flag()), turned_for=(1,)), 400, "light", seat=1)
    assert colours(turned, (210, 350), (390, 350), (10, 50)) == [RED, BLUE, WHITE]
    art = {"flag": (Image(-0.5, -0.25, 1, 0.5, flag()),)}
    grown = render(sheet(Sprite(2, 2, "flag", 3), art=art), 400, "light")
    assert colours(grown, (60, 135), (340, 265), (40, 200)) == [RED, BLUE, WHITE]


def test_a_clear_image_blends_and_one_far_larger_than_the_scene_is_cut():
    veil = packed(PIL.Image.new("RGBA", (2, 2), (*BLUE, 128)))
    assert colours(render(sheet(Image(0, 0, 4, 4, veil)), 400, "light"), (9, 9)) == [
        (127, 127, 255)
    ]
    vast = render(sheet(Image(0, 0, 6, 30, flag())), 400, "light")
    assert colours(vast, (280, 200), (320, 200)) == [RED, BLUE]


@pytest.mark.parametrize(
    "image",
    [
        Image(0, 0, 4, 4, b""),
        Image(0, 0, 4, 4, flag("JPEG")[:300]),
        Image(0, 0, 4, 4, flag("GIF")),
        Image(0, 0, 4, 4, packed(PIL.Image.new("1", (3000, 3000)))),
        Image(4, 4, -4, -4, flag()),
        Image(0, 0, float("nan"), 4, flag()),
    ],
    ids=["empty", "cut short", "another format", "too large", "negative", "no size"],
)
def test_an_image_that_cannot_be_drawn_is_left_out(image):
    assert pygame.transform.average_color(render(sheet(image), 400, "light"))[:3] == WHITE
