from types import SimpleNamespace

from plyground_server.web.plot import rating_plot


def test_a_rating_that_never_moved_is_drawn_across_the_middle():
    plot = rating_plot([SimpleNamespace(before=1500, after=1500)])
    assert plot.points == "0.0,50.0 100.0,50.0"
    assert [rating for rating, _ in plot.ticks] == [1490, 1500, 1510]
