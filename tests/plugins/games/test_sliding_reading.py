import pytest

from plyground import BadInput, Source, load_problem
from plyground_plugins.games.sliding.board import Tray

EIGHT = Tray((1, 2, 3, 4, 0, 6, 7, 5, 8), 3)
FIFTEEN = Tray((0, 1, 2, 3, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 15, 14), 4)


def read(text, **options):
    return [*load_problem("sliding", options).read(Source(text.encode()))]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 0 6 7 5 8",
        "1,2,3,4,_,6,7,5,8",
        "1;2;3;4;;6;7;5;8",
        "1 2 3 4 9 6 7 5 8",
        "123406758",
        "123/4.6/758",
        "1 2 3; 4 0 6; 7 5 8",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "8  1 2 3 4 0 6 7 5 8",
        "12  1 2 3 4 0 6 7 5 8  2",
        "Puzzle 1: 1 2 3 4 0 6 7 5 8  # easy",
        "id,a,b,c,d,e,f,g,h,i\nfirst,1,2,3,4,0,6,7,5,8",
        "3\n 1  2  3\n 4  0  6\n 7  5  8",
        "3 3\n1 2 3\n4 0 6\n7 5 8",
        "My 8-puzzle\r\n1,2,3\r\n4,,6\r\n7,5,8",
        "123\n406\n758",
        load_problem("sliding").text(EIGHT, []),
    ],
)
def test_a_layout_reads_the_same_once_or_twice(text):
    assert read(text) == [EIGHT]
    assert read(f"{text}\n\n{text}\n") == [EIGHT] * 2


def test_other_shapes_are_read():
    assert read("0 1 2 3\n5 4 7 6\n8 9 10 11\n12 13 15 14") == read("0123547689ABCDFE") == [FIFTEEN]
    wide = [Tray((1, 2, 3, 4, 0, 5), 3)]
    assert read("1 2 3\n4 0 5") == read("1 2 3/4 0 5") == read("1 2 3 4 0 5", width=3) == wide
    assert read("1 2 0 3") == [Tray((1, 2, 0, 3), 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just words", "no puzzle here"),
        ("\n1 2 3 4 0 6 7 5 5", "line 2: .*tile 5 comes 2 times"),
        ("1 2 3 4 0 6 7 5 12", "line 1: .*tile 8 is missing"),
        ("1 2 3 4 0 6 7 5", "line 1: 8 numbers do not make a square"),
        ("1 2 3 4 5 6 7 8 0 9 10 11", "12 numbers do not make a square"),
        ("1 2 3 4 o 6 7 5 8", "line 1: 'o' is neither"),
        ("1 2 3\n4 0\n7 5 8", "line 2: this row has 2 tiles"),
        (" ".join(map(str, range(64))), "the limit is 49"),
    ],
)
def test_a_fault_is_told_with_its_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)
