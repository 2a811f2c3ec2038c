"""The dates of the filters, and the reading of JSON Lines."""

from datetime import UTC, datetime
from random import Random

import pytest

from plyground import BadInput, Player, Source
from plyground._common.filters import span
from plyground._common.jsonl import MOST_LINE_BYTES, JsonLines
from plyground.protocol import Played
from plyground.records import GameRecord, Skipped

RECORD = GameRecord(
    game="tictactoe",
    version=1,
    players=(Player("Zoë \u2028"), Player('"' + "[" * 150)),
    moves=(Played(0, "b2", 5, {"score": 0.5}),),
)
LINE = JsonLines().write(RECORD)


def read(content):
    return list(JsonLines().read(Source(content), lambda name: None))


@pytest.mark.parametrize(
    ("text", "first", "after"),
    [
        ("1841", "1841-01-01", "1842-01-01"),
        ("2026-12", "2026-12-01", "2027-01-01"),
        ("Feb 2024", "2024-02-01", "2024-03-01"),
        ("2026.3.4", "2026-03-04", "2026-03-05"),
        ("14/03/2026", "2026-03-14", "2026-03-15"),
        ("March 4th, 2026", "2026-03-04", "2026-03-05"),
    ],
)
def test_a_date_covers_all_of_its_year_month_or_day(text, first, after):
    assert [str(datetime.fromtimestamp(at, UTC)) for at in span(text, text)] == [
        f"{day} 00:00:00+00:00" for day in (first, after)
    ]


@pytest.mark.parametrize("text", ["01/02/2026", "26-03-14", "2026-02-30", "", "soon", "0000"])
def test_an_ambiguous_or_impossible_date_is_refused(text):
    with pytest.raises(BadInput):
        span(text, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n\r\n", "\r"])
def test_json_lines_are_read_however_they_were_saved(encoding, ending):
    content = (LINE.replace("\n", ending) * 2).encode(encoding)
    assert JsonLines().recognises(Source(content))
    assert read(content) == [RECORD, RECORD]


def test_a_json_list_is_refused_with_advice():
    with pytest.raises(BadInput, match="line of its own"):
        read(f"[{LINE}]".encode())


def test_a_line_beyond_a_limit_is_skipped_alone():
    deep, long, good = read(
        b"[" * 10**5 + b"\n" + b"1" * (MOST_LINE_BYTES + 1) + b"\n" + LINE.encode()
    )
    assert "nested" in deep.reason
    assert "16 MiB" in long.reason
    assert good == RECORD


def test_a_damaged_line_spoils_no_other():
    rng = Random(1)
    for _ in range(500):
        damaged = bytearray(LINE.encode())
        damaged[rng.randrange(4, len(damaged) - 1)] = rng.randrange(256)
        *spoilt, good = read(bytes(damaged) + LINE.encode())
        assert good == RECORD
        assert all(isinstance(each, GameRecord | Skipped) for each in spoilt)
