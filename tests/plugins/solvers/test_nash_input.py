from contextlib import suppress
from random import Random

import pytest

from plyground import BadInput, Source
from plyground_plugins.solvers.nash import Bimatrix

PAIRS = [
    '{"row": [[3, 0], [5, 1]], "column": [[3, 4], [0, 2]]}',
    '"3,3","0,4"\n"5,0","1,2"',
    "(3, 3), (0, 4)\n(5, 0), (1, 2)",
    "3,3;0,4\n5,0;1,2",
    "3,3 0,4\n5,0  1,2\n",
    "3, 3\t0, 4\n\n5, 0\t1, 2",
    "sep=;\n(3,0; 3);(0; 4)\n(5; 0);(1; 2,0)",
    ',1,2\n1,"3,3","0,4"\n2,"5,0","1,2"',
    "| | L | R |\n| U | 3, 3 | 0, 4 |\n| D | 5, 0 | 1, 2 |",
    'Week 3 (2 players),,,\n,,,\n,,Bob,\n,,L,R\nAnn,U,"3,3","0,4"\n,D,"5,0","1,2"\n\nBy Ann,,,',
    "3,0\n5,1\n\n3,4\n0,2",
    "3,0;0,0\n5,0;1,0\n;\n3,0;4,0\n0,0;2,0",
    "Ann,L,R\nU,3,0\n,,\nD,5,1\nBob,L,R\nU,3,4\nD,0,2",
    ",0,1\n0,3,0\n1,5,1\n\n,0,1\n0,3,4\n1,0,2",
]


def read(text, **options):
    (game,) = Bimatrix(**options).read(Source(text.encode()))
    return game


@pytest.mark.parametrize("text", PAIRS)
def test_every_layout_gives_the_same_game(text):
    assert read(text)[:2] == (((3, 0), (5, 1)), ((3, 4), (0, 2)))


@pytest.mark.parametrize(
    "text",
    ["1.5,-1\n0,2", "1,5;−1\n0;2", "3/2 -1\n\n0 2e0", "Title\nL,R\nU,1.5,-1\nD,0,2\n# 1,2,3"],
)
def test_a_single_matrix_is_zero_sum_and_says_so(text):
    game = read(text)
    assert game[:2] == (((1.5, -1), (0, 2)), ((-1.5, 1), (0, -2)))
    assert "zero-sum" in game.notes[0]


@pytest.mark.parametrize("header", [",L,R", "Ann/Bob,L,R", "L,R", ",Bob,Bob\n,L,R"])
@pytest.mark.parametrize("units", ["", "\n{corner}$,$", "\n{corner}(kg),[m]"])
def test_labels_name_the_strategies(header, units):
    header += units.format(corner="" if header == "L,R" else "unit,")
    assert read(f"{header}\nU,1,2\nD,3,4").names == (("U", "D"), ("L", "R"))


def test_a_doubtful_comma_is_owned_up_to_and_an_option_settles_it():
    text = "1,5;2,5\n3,5;0,5"
    assert read(text).notes == (
        "1,5 was read as two payoffs. If that is wrong, add -o cells=numbers.",
    )
    assert read(text, cells="pairs").notes == ()
    assert read(text, cells="numbers").row == ((1.5, 2.5), (3.5, 0.5))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no payoffs"),
        ("1,2\n3,x", "line 2, column 2 has 'x', but must be a number"),
        ("1,2\n3", "line 2, column 2 is empty"),
        (",2,7\n3,4,5\n6,7,8", "line 1, column 1 is empty"),
        ("1,2\n3,1/0", "has '1/0'"),
        ("1,2\n3,1e999999999", "has '1e999999999'"),
        ("(1,2),(3,4)\n(5,6),7", "line 2, column 2 has '7', but must be a pair"),
        ("(1,2),(3,4)\n5,7", "line 2, column 1 has '5', but must be a pair"),
        ('"1,200",3\n4,5', "'1,200' is ambiguous"),
        ("1,2\n3,4\n\n1,2,3\n4,5,6", "not 2 by 2 at line 1, 2 by 3 at line 4"),
        ("U,1,2\nD,3,4\nU,5,6\nD,7,8", "line 3: an earlier row is also named 'U'"),
        ("U,1,2\nD,3,4\nTotal,4,6", "line 3: 'Total' is not a strategy"),
        (",L,R\nU,1,2\nD,3,4\n\n,U,D\nL,1,2\nR,3,4", "line 6: lay out the second matrix"),
        ("1,2\n" * 29, "29 by 2, and the limit is 30"),
        ('{"row": [[1]]}', "'column' is missing"),
        ('{"row": [1], "column": [1]}', "'row' must be a list of lists"),
        ('{"row": [[1, 2], [3]], "column": [[1]]}', r"row\[1\] must be as long as row\[0\]"),
        ('{"row": [[1, 2]], "column": [[1], [2]]}', "'column' must be 1 by 2"),
        ('{"row": [[1]], "column": [[true]]}', r"column\[0\]\[0\] must be a number"),
        ('{"row": [[NaN]], "column": [[1]]}', r"row\[0\]\[0\] must be a number"),
        ('{"row": [[1]],', "line 1, column 15: this is not JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


def test_damaged_input_is_refused_or_read_as_a_whole_game():
    rng, accepted = Random(0), 0
    for _ in range(3000):
        text = list(rng.choice(PAIRS))
        for _ in range(rng.randint(1, 4)):
            text[rng.randrange(len(text))] = rng.choice(["", *'01,;"()[ \n\t/.-ex²'])
        with suppress(BadInput):
            game = read("".join(text))
            rows, columns = game.names
            assert len(game.row) == len(game.column) == len(rows) > 0
            assert {len(line) for line in game.row + game.column} == {len(columns)} != {0}
            accepted += 1
    assert accepted
