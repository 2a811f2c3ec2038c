import csv
import re
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyground import BadInput, Rect, Sprite
from plyground.notation import find_move
from plyground.testing import check_game
from plyground_plugins.games.checkers import Checkers, fen
from tests.plugins.games.lines import after, legal, perft, random_states, scene_of

GAME = Checkers()
TWO_KINGS = "B:WK32:BK1"
THERE_AND_BACK = "1-5 32-28 5-1 28-32 "


def moves_at(position):
    return legal(GAME, GAME.read_position(position))


def quiet_moves(count):
    """King moves from `TWO_KINGS` that repeat no position and allow no capture."""

    def extend(state, seen):
        if len(seen) > count:
            return []
        for move in legal(GAME, state):
            following = GAME.play(state, state.position.turn, move)
            fresh = "x" not in move and following.position not in seen
            if fresh and (rest := extend(following, seen | {following.position})) is not None:
                return [move, *rest]
        return None

    start = GAME.read_position(TWO_KINGS)
    return extend(start, {start.position})


@pytest.mark.parametrize(
    ("depth", "nodes"), list(enumerate([7, 49, 302, 1469, 7361, 36768, 179740, 845931], 1))
)
@pytest.mark.slow
def test_perft_matches_the_published_counts(depth, nodes):
    assert perft(GAME, GAME.start(), depth) == nodes


def test_black_starts_from_seat_0():
    assert GAME.sides[GAME.movers(GAME.start())[0]] == "Black"
    assert " ".join(legal(GAME, GAME.start())) == "9-13 9-14 10-14 10-15 11-15 11-16 12-16"


def test_a_capture_is_compulsory():
    assert legal(GAME, after(GAME, "11-15 22-18")) == ["15x22"]


def test_a_jump_must_be_finished_but_need_not_be_the_longest():
    assert moves_at("W:W22:B10,17,18") == ["22x13", "22x15x6"]


def test_only_a_king_captures_backward():
    assert moves_at("B:W10:B15") == ["15-18", "15-19"]
    assert moves_at("B:W10:BK15") == ["15x6"]


def test_a_crowning_ends_the_move():
    assert moves_at("B:W26,27:B22") == ["22x31"]
    assert moves_at("B:W26,27:BK22") == ["22x31x24"]
    assert GAME.write_position(after(GAME, "22x31", "B:W26,27:B22")) == "W:W27:BK31"


def test_a_king_may_jump_in_a_circle_either_way():
    position = "B:W14,K15,22,23,32:BK10"
    assert moves_at(position) == ["10x17x26x19x10", "10x19x26x17x10"]
    state = after(GAME, "10x17x26x19x10", position)
    assert GAME.write_position(state) == "W:W32:BK10"
    assert GAME.view(state, 0)["pieces"] == [10, None, None, None, None, 32]


def test_a_captured_king_leaves_no_crown_behind():
    state = after(GAME, "10x19 32-28 11-15", "B:WK15,32:B10,11")
    assert GAME.write_position(state) == "W:W28:B15,19"


@pytest.mark.parametrize(
    ("position", "scores", "caption"),
    [
        ("W:W:B1", (1, 0), "White has no pieces left"),
        ("B:W32:B28", (0, 1), "Black cannot move"),
    ],
)
def test_a_side_with_no_move_loses(position, scores, caption):
    state = GAME.read_position(position)
    assert GAME.movers(state) == ()
    assert GAME.scores(state) == scores
    assert scene_of(GAME, state).caption == caption


def test_the_third_occurrence_of_a_position_draws():
    assert GAME.movers(after(GAME, THERE_AND_BACK + "1-5 32-28 5-1", TWO_KINGS))
    state = after(GAME, THERE_AND_BACK * 2, TWO_KINGS)
    assert GAME.movers(state) == ()
    assert GAME.scores(state) == (0.5, 0.5)
    assert "threefold" in scene_of(GAME, state).caption


def test_forty_quiet_moves_each_draw():
    moves = quiet_moves(80)
    assert GAME.movers(after(GAME, " ".join(moves[:79]), TWO_KINGS))
    state = after(GAME, " ".join(moves), TWO_KINGS)
    assert GAME.movers(state) == ()
    assert GAME.scores(state) == (0.5, 0.5)


@pytest.mark.parametrize(("position", "move"), [("B:WK32:BK1,4", "4-8"), ("B:WK32,6:BK1", "1x10")])
def test_a_mans_move_or_a_capture_restarts_the_count(position, move):
    state = GAME.read_position(position)
    view = GAME.view(state, 0) | {"earlier": ["." * 32] * 79}
    assert GAME.play(GAME.sample(view), 0, move).earlier == ()


def test_without_auto_draw_play_goes_on():
    game = Checkers(auto_draw=False)
    assert game.movers(after(game, THERE_AND_BACK * 30, TWO_KINGS)) == (0,)
    check_game(game, playouts=2, plies=150)


def test_a_view_carries_enough_history_to_foresee_a_repetition():
    state = after(GAME, THERE_AND_BACK + "1-5 32-28 5-1", TWO_KINGS)
    assert GAME.movers(GAME.play(GAME.sample(GAME.view(state, 1)), 1, "28-32")) == ()


def test_a_view_spells_the_board_out():
    assert GAME.view(after(GAME, "1-5", "B:W21,K32:BK1,4"), None) == {
        "board": "...bB...............w..........W",
        "turn": "w",
        "last": "1-5",
        "earlier": ["B..b................w..........W"],
        "pieces": [5, 4, 21, 32],
    }


@pytest.mark.parametrize(
    "written",
    [
        "W:WK1,K2,K3,21:B5,6,7",
        "W:B7,6,5:W21,K3,K2,K1",
        "W:WK1-3,21:B5-7",
        "W:WK01,K02,K03,21:B05,06,07. ",
        " w: wk1-3, 21 : b5-7",
    ],
)
def test_every_spelling_of_a_fen_gives_the_same_position(written):
    assert GAME.write_position(GAME.read_position(written)) == "W:WK1,K2,K3,21:B5,6,7"


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ("", "side to move"),
        ("?:W21:B1", "side to move"),
        ("B:21:B1", "its colour"),
        ("B:Wa3:Bb6", "'A3' is not a square"),
        ("W:W31-50:B1-20", "no square 50"),
        ("B:W0:B1", "no square 0"),
        ("B:W24-21:B1", "runs backwards"),
        ("B:W12:B12", "square 12 is given twice"),
        ("B:W21:B1-13", "Black has 13 pieces"),
        ("B:W3:B1", "White's man on 3 would have been crowned"),
        ("B:W21:B30", "Black's man on 30 would have been crowned"),
        ("B:W:B1", "White has no pieces"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, why):
    with pytest.raises(BadInput, match=why):
        GAME.read_position(position)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*":,-.KWB?", ":W", ":B", *map(str, range(0, 40, 3))])))
def test_any_text_is_a_position_that_round_trips_or_is_refused(parts):
    try:
        state = GAME.read_position("B:W" + "".join(parts))
    except BadInput as error:
        assert str(error)
    else:
        assert GAME.read_position(GAME.write_position(state)) == state


def test_every_position_of_the_public_files_is_written_as_it_is_read(data):
    with (data / "checkers" / "expected.csv").open() as file:
        positions = [row["position_reached"] for row in csv.DictReader(file)]
    assert len(positions) > 1500
    assert [fen.write(fen.read(position)) for position in positions] == positions


def test_tinsleys_games_reach_the_expected_positions(data):
    game, folder = Checkers(auto_draw=False), data / "checkers"
    with (folder / "expected.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["file"] == "tinsley.pdn"]
    reached = []
    for record in (folder / "english" / "tinsley.pdn").read_text().split("[Event ")[1:]:
        state, moves = (
            game.start(),
            re.sub(r"(?m)^.*\]$|\{[^}]*\}|1/2-1/2|\b(1-0|0-1)\b", "", record),
        )
        for move in re.findall(r"\d+(?:[-x]\d+)+", moves):
            state = game.play(state, *game.movers(state), find_move(move, legal(game, state)))
        reached.append(game.write_position(state))
    assert reached == [row["position_reached"] for row in rows]


def test_material_counts_a_king_as_one_and_a_half_or_two():
    state, named = GAME.read_position("B:W21:B1,K2,K3"), GAME.evaluations()
    assert [named["material"](state, seat) for seat in (0, 1)] == [3, -3]
    assert [named["material2"](state, seat) for seat in (0, 1)] == [4, -4]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param("B:W21:B5,6", "B:W21,22,24:B5,6,7,8", id="trading when ahead"),
        pytest.param("B:W21:B2", "B:W21:B6", id="guarding the home row"),
        pytest.param("B:W21:B14", "B:W21:B13", id="the centre"),
        pytest.param("B:WK32:BK20,K24", "B:WK32:BK1,K5", id="closing in"),
    ],
)
def test_the_default_evaluation_prefers(better, worse):
    assert GAME.evaluate(GAME.read_position(better), 0) > GAME.evaluate(
        GAME.read_position(worse), 0
    )


def test_evaluations_favour_neither_colour():
    for state in random_states(GAME, Random(1)):
        view = GAME.view(state, 0)
        mirrored = view["board"][::-1].translate(str.maketrans("bBwW", "wWbB"))
        twin = GAME.sample(view | {"board": mirrored})
        for evaluate in GAME.evaluations().values():
            assert evaluate(state, 0) == pytest.approx(evaluate(twin, 1))


def test_text_has_the_square_numbers_beside_the_board():
    lines = GAME.text(GAME.view(after(GAME, "11-15 22-18"), 0), ()).splitlines()
    assert lines[1] == "|   b   b   b   b |      1   2   3   4"
    assert lines[4] == "| .   .   b   .   |   13  14  15  16"
    assert lines[-1] == "Black must capture"


def test_a_multiple_jump_is_clicked_and_then_animated_hop_by_hop():
    position = "W:W22:B1,10,18"
    before = scene_of(GAME, GAME.read_position(position))
    assert [action.clicks for action in before.actions] == [("22", "15", "6")]
    scene = scene_of(GAME, after(GAME, "22x15x6", position))
    (jumper,) = (shape for shape in scene.shapes if shape.trail)
    assert [*jumper.trail, (jumper.x, jumper.y)] == [s.centre for s in scene.trace("22x15x6")]
    assert sum(isinstance(shape, Rect) and shape.fill == "last" for shape in scene.shapes) == 3


def test_a_piece_keeps_its_id_for_the_whole_game():
    def pieces(state):
        shapes = scene_of(GAME, state).shapes
        return {shape.id: shape for shape in shapes if isinstance(shape, Sprite)}

    for before, now in pairwise(map(pieces, random_states(GAME, Random(3)))):
        for name, piece in now.items():
            assert piece.art.lower() == before[name].art.lower()
            assert (*piece.trail, (piece.x, piece.y))[0] == (before[name].x, before[name].y)
