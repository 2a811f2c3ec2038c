from plyground_clients.spans import read_span


def test_a_span_is_a_number_and_a_unit():
    spans = {"90s": 90, "+10m": 600, " 2 hours": 7200, ".5d": 43200, "1.5 min": 90, "1w": 604800}
    assert {text: read_span(text) for text in spans} == spans


def test_nothing_else_is_a_span():
    for text in ("", "10", "m", "500ms", "500 ms ", "-1h", "1.2.3s", "3 months", "9" * 400 + "s"):
        assert read_span(text) is None, text
