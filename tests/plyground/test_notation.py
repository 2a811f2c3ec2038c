import pytest

from plyground import BadInput
from plyground.notation import find_move, list_moves

JUMPS = ["10x17x26", "10x19x26", "22x15x6", "11-15"]


@pytest.mark.parametrize(
    ("typed", "legal", "meant"),
    [
        ("11 15", JUMPS, "11-15"),
        ("11X15", JUMPS, "11-15"),
        ("22-6", JUMPS, "22x15x6"),
        ("10-19-26", JUMPS, "10x19x26"),
        (" D3 ", ["d3", "c4"], "d3"),
        ("e2-e4", ["e2e3", "e2e4"], "e2e4"),
        ("C 12", ["c1", "c12"], "c12"),
        ("PASS", ["pass"], "pass"),
        ("a", ["A", "a"], "a"),
        ("1x10", ["1x10x17x10", "1-10"], "1-10"),
    ],
)
def test_a_move_is_found_however_it_is_typed(typed, legal, meant):
    assert find_move(typed, legal) == meant


def test_an_ambiguous_shortening_lists_what_it_could_be():
    with pytest.raises(BadInput, match="ambiguous: it could be 10x17x26 or 10x19x26"):
        find_move("10x26", JUMPS)


@pytest.mark.parametrize("typed", ["", "-", "22", "22-15", "6-22", "10-15-26"])
def test_an_illegal_move_lists_the_legal_ones(typed):
    with pytest.raises(BadInput, match="not a legal move; choose from 10x17x26, 10x19x26"):
        find_move(typed, JUMPS)


def test_a_long_list_of_moves_is_cut_short():
    assert list_moves(list("abcde"), most=2) == "a, b and 3 more"


@pytest.mark.parametrize("typed", ["i9 a1 e5", "E5,I9,A1", "e5a1i9"])
def test_parts_joined_by_plus_may_come_in_any_order(typed):
    assert find_move(typed, ["a1+b2+e5", "a1+e5+i9"]) == "a1+e5+i9"


@pytest.mark.parametrize("typed", ["a1 i9", "a1 a1 i9", "a1 e5 i9 b2"])
def test_parts_joined_by_plus_must_all_be_named(typed):
    with pytest.raises(BadInput, match="not a legal move"):
        find_move(typed, ["a1+e5+i9"])
