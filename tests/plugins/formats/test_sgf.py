from contextlib import suppress
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from plyground import BadInput, GameRecord, Played, Player, Result, Skipped, Source, load_game
from tests.plugins.formats import files

[SGF] = load_game("go").formats()
read = partial(files.read, SGF)
PIECES = [*"\\[]();: \n\r\t\x1b\u2028é高", "(;", ";)", "\\u000a", "CA[big5]", ";B[aa]", "AB[cc]"]


def one(content):
    files.end_of(record := files.one(SGF, content))
    return record


def moves(record):
    return " ".join(files.moves(record))


def random_record(rng):
    game = load_game("go", {"size": rng.choice([2, 5, 9, 19, 25]), "komi": rng.randint(-9, 15) / 2})
    state, position, played, set_up = game.start(), None, [], rng.choice([0, 1, 2])
    for ply in range(40):
        if ply == set_up > 0 and game.movers(state):
            position, played = game.write_position(state), []
            state = game.read_position(position)
        for seat in game.movers(state):
            played.append(Played(seat, rng.choice(game.moves(state, seat))))
            state = game.play(state, seat, played[-1].move)
    names = ("a" + "".join(rng.choices(PIECES, k=6)) + "z" for _ in range(2))
    return GameRecord(
        game="go",
        version=game.version,
        options=game.options,
        position=position,
        players=tuple(map(Player, names)),
        moves=tuple(played),
        result=None if game.movers(state) else Result(tuple(game.scores(state)), "rules"),
        started=86400.0 * rng.randrange(20_000),
    )


def test_what_is_written_reads_back_the_same_and_is_written_alike_again():
    games = [random_record(Random(seed)) for seed in range(40)]
    text = "".join(map(SGF.write, games))
    assert SGF.recognises(Source(text.encode())) and text.replace("\n", "").isprintable()
    assert [replace(back, tags={}) for back in read(text)] == games
    assert "".join(map(SGF.write, read(text))) == text


@pytest.mark.parametrize(
    ("name", "plies", "result"),
    [
        ("9x9_1", 80, Result((1, 0), "recorded")),
        ("game_050", 57, Result((1, 0), "resign")),
        ("sampletest9x9", 38, None),
    ],
)
def test_real_files_are_read_and_survive_an_export(data, name, plies, result):
    record = one((data / "go" / f"{name}.sgf").read_bytes())
    assert (len(record.moves), record.result) == (plies, result)
    assert one(SGF.write(record)) == record


@pytest.mark.parametrize(
    ("nodes", "expected"),
    [
        (";B[aa];W[ii]", "A9 J1"),
        (";B[tt];W[ee];B[]", "pass E5 pass"),
        (";B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee])", "A9 B8 C7"),
        (";B[aa];B[bb];W[cc]", "A9 pass B8 C7"),
        (";B[aa];W[];B[];W[bb]", "A9 B8"),
        (";B[aa];W[];W[bb]", "A9 B8"),
        (";B[aa];W[];B[];W[];B[]", "A9 pass pass"),
        (";Black[ AA ];C[a comment];White[bb];AE[aa]TB[cc]", "A9 B8"),
    ],
)
def test_the_main_line_is_made_legal_without_changing_a_stone(nodes, expected):
    assert moves(one(f"(;SZ[9]{nodes})")) == expected


@pytest.mark.parametrize(
    ("nodes", "position"),
    [
        ("HA[2]AB[gc][cg];W[ee]", "9/9/6X2/9/9/9/2X6/9/9 O"),
        ("HA[2];W[ee]", "9/9/6X2/9/9/9/2X6/9/9 O"),
        ("HA[5];W[aa]", "9/9/2X3X2/9/4X4/9/2X3X2/9/9 O"),
        (";AB[aa:cb]AW[ii];AE[bb]PL[W]", "XXX6/X1X6/9/9/9/9/9/9/8O O"),
        (";W[ee]", "9/9/9/9/9/9/9/9/9 O"),
        ("AB[aa]AW[ab][ba]PL[W];B[ee]", "XO7/O8/9/9/9/9/9/9/9 X"),
        ("HA[0]AB[]", None),
    ],
)
def test_stones_that_are_set_up_become_the_position(nodes, position):
    assert one(f"(;SZ[9]{nodes})").position == position


@pytest.mark.parametrize(
    ("root", "size", "komi"),
    [
        ("GM[1]", 19, 0),
        ("SZ[13:13]KM[6,5]", 13, 6.5),
        ("KM[375]", 19, 7.5),
        ("KM[650]", 19, 6.5),
        ("SZ[ 7 ]KM[2.75]", 7, 5.5),
        ("KM[-0.50]", 19, -0.5),
    ],
)
def test_size_and_komi_become_options(root, size, komi):
    assert one(f"(;{root})").options == {"size": size, "komi": komi, "superko": True}


def test_a_game_that_breaks_superko_is_kept_under_the_simple_ko():
    assert not one("(;SZ[2];B[ab];W[ba];B[bb];W[aa];B[ab];W[bb];B[ab])").options["superko"]


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("B+80.50", Result((81, 0.5), "rules")),
        ("B+3.5", Result((1, 0), "recorded")),
        ("W+Resign", Result((0, 1), "resign")),
        ("w+t", Result((0, 1), "timeout")),
        ("B+F", Result((1, 0), "abandoned")),
        ("White wins by resignation", Result((0, 1), "resign")),
        ("黑中盘胜", Result((1, 0), "resign")),
        ("Jigo", Result((0.5, 0.5), "recorded")),
        ("Void", None),
        ("?", None),
    ],
)
def test_a_result_is_kept_as_it_is_given(written, result):
    record = one(f"(;SZ[9]KM[0.5]RE[{written}];B[ee];W[];B[])")
    assert record.result == result == one(SGF.write(record)).result


@pytest.mark.parametrize(
    ("result", "written"),
    [
        (Result((0, 1), "resign"), "W+R"),
        (Result((0.5, 0.5), "agreement"), "0"),
        (Result((0, 0), "aborted"), "Void"),
    ],
)
def test_an_early_end_is_written_in_the_usual_way(result, written):
    assert f"RE[{written}]" in SGF.write(replace(one("(;SZ[9])"), result=result))


def test_each_game_may_have_its_own_encoding():
    names = {
        "Shift_JIS": "表ゾ",
        "gb2312": "柯洁",
        "EUC-KR": "이세돌",
        "Big5": "許功",
        "UTF-8": "Zoë",
    }
    games = [f"(;PB[{name}]CA[{code}];B[aa])".encode(code) for code, name in names.items()]
    assert [record.players[0].name for record in read(b"\n".join(games))] == [*names.values()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("claim", ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[nonsense]", "CA[hex]"])
def test_a_missing_or_wrong_encoding_is_forgiven(encoding, claim):
    content = f"A title\r\n(;{claim}PB[Zo\\\r\në\\:];B[aa]C[a\r\nb])".encode(encoding)
    record = one(content)
    assert SGF.recognises(Source(content))
    assert (record.players[0].name, record.moves[0].thought) == ("Zoë:", {"note": "a b"})


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("(;SZ[9];B[aa];W[aa])", "White's move 2, 'A9', is on a stone"),
        ("(;SZ[9];B[jj])", "is off the board"),
        ("(;SZ[9]AW[ab][ba];B[aa])", "is suicide"),
        ("(;SZ[9]AB[ab][ba]AW[bb][ca];W[aa];B[ba])", "retakes a ko"),
        ("(;SZ[9];B[aa];AW[cc];W[bb])", "by hand after move 1"),
        ("(;SZ[9]AB[zz])", "AB has a point"),
        ("(;SZ[9:13])", "a board is square"),
        ("(;SZ[9]KM[lots])", "its komi"),
        ("(;GM[2])", "Go is type 1"),
        ("(;SZ[9];B[aa]", "not sound SGF"),
        ("(;SZ[9];B[aa]?;W[bb])", "not sound SGF"),
    ],
)
def test_a_bad_game_is_skipped_with_its_reason_and_the_rest_are_read(bad, reason):
    good = "(;GM[1]SZ[9];B[ee](;W[cc])(;W[dd]))\n"
    first, skipped, *rest = read(good + bad + good * 2)
    assert reason in skipped.reason and rest == [first, first]


@pytest.mark.parametrize("text", ["(;GM[Othello]PB[a];)", '[Event "(;B[aa]"]', "(;GM[2])", "f5"])
def test_other_formats_are_not_claimed(text):
    assert not SGF.recognises(Source(text.encode()))


def test_damaged_files_give_legal_games_or_a_reason():
    rng, kinds = Random(0), set()
    specimens = [SGF.write(random_record(rng)).encode() * 2 for _ in range(5)]
    for _ in range(200):
        content = bytearray(rng.choice(specimens))
        for at in rng.choices(range(len(content)), k=3):
            content[at : at + 1] = rng.choice([b"", rng.randbytes(1), rng.choice(PIECES).encode()])
        with suppress(BadInput):
            for record in read(bytes(content)):
                kinds.add(is_skipped := isinstance(record, Skipped))
                if not is_skipped:
                    files.end_of(record)
    assert kinds == {True, False}
