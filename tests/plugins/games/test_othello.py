import re
from random import Random

import pytest

from plyground import Action, BadInput, Rect
from plyground_plugins.games.othello import Othello
from tests.plugins.games.lines import after, legal, perft, random_states, scene_of

GAME = Othello()


def position(black="", white="", turn="X"):
    names = [column + row for row in "12345678" for column in "abcdefgh"]
    return "".join("X" if n in black else "O" if n in white else "-" for n in names) + " " + turn


def state_with(**discs):
    return GAME.read_position(position(**discs))


@pytest.mark.parametrize(
    ("depth", "nodes"), list(enumerate([4, 12, 56, 244, 1396, 8200, 55092, 390216], 1))
)
def test_perft_matches_the_published_counts(depth, nodes):
    assert perft(GAME, GAME.start(), depth) == nodes


def test_black_starts_from_the_standard_position():
    assert GAME.write_position(GAME.start()) == position("d5 e4", "d4 e5")
    assert legal(GAME, GAME.start()) == ["d3", "c4", "f5", "e6"]


def test_a_view_spells_the_board_out():
    board = position("d3 d4 d5 e4", "e5")[:64]
    assert GAME.view(after(GAME, "d3"), 1) == {"board": board, "turn": "O", "last": "d3"}


def test_a_disc_flips_every_enclosed_line_and_no_other():
    state = after(GAME, "c3", position("a1 c1 f3", "b2 c2 d3 e3 b3 a3 d4"))
    assert GAME.write_position(state) == position("a1 c1 f3 b2 c2 d3 e3 c3", "b3 a3 d4", "O")


@pytest.mark.parametrize(
    ("black", "white"), [("g1", "h1"), ("b2", "a2"), ("g1", "h2"), ("b1", "a2")]
)
def test_a_line_does_not_wrap_round_the_edge(black, white):
    assert legal(GAME, state_with(black=black, white=white)) in ([], ["pass"])


def test_a_side_with_no_placement_passes():
    stuck = position("b1", "a1")
    scene = scene_of(GAME, GAME.read_position(stuck))
    assert scene.actions == (Action("pass", label="Pass"),)
    assert scene.caption == "Black 1, White 1. Black must pass"
    passed = after(GAME, "pass", stuck)
    assert legal(GAME, passed) == ["c1"]
    assert scene_of(GAME, passed).caption == "Black 1, White 1. Black passed"


@pytest.mark.parametrize(
    ("black", "white", "scores"),
    [("a1 b1", "h8", (63, 1)), ("a1", "g8 h8", (1, 63)), ("a1", "h8", (32, 32))],
)
def test_empty_squares_go_to_the_winner(black, white, scores):
    state = state_with(black=black, white=white)
    assert GAME.movers(state) == ()
    assert GAME.scores(state) == scores


def test_an_unfinished_game_scores_the_discs_on_the_board():
    assert GAME.scores(after(GAME, "d3")) == (4, 1)


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("", "side to move"),
        ("X" * 64, "side to move"),
        ("X" * 63 + " O", "64 squares, not 63"),
        ("X" * 63 + "? O", r"not '\?'"),
        ("-" * 64 + " X", "no discs"),
    ],
)
def test_a_bad_position_is_refused_with_the_reason(written, why):
    with pytest.raises(BadInput, match=why):
        GAME.read_position(written)


def test_the_ffo_positions_have_exactly_the_moves_that_their_lines_score(data):
    lines = (data / "othello" / "fforum-1-19.obf").read_text().strip().splitlines()
    assert len(lines) == 19
    for line in lines:
        state = GAME.read_position(line)
        assert GAME.write_position(state) == line[:66]
        assert set(legal(GAME, state)) == set(re.findall(r"([a-h][1-8]):", line.lower()))


def test_tournament_games_end_with_their_recorded_scores(data):
    records = (data / "othello" / "WTH_1980.pgn").read_text().split("[Event ")[1:]
    assert len(records) == 160
    for record in records:
        state = GAME.start()
        for move in re.findall(r"\b[a-h][1-8]\b", record.rpartition("]")[2].lower()):
            if legal(GAME, state) == ["pass"]:
                state = GAME.play(state, state.turn, "pass")
            assert move in legal(GAME, state)
            state = GAME.play(state, state.turn, move)
        assert '[Result "{}-{}"]'.format(*GAME.scores(state)) in record


@pytest.mark.parametrize(
    ("black", "worth"),
    [("d4", 1), ("d1", 4), ("h8", 30), ("g8", -6), ("g7", -12), ("h8 g8 g7", 30 + 4 + 1)],
)
def test_the_default_evaluation_weighs_corners_and_edges(black, worth):
    state = state_with(black=black)
    assert [GAME.evaluate(state, seat) for seat in (0, 1)] == [worth, -worth]
    assert GAME.evaluations()["discs"](state, 0) == len(black.split())


def test_evaluations_are_the_same_for_a_mirrored_board():
    for state in random_states(GAME, Random(2)):
        view = GAME.view(state, 0)
        transposed = "".join(view["board"][column::8] for column in range(8))
        for board in view["board"][::-1], transposed:
            assert GAME.evaluate(GAME.sample(view | {"board": board}), 0) == GAME.evaluate(state, 0)


def test_text_stars_the_legal_moves():
    lines = GAME.text(GAME.view(GAME.start(), 0), legal(GAME, GAME.start())).splitlines()
    assert lines[0] == "   a b c d e f g h"
    assert lines[4] == "4  . . * O X . . ."
    assert lines[-1] == "Black (X) 2, White (O) 2"


def test_the_scene_marks_the_last_move_and_a_flipped_disc_keeps_its_id():
    before, now = (scene_of(GAME, after(GAME, moves)) for moves in ("", "d3"))
    faces = [shape.art for scene in (before, now) for shape in scene.shapes if shape.id == "d4"]
    assert faces == ["O", "X"]
    (mark,) = (shape for shape in now.shapes if isinstance(shape, Rect) and shape.fill == "last")
    centre = mark.x + mark.width / 2, mark.y + mark.height / 2
    assert centre == pytest.approx(now.trace("d3")[0].centre)
