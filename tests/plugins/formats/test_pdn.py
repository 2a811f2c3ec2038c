import csv
from collections import defaultdict
from random import Random

import pytest

from plyground import BadInput, Result, Skipped
from tests.plugins.formats.files import (
    GAMES,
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

CHECKERS = GAMES["checkers"]
SCORES = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "": None}
FORK = '[FEN "B:W14,15,22,23:B10"] '


def test_the_english_files_read_as_expected(data):
    expected, unreachable = defaultdict(list), 0
    with (data / "checkers/expected.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            expected[row["file"]].append(row)
    assert set(expected) == {path.name for path in (data / "checkers/english").iterdir()}
    for name, rows in expected.items():
        content = (data / "checkers/english" / name).read_bytes()
        assert recognisers(content) == ["pdn"]
        for row, record in zip(rows, read("pdn", content), strict=True):
            if row["status"] != "ok":
                assert f"'{row['status'].split()[1]}', is ambiguous" in record.reason
                continue
            assert len(record.moves) == int(row["plies_replayed"])
            reached = CHECKERS.read_imported_position(row["position_reached"])
            assert end_of(record).position == reached.position
            assert (record.result and record.result.scores) == SCORES[row["result_tag"]]
            assert record.options == {"auto_draw": False}
            try:
                CHECKERS.read_position(record.position or "B:W21:B1")
            except BadInput:
                unreachable += 1
    assert unreachable == 3


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("other-variants/nk_ronde_02", 7, "10x10"),
        ("other-variants/kurnik", 4, "10x10"),
        ("other-variants/ci98-fero", 17, "Italian"),
        ("standard-examples/alphanumeric", 1, "Russian"),
        ("standard-examples/nested_comment", 1, "cannot be nested"),
        *(
            (f"standard-examples/{name}", 1, "10x10")
            for name in [
                "gameterminator",
                "linecomment",
                "movestrength",
                "string",
                "unicode",
                "variation",
            ]
        ),
    ],
)
def test_real_files_of_other_variants_are_named(data, name, count, words):
    content = (data / f"checkers/{name}.pdn").read_bytes()
    assert recognisers(content) == ["pdn"]
    assert [words in skipped.reason for skipped in read("pdn", content)] == [True] * count


def test_the_standards_set_ups_are_read_where_they_fit_the_board(data):
    first, second, wide = read("pdn", (data / "checkers/standard-examples/fen.pdn").read_bytes())
    assert (first.position, second.position[:2]) == ("B:W11,13,29:B2,4,22", "W:")
    assert "10x10" in wide.reason


def carelessly(record, rng):
    """The record as a person might write it, with each habit or not."""
    habits = {habit for habit in range(8) if rng.random() < 0.5}
    state = CHECKERS.read_position(record.position) if record.position else CHECKERS.start()
    words = []
    for ply, played in enumerate(record.moves):
        squares = played.move.replace("x", "-").split("-")
        rivals = [move.split("x") for move in CHECKERS.moves(state, played.seat)]
        if 0 in habits and sum((r[0], r[-1]) == (squares[0], squares[-1]) for r in rivals) == 1:
            squares = [squares[0], squares[-1]]
        if 1 in habits:
            squares = [square.zfill(2) for square in squares]
        if 2 in habits and ply % 2 == 0:
            words.append(f"{ply // 2 + 1}{rng.choice(['.', '...', '. ...', ')'])}")
        words.append(rng.choice(["-", "x", "X", ":", " - "]).join(squares))
        if 3 in habits and rng.random() < 0.3:
            asides = ["(it's 50% 1-0; (9-13 {a ) b}) no)", "{1-0 (\n[x]}", "[White wins]", "!?"]
            words.append(rng.choice([*asides, '[see "Lees"]', "$3", "% 9-13 (\n", "(!)"]))
        state = CHECKERS.play(state, played.seat, played.move)
    tags = ['[Event "A"]', '[Black "Zoë"]', '[white  "Müller, J." ]']
    if record.position:
        tags.append(f'[FEN "{record.position}{"." * (4 in habits)}"]')
    tags += ['[Event "B"]'] * (5 in habits)
    end = rng.choice([" ", "\n", "\n\n"])
    return end.join(tags) + end + " ".join(words) + " *" * (6 in habits) + end


def test_peoples_habits_change_nothing():
    for seed in range(60):
        rng = Random(seed)
        games = [random_record("checkers", rng, rng.choice([0, 7, 12]), 60) for _ in range(3)]
        content = saved("".join(carelessly(game, rng) for game in games), rng)
        for game, back in zip(games, read("pdn", content), strict=True):
            assert not isinstance(back, Skipped), (seed, back)
            assert (back.position, back.moves, back.result) == (
                game.position,
                game.moves,
                game.result,
            )
            assert names(back) == names(game)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FORK + "10x26", "Black's move 1, '10x26', is ambiguous: it could be 10x17x26 or 10x19x26"),
        (FORK + "10x17", "'10x17', is illegal: it must be the whole of a jump"),
        ("11-15 22-18 2. 9-13", "Black's move 2, '9-13', is illegal: it must be the whole"),
        ("11-15 15-19", "White's move 1, '15-19', is illegal: White has no piece on 15"),
        ("11-15 24-20 15-11", "the piece on 15 cannot go to 11"),
        ("11-15 23-19 8-11 42-17", "White has no piece on 42"),
        ("11-15 oops 23-19", "'oops', is not a move"),
        ('[Event "a"] 11 15 23 19', "'11', is not a move"),
        ('[FEN "B:W14:B10"] 10x17 17-22', "after the end of the game"),
        ('[FEN "B:W5:B5"]', "FEN tag is wrong: square 5 is given twice"),
        ('[GameType "25"] 11-15', "this is Russian draughts, not English checkers"),
        ("[GameType 23] 11-15", "pool checkers"),
        ('[Variant "giveaway"] 11-15', "the variant 'giveaway'"),
        ('[GameType "21,W,8,8,N1,0"] 11-15', "sides or squares"),
        ("1. 22-18 11-15", "White begins"),
        ("1. c3-d4 f6-g5", "Russian"),
        ('[Event "a"] 1. e4 e5 2. Nf3', "this is chess"),
        ("11-15 (23-19", "a ( is never closed"),
    ],
)
def test_a_game_that_cannot_be_read_says_why(text, message):
    assert message in reason("pdn", text)


@pytest.mark.parametrize("bad", ["11-15 9-13", "11-15 {open", "11-15 (open", "11-15 [open", "} *"])
def test_a_bad_game_spoils_no_other(bad):
    good = '[Event "a"]\n[Black "b"]\n11-15 {fine} 23-19 (22-18)\n'
    first, skipped, last = read("pdn", f'{good}[Event "bad"]\n{bad}\n{good}')
    assert isinstance(skipped, Skipped)
    assert first == last == one("pdn", good)


def test_one_square_on_the_way_settles_an_ambiguous_jump():
    assert moves(one("pdn", FORK + "10-19-26")) == ["10x19x26"]


def test_a_king_may_go_round_a_ring_without_saying_which_way():
    record = one("pdn", '[FEN "B:W6,7,14,15:BK2"] 2x2')
    assert record.result == Result((1, 0), "rules")


def test_the_first_move_shows_an_unknown_side_to_move():
    assert one("pdn", '[FEN "?:W22:B1"] 22-18').position == "W:W22:B1"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("11-15 2-0", Result((1, 0), "recorded")),
        ("11-15 0-2", Result((0, 1), "recorded")),
        ("11-15 1-1", Result((0.5, 0.5), "recorded")),
        ("11-15 0-0", Result((0, 0), "recorded")),
        ('[Result "1/2-1/2"] 11-15 *', Result((0.5, 0.5), "recorded")),
        ('[Result "*"] 11-15 0-1', Result((0, 1), "recorded")),
        ('[Result "adjourned"] 11-15', None),
        ('[Result "1-0"][Termination "time forfeit"] 11-15', Result((1, 0), "timeout")),
        ('[FEN "B:W14:B10"] 10x17 1-0', Result((1, 0), "rules")),
        ('[FEN "B:W14:B10"] 10x17 0-1', Result((0, 1), "recorded")),
    ],
)
def test_results_are_kept_as_given(text, result):
    assert one("pdn", text).result == result


def test_problems_need_nothing_between_them():
    text = "".join(f'[Event "{n}"]\n[Black "b"]\n[FEN "B:W30:B{n}"]\n' for n in range(1, 4))
    found = [(record.tags["Event"], record.position) for record in read("pdn", text)]
    assert found == [(f"{n}", f"B:W30:B{n}") for n in range(1, 4)]
    assert len(read("pdn", '[FEN "B:W30:B1"]\n[FEN "B:W30:B2"]')) == 2


def test_careless_and_repeated_tags_are_kept():
    text = (
        'My games\n[Event "The "Big" One"][Event "b"][From "C:\\new\\"][Site “x”] 11-15 * The end'
    )
    tags = {"Event": 'The "Big" One', "Event2": "b", "From": "C:\\new\\", "Site": "x"}
    assert one("pdn", text).tags == tags


def test_a_game_plays_on_past_a_repetition():
    assert len(one("pdn", '[FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 30).moves) == 120


@pytest.mark.parametrize("starred", ["11-15 * 23-19", "11-15(a)* 23-19", "11-15 {only}* 23-19"])
def test_a_starred_move_does_not_cut_its_game_short(starred):
    record = one("pdn", f"{starred} 8-11 1-0")
    assert (moves(record), record.result.scores) == (["11-15", "23-19", "8-11"], (1, 0))


@pytest.mark.parametrize("games", ["11-15 * 1. 9-13 *", "11-15 *\n9-13 *"])
def test_a_star_still_parts_two_games(games):
    assert [moves(record) for record in read("pdn", games)] == [["11-15"], ["9-13"]]


@pytest.mark.parametrize(
    ("written", "scores"),
    [
        ("1-0.", (1, 0)),
        ("0 - 1", (0, 1)),
        ("1\u20130", (1, 0)),
        ("Drawn", (0.5, 0.5)),
        ("White wins.", (0, 1)),
        ("red wins", (1, 0)),
    ],
)
def test_a_result_is_read_as_books_print_it(written, scores):
    records = read("pdn", f'[Event "A"]\n11-15 23-19, {written}\n' * 2)
    assert [(len(each.moves), each.result.scores) for each in records] == [(2, scores)] * 2
    assert one("pdn", f'[Result "{written}"] 11-15').result.scores == scores


def test_a_problems_heading_is_not_taken_for_its_result():
    assert "'White'" in reason("pdn", '[FEN "W:W31,27:B17,12"]\nWhite wins.\n1. 27-23 *')


def test_red_is_the_side_that_begins_unless_black_is_named():
    assert names(one("pdn", '[Red "Long"][White "Case"] 11-15')) == ["Long", "Case"]
    assert names(one("pdn", '[Red "Long"][Black "Case"] 11-15')) == ["Case", "?"]


@pytest.mark.parametrize(
    "text",
    [
        '[Result "1-0"]\n11-15 23-19\n[Note "x"]\n8-11',
        '11-15\n[Note "x"]\n23-19\n[Note "y"]\n[Time "3"]\n2. 8-11 1-0',
        '[Event "a"]\n11-15 23-19\n[Result "1-0"]\n8-11',
        "[Result 1-0]\n11-15\n[White now errs]\n23-19 [Black Doctor] 8-11",
        "; 9-13 9-14\n11-15 ; 9-13 is weak (\n23-19; best\n8-11 1-0",
        "11-15; 23-19 ; 8-11; Black wins",
        "Smith (USA) v Jones\n-----\n11-15 23-19 8-11 1-0",
        "Game 1: Smith v Jones, 1-2 June 1950\n1. 11-15 23-19 8-11 1-0\nScore 3-2\n",
        '1-2 June 1950\nSmith 1-0 Jones\n[Event "a"]\n11-15 23-19 8-11 1-0',
    ],
)
def test_tags_comments_and_titles_leave_one_whole_game(text):
    record = one("pdn", text)
    assert (moves(record), record.result.scores) == (["11-15", "23-19", "8-11"], (1, 0))
    assert recognisers(text) == ["pdn"]


@pytest.mark.parametrize(
    "text",
    [
        '[Name "a"]\n11-15\n[Name "b"]\n9-13',
        '11-15\n[Name "b"]\n1. 9-13',
        '11-15\n[Name "b"]\n[Black "c"]\n9-13',
        "[Black Ann]\n11-15\n[Black Bob]\n9-13",
    ],
)
def test_tags_that_head_a_game_still_part_it_from_the_last(text):
    assert [moves(record) for record in read("pdn", text)] == [["11-15"], ["9-13"]]


def test_unquoted_tags_are_read_and_a_heading_is_not_one():
    record = one("pdn", "[Black Smith]\n[Opening Cross]\n[White to play]\n11-15")
    assert (names(record), record.tags) == (["Smith", "?"], {"Opening": "Cross"})


def test_moves_on_a_titles_line_are_not_lost_in_silence():
    assert "'Smith'" in reason("pdn", "Smith 11-15 23-19 8-11")
