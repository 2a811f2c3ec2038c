from plyground.labels import short


def test_only_what_does_not_fit_is_cut():
    assert [short(thing, 4) for thing in ("four", "fives", 12345)] == ["four", "fiv…", "123…"]
