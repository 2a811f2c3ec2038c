import pytest

from plyground.theme import THEMES, is_colour, resolve


def contrast(one, other):
    """The ratio that the WCAG defines."""

    def luminance(colour):
        channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_a_colour_is_a_role_or_six_hex_digits():
    assert all(map(is_colour, ["ink", "seat5", "#A0b1c2"]))
    assert not any(map(is_colour, ["", "crimson", "#abc", "#a0b1c2\n"]))


@pytest.mark.parametrize("theme", THEMES)
def test_an_unknown_role_is_drawn_as_ink(theme):
    assert resolve("from-a-later-release", theme) == THEMES[theme]["ink"]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("ground", ["background", "surface"])
def test_text_and_seat_colours_stand_out_from_the_ground(theme, ground):
    palette = THEMES[theme]
    for role in "ink", "muted":
        assert contrast(palette[role], palette[ground]) >= 4.5, role
    for seat in range(6):
        assert contrast(palette[f"seat{seat}"], palette[ground]) >= 2.9, seat
