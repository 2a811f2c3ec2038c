import struct
from contextlib import suppress
from datetime import datetime
from random import Random

import pytest
from msgspec.structs import replace

from plyground import BadInput, Played, Player, Result, Skipped
from plyground_plugins.formats import dates
from tests.plugins.formats.files import (
    FORMATS,
    GAMES,
    end_of,
    one,
    random_record,
    read,
    reason,
    recognisers,
)

WRITERS = {"pdn": "checkers", "pgn": "othello", "ggf": "othello", "transcript": "othello"}
PIECES = [*'"\\[](){};%*/ \n\r\t\x1b\x85\u2028é高x-.0129', "(;", ";)", "\\u000a", '\n[FEN "', "1-0"]


def awkward(rng):
    return "a" + "".join(rng.choices(PIECES, k=rng.randrange(12)))


@pytest.mark.parametrize("form", WRITERS)
def test_what_is_written_reads_back_the_same(form):
    for seed in range(40):
        rng, games = Random(seed), []
        for _ in range(3):
            skip = 0 if form == "transcript" else rng.choice([0, 5, 8])
            game = random_record(WRITERS[form], rng, skip, rng.choice([1, 30, 58, 150]))
            if form == "transcript":
                games.append(replace(game, players=(Player("?"),) * 2))
                continue
            when = float(rng.randrange(-4 * 10**9, 2 * 10**9))
            players = Player(awkward(rng)), Player(awkward(rng))
            game = replace(game, players=players, started=when, ended=when, clock=(4000.0, 1.5))
            games.append(replace(game, tags={"Site": awkward(rng)}))
        text = "".join(map(FORMATS[form].write, games))
        assert text.replace("\n", "").isprintable()
        assert recognisers(text) == [form], seed
        for game, back in zip(games, read(form, text), strict=True):
            assert replace(back, tags=game.tags) == game, seed
            assert back.tags.items() >= game.tags.items()


@pytest.mark.parametrize("form", ["pdn", "pgn", "ggf"])
@pytest.mark.parametrize("why", ["resign", "timeout", "agreement"])
def test_an_early_end_keeps_its_winner_and_reason(form, why):
    scores = (0.5, 0.5) if why == "agreement" else (0.0, 1.0)
    game = replace(random_record(WRITERS[form], Random(0), plies=0), result=Result(scores, why))
    scale = 64 if form == "ggf" else 1
    assert one(form, FORMATS[form].write(game)).result == Result(
        (scale * scores[0], scale * scores[1]), why
    )


def test_a_records_own_tags_cannot_change_the_game():
    tags = {"fen": "W:W5:B9", "Black": "x", "GameType": "20", '"] 9-13 [': "y", "Result": "1-0"}
    game = random_record("checkers", Random(0), plies=4)
    assert replace(one("pdn", FORMATS["pdn"].write(replace(game, tags=tags))), tags={}) == game


@pytest.mark.parametrize(
    ("form", "change", "message"),
    [
        ("pdn", {}, "pdn holds checkers, not othello"),
        ("transcript", {"position": "X" + "-" * 63 + " X"}, "set-up position"),
        ("transcript", {"moves": ()}, "without moves"),
        ("pgn", {"moves": (Played(0, None),)}, "hidden move"),
        ("pgn", {"result": Result((-1, 1), "recorded")}, "cannot hold the result"),
        ("ggf", {"players": ()}, "each of 2 players"),
        ("wthor", {}, "not written"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(form, change, message):
    with pytest.raises(BadInput, match=message):
        FORMATS[form].write(replace(random_record("othello", Random(0), plies=2), **change))


def specimen(form, rng):
    game = random_record(WRITERS.get(form, "othello"), rng, plies=20)
    if form == "obf":
        return f"{GAMES['othello'].write_position(end_of(game))}; a1:+2;\n".encode() * 2
    if form == "wthor":
        codes = bytes(10 * int(m.move[1]) + ord(m.move[0]) - 96 for m in game.moves)
        header = struct.pack("<4BIHH4x", 20, 24, 1, 1, 2, 0, 2024)
        return header + struct.pack("<3H2B60s", 0, 1, 2, 32, 32, codes) * 2
    if form != "transcript":
        game = replace(random_record(game.game, rng, 3, 12), started=1e9, clock=(60, 1))
    return FORMATS[form].write(game).encode() * 2


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.slow
def test_damaged_files_give_legal_games_or_a_reason(form):
    rng, kinds = Random(form), set()
    specimens = [specimen(form, rng) for _ in range(5)]
    for _ in range(500):
        content = bytearray(rng.choice(specimens))
        for _ in range(rng.randint(1, 4)):
            at, other = rng.randrange(len(content) + 1), rng.randrange(len(content) + 1)
            pieces = b"", rng.randbytes(1), rng.choice(PIECES).encode(), content[other : other + 20]
            content[at : at + rng.choice([0, 1, 1, 9])] = rng.choice([*pieces, b"9" * 5000])
        recognisers(bytes(content))
        with suppress(BadInput):
            for record in read(form, bytes(content)):
                kinds.add(isinstance(record, Skipped))
                if isinstance(record, Skipped):
                    assert record.reason.isprintable()
                    assert len(record.reason) < 300
                else:
                    end_of(record)
    assert kinds == {True, False}


@pytest.mark.parametrize(
    ("form", "text", "message"),
    [
        ("pdn", "11-15 " + "(" * 101 + ")" * 101, "nested over 100 deep"),
        ("pdn", "11-15 " + "{}" * 2**18, "over 262,144 characters"),
        ("pdn", "11-15 " * 10_001, "over 10,000 moves"),
        ("pdn", "".join(f'[T{n} "a"]' for n in range(101)), "over 100 tags"),
        ("ggf", "(;" + "B[f5]" * 10**5, "over 262,144 characters"),
        ("transcript", "f5" * 10**4, "over 10,000 characters"),
        ("obf", "-" * 10**5, "over 10,000 characters"),
    ],
    ids=range(7),
)
def test_what_is_beyond_a_limit_is_refused(form, text, message):
    assert message in reason(form, text)


def test_the_games_after_an_oversized_one_are_read():
    good = '[Event "a"]\n[Black "b"]\n11-15\n'
    first, skipped, last = read("pdn", good * 2 + "9-13 " * 10**5 + "\n" + good)
    assert (first, "characters long" in skipped.reason) == (last, True)


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("1841-??-??", "1841-01-01"),
        ("2007.05.??", "2007-05-01"),
        ("2004-05-31 17:20:58", "2004-05-31 17:20:58"),
        ("2004-05-31T17:20+02:00", "2004-05-31 15:20"),
        ("2004/5/3 5:20 PM", "2004-05-03 17:20"),
        ("20040531", "2004-05-31"),
        ("1-2 June 2002", "2002-06-01"),
        ("Sept. 17th, 1952", "1952-09-17"),
        ("31/05/2004", "2004-05-31"),
        ("05/31/2004", "2004-05-31"),
        ("02/03/2004", "2004-01-01"),
        ("2004.02.31", "2004-02-01"),
        ("????.??.??", None),
        ("1547", None),
    ],
)
def test_a_date_is_read_as_far_as_it_is_certain(written, moment):
    expected = moment and datetime.fromisoformat(f"{moment} 00:00"[: max(16, len(moment))] + "Z")
    assert dates.read(written) == (expected and expected.timestamp())


@pytest.mark.parametrize("form", ["pdn", "pgn", "ggf"])
def test_marks_that_reorder_text_are_escaped_and_read_back(form):
    name = "a\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    game = replace(random_record(WRITERS[form], Random(0), plies=2), players=(Player(name),) * 2)
    text = FORMATS[form].write(game)
    assert text.isascii()
    assert one(form, text).players == game.players
