import json

import pytest

from plyground import BadInput, Format, GameRecord, Played, Player, Skipped
from plyground.testing import check_game
from tests.plyground.toys import Nim


class Lines(Format):
    name, endings = "lines", (".nim",)

    def recognises(self, source):
        return source.text.startswith("[[")

    def read(self, source, beside):
        for line in source.text.splitlines():
            try:
                names, moves = json.loads(line)
                players, moves = tuple(map(Player, names)), tuple(Played(*m) for m in moves)
            except (ValueError, TypeError):
                yield self.unreadable()
            else:
                yield GameRecord(game="nim", version=1, players=players, moves=moves)

    def unreadable(self):
        return Skipped("not a game")

    def write(self, record):
        return json.dumps([self.names(record), self.moves(record)]) + "\n"

    def names(self, record):
        return [player.name for player in record.players]

    def moves(self, record):
        return [(played.seat, played.move) for played in record.moves]


def nim_with(**methods):
    form = type("Changed", (Lines,), methods)()
    return type("Saved", (Nim,), {"formats": lambda self: [form]})()


def refuse(self, record):
    raise BadInput("no")


def test_a_sound_format_passes_and_so_does_one_that_only_reads():
    check_game(nim_with())
    check_game(nim_with(write=Format.write))


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"moves": lambda self, record: Lines.moves(self, record)[:-1]}, "changes the moves"),
        ({"names": lambda self, record: ["a", "b"]}, "changes the names"),
        ({"write": lambda self, record: Lines.write(self, record).strip()}, "back as 1"),
        ({"write": lambda self, record: "[[\n"}, "skips the game"),
        ({"write": refuse}, "refuses an ordinary game"),
        ({"recognises": lambda self, source: False}, "does not recognise"),
        ({"unreadable": lambda self: 1 / 0}, "raises ZeroDivisionError"),
    ],
)
def test_a_faulty_format_is_caught(methods, message):
    with pytest.raises(AssertionError, match=message):
        check_game(nim_with(**methods))
