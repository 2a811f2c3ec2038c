from random import Random

import pytest

from plyground import BadInput, load_game
from plyground_clients.analysis.openings import Opening, random_openings, read_openings
from plyground_clients.sources import parse_file
from tests.plugins.agents.toys import Die, Heap

CHECKERS, OTHELLO = load_game("checkers"), load_game("othello")


@pytest.mark.parametrize(
    "line",
    [
        "f5 d6 c3",
        "F5D6C3",
        "1. f5 d6 2.c3! *",
        "f5,d6,c3,,",
        '"f5, d6, c3"',
        "f5\td6 {the perpendicular} c3 # tiger",
        "f5 d6 c3; +0",
        '[Event "a; #2"]\n[Round "1"]\n\n1. f5 d6\n2. c3',
    ],
)
def test_moves_are_read_as_people_write_them(line):
    text = f"# mine\n\n{line}\n{line}\n"
    assert read_openings(OTHELLO, text) == [Opening(None, ("f5", "d6", "c3"))] * 2


def test_moves_after_a_tag_start_from_its_position():
    text = '[FEN "W:W30:B1"]\n30-26 *\n[FEN "B:W30:B2"]\n[FEN "B:W30:B3"] 1-0'
    assert read_openings(CHECKERS, text) == [
        Opening("W:W30:B1", ("30-26",)),
        Opening("B:W30:B2"),
        Opening("B:W30:B3"),
    ]


@pytest.mark.parametrize(
    ("game", "file", "count"),
    [
        (CHECKERS, "checkers/english/11_man_english.pdn", 200),
        (OTHELLO, "othello/fforum-1-19.obf", 19),
    ],
)
def test_published_files_are_read(data, game, file, count):
    openings = parse_file(data / file, lambda text: read_openings(game, text))
    assert len({opening.reach(game).state for opening in openings}) == count


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (OTHELLO, "f5\n\nf5 f5", "line 3: move 2: 'f5' is not a legal move"),
        (CHECKERS, "B:W33:B1", "line 1: .* no square 33"),
        (CHECKERS, "B:W30:B", "line 1: the game is over"),
        (CHECKERS, "# nothing", "no openings"),
        (Die(), "one", "has chance"),
    ],
)
def test_a_bad_opening_is_named(game, text, message):
    with pytest.raises(BadInput, match=message):
        read_openings(game, text)


def test_random_openings_differ_until_there_are_no_more():
    game = load_game("tictactoe")
    openings = random_openings(game, 3, 1000, Random(1))
    assert len(openings) == 252  # of 504 orders of play
    assert random_openings(game, 3, 5, Random(1)) == openings[:5]


def test_a_random_opening_leaves_a_game_to_play():
    with pytest.raises(BadInput, match="do not last beyond 6"):
        random_openings(Heap(size=6), 6, 1, Random(1))


def test_plain_lines_stay_apart_in_a_file_that_also_has_a_tagged_record():
    text = '11-15 23-19\n1. 9-13 22-18\n2. 12-16\n[Event "x"]\n1. 10-14\n24-19 *\n11-16\n12-16\n'
    openings = read_openings(load_game("checkers"), text)
    assert [len(opening.moves) for opening in openings] == [2, 3, 2, 1, 1]
