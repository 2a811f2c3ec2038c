from random import Random

import pytest

from plyground import BadInput, Played, Result, Source
from tests.plugins.formats.files import (
    end_of,
    moves,
    names,
    one,
    random_record,
    read,
    reason,
    recognisers,
    saved,
)


def sample(data, name, lists=str.upper):
    """A public file, with WTHOR's lists beside it under the names that `lists` gives."""
    folder = data / "othello"
    files = {lists(n): Source((folder / n).read_bytes()) for n in ("WTHOR.JOU", "WTHOR.TRN")}
    content = (folder / name).read_bytes()
    [form] = recognisers(content)
    return read(form, content, files.get)


@pytest.mark.parametrize(
    ("name", "games", "with_pass", "finished"),
    [
        ("WTH_1977.wtb", 12, 9, 12),
        ("WTH_1980.wtb", 160, 99, 160),
        ("WTH_1984.wtb", 587, 378, 579),
        ("WTH_2021.wtb", 320, 209, 320),
        ("WTH_1977.pgn", 12, 9, 12),
        ("WTH_1980.pgn", 160, 99, 160),
        ("WTHOR-1981.pgn", 153, 115, 150),
        ("ggs_2003.ggf", 8, 2, 8),
    ],
)
def test_the_public_games_read_as_their_sources_say(data, name, games, with_pass, finished):
    records = sample(data, name)
    assert len([end_of(record) for record in records]) == games
    assert sum("pass" in moves(record) for record in records) == with_pass
    reasons = [record.result.reason for record in records]
    assert (reasons.count("rules"), reasons.count("recorded")) == (finished, games - finished)


@pytest.mark.parametrize("lists", [str.upper, str.lower])
def test_wthor_agrees_with_the_same_year_as_pgn(data, lists):
    binary, text = sample(data, "WTH_1977.wtb", lists), sample(data, "WTH_1977.pgn")
    told = [[(r.moves, r.players, r.result, r.started) for r in year] for year in (binary, text)]
    assert told[0] == told[1]
    assert binary[0].tags["Event"] == "World Championship"


def test_wthor_without_its_lists_numbers_the_players(data):
    first = sample(data, "WTH_1977.wtb", lambda name: "")[0]
    assert names(first) == ["WTHOR player 346", "WTHOR player 843"]


@pytest.mark.parametrize("name", ["WTHOR.JOU", "WTHOR.TRN"])
def test_wthors_lists_say_what_to_import_instead(data, name):
    with pytest.raises(BadInput, match=r"import a \.wtb file"):
        sample(data, name)


def test_a_damaged_wthor_file_gives_what_it_can(data):
    content = bytearray((data / "othello/WTH_1977.wtb").read_bytes()[: 16 + 2 * 68 + 5])
    content[16 + 8 + 1] = 99
    bad, good, cut = read("wthor", bytes(content))
    assert "White's move 2, 'code 99'" in bad.reason
    assert good.result.reason == "rules"
    assert "cut short" in cut.reason
    content[12] = 10
    with pytest.raises(BadInput, match="10x10"):
        read("wthor", bytes(content))


@pytest.mark.parametrize(
    ("name", "count", "best"), [("1-19", 19, "+18"), ("40-59", 20, "+38"), ("60-79", 20, "+20")]
)
def test_problem_files_become_positions(data, name, count, best):
    records = sample(data, f"fforum-{name}.obf")
    lines = (data / f"othello/fforum-{name}.obf").read_text().strip().splitlines()
    assert [record.position for record in records] == [line[:66] for line in lines]
    assert (len(records), records[0].tags["Solution"][3:6]) == (count, best)


@pytest.mark.parametrize("form", ["transcript", "pgn"])
def test_peoples_habits_change_nothing(form):
    for seed in range(60):
        rng = Random(seed)
        games = [random_record("othello", rng) for _ in range(rng.randint(1, 3))]
        gap, passing = rng.choice(["", " ", ", ", "-"]), rng.choice(["", "pass", "PA"])
        numbered, case = rng.random() < 0.5, rng.choice([str.lower, str.upper])
        width, text = rng.choice([1, 2, 10, 30, 99]), rng.choice(["", "My games\n-----\n"])
        for game in games:
            words = [passing if move == "pass" else case(move) for move in moves(game)]
            words = [
                f" {at + 1}. " * numbered + word + " (good) " * (rng.random() < 0.05)
                for at, word in enumerate(filter(None, words))
            ]
            text += '[Event "a"]\n' * (form == "pgn")
            text += "\n".join(
                gap.join(words[at : at + width]) for at in range(0, len(words), width)
            )
            text += rng.choice(["", " {:g}-{:g}".format(*game.result.scores)])
            text += rng.choice(["\n", "\n\n"])
        content = saved(text, rng)
        assert recognisers(content) == [form], seed
        found = [(record.moves, record.result) for record in read(form, content)]
        assert found == [(game.moves, game.result) for game in games], seed


def test_a_list_of_openings_has_one_on_each_line_and_a_bad_one_spoils_no_other():
    first, second, bad, last = read("transcript", "f5d6c3\nd3c5\nf5a1\nf5 # short\n")
    assert [moves(first), moves(second), moves(last)] == [["f5", "d6", "c3"], ["d3", "c5"], ["f5"]]
    assert bad.reason == "White's move 2, 'a1', is illegal: it turns no disc"


def test_ggf_gives_times_evaluations_clock_and_date():
    record = one(
        "ggf",
        "1 (;GM[Othello]DT[2003.12.15_12:33:18.MST]PB[a]PW[b]RB[2196.37]TI[05:00/00:02/02:00]"
        "TY[8]RE[-64.00:r]\nB[F5//0.01]W[d6/-2.5/1:02.5];)",
    )
    assert record.moves == (Played(0, "f5", 10), Played(1, "d6", 62_500, {"score": -2.5}))
    assert (record.clock, record.started) == ((300, 2), 1_071_516_798)
    assert (record.result, record.tags["BlackRating"]) == (Result((0, 64), "resign"), "2196.37")


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("+4.000", Result((34, 30), "recorded")),
        ("-10:t", Result((27, 37), "timeout")),
        ("0:s", Result((32, 32), "agreement")),
        ("?", None),
    ],
)
def test_ggf_margins_become_disc_counts(written, result):
    assert one("ggf", f"(;GM[Othello]RE[{written}]B[f5];)").result == result


@pytest.mark.parametrize(
    ("form", "text", "message"),
    [
        ("ggf", "(;GM[Othello]TY[10]B[f5];)", "10x10"),
        ("ggf", "(;GM[Othello]TY[88r];)", "octagon"),
        ("ggf", "(;GM[Othello]BO[4 ---- -O*- -*O- ---- *];)", "4x4"),
        ("ggf", "(;GM[Othello]TY[s8r16a]B[f5];)", "anti-Othello"),
        ("ggf", r"(;GM[Othello]BO[\u000a];)", "its board is wrong"),
        ("ggf", "(;GM[Amazons];)", "'Amazons'"),
        ("ggf", "(;GM[Othello]B[f5]B[d6];)", "Black's move 2, 'd6', is out of turn"),
        ("ggf", "(;GM[Othello]B[f5]W[d", "breaks off"),
        ("pgn", '[Event "a"] 1. f5 d6 2. f5', "Black's move 2, 'f5', is illegal: the square is"),
        ("pgn", '[Event "a"] 1. f5 pass', "there is a move to make"),
        ("pgn", '[Event "a"] 1. c4 e5 2. Nc3', "this is chess, not Othello"),
        ("pgn", '[Variant "Anti"] f5', "the variant 'Anti'"),
        ("pgn", '[Size "6"] f5', "another board"),
        ("pgn", '[Event "a"] *', "no moves"),
        ("transcript", "g6e7i5j10", "larger"),
        ("transcript", "e6f4e3f6g5d6e7f5c5a1", "after the end of the game"),
        ("obf", "XO X;", "64 squares, not 2"),
    ],
)
def test_a_game_that_cannot_be_read_says_why(form, text, message):
    assert message in reason(form, text)


def test_chess_and_go_are_nobodys(data):
    for path in [*data.glob("chess/*.pgn"), *data.glob("go/*.sgf")]:
        assert recognisers(path.read_bytes()) == []


def test_a_wink_in_a_ggf_name_begins_no_game():
    record = one("ggf", "(;GM[Othello]PB[Ann (;)]PW[Bob]B[f5];)")
    assert (names(record), moves(record)) == (["Ann (;)", "Bob"], ["f5"])


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_short_wrapped_transcript_is_one_game(width):
    for seed in range(40):
        played = moves(random_record("othello", Random(seed), plies=9))
        rows = [" ".join(played[at : at + width]) for at in range(0, 9, width)]
        text = "".join(f"{number}. {row}\n" for number, row in enumerate(rows, 1))
        assert moves(one("transcript", text)) == played


def test_two_short_wrapped_transcripts_are_two_games():
    records = read("transcript", "1. f5 d6\n2. c3 d3\n3. c4 f4\n" * 2)
    assert ["".join(moves(record)) for record in records] == ["f5d6c3d3c4f4"] * 2


@pytest.mark.parametrize("garbled", ["z9d6c3", "z9 d6 c3", "5d6c3"])
def test_a_garbled_line_is_reported_and_spoils_no_other(garbled):
    good, bad = read("transcript", f"Score 3-2\nf5d6c3\n{garbled}\n")
    assert (len(good.moves), "is not a square" in bad.reason) == (3, True)


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("B+4", Result((34, 30), "recorded")),
        ("W+R", Result((0, 1), "resign")),
        ("b+Time", Result((1, 0), "timeout")),
        ("W+", Result((0, 1), "recorded")),
    ],
)
def test_a_result_may_name_the_winner(written, result):
    assert one("pgn", f'[Result "{written}"] f5').result == result
    assert one("pgn", f'[Event "a"] f5 {written}').result == result
    assert one("transcript", f"f5 {written}").result == result


@pytest.mark.parametrize(
    ("text", "scores", "tags"),
    [
        ("f5d6c3d3c4 +12", (38, 26), {}),
        ("f5d6c3d3c4,-2", (31, 33), {}),
        ("f5d6c3d3c4 40", None, {"Score": "40"}),
        ("+f5-d6+c3-d3+c4: -04", (30, 34), {}),
        ("id,winner,moves\n7,-1,f5d6c3d3c4", None, {"Column1": "7", "Column2": "-1"}),
        ('"Lee, A",F5D6C3D3C4,34-30', (34, 30), {"Column1": "Lee, A"}),
        ("f5d6c3d3c4\tAnn", None, {"Column2": "Ann"}),
        ("f5d6,c3d3,c4", None, {}),
    ],
)
def test_a_transcript_may_have_signs_a_score_or_columns(text, scores, tags):
    record = one("transcript", text)
    assert ("".join(moves(record)), recognisers(text)) == ("f5d6c3d3c4", ["transcript"])
    assert (record.result and record.result.scores, record.tags) == (scores, tags)


def test_unquoted_tags_make_a_file_pgn_and_no_transcript():
    text = "[Black Smith]\n[Result B+4]\nf5 d6\n"
    record = one("pgn", text)
    assert (names(record)[0], record.result.scores) == ("Smith", (34, 30))
    assert recognisers(text) == ["pgn"]
