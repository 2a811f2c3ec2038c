import subprocess
import sys
from random import Random

import msgspec
import pytest
from sgfmill import boards
from sgfmill.common import move_from_vertex

from plyground import BadInput, Disc, Sprite, load_agent
from plyground.testing import check_game
from plyground_plugins.games.go import Go
from tests.plugins.games.lines import after, legal, random_states, scene_of

GAME, SMALL = Go(), Go(size=5, komi=0.5)
KO = ".XO../X.XO./.XO../5/5 O"


class RulesAlone(Go):
    def kernel(self):
        return None

    def formats(self):
        return ()


def rows(game, state):
    return game.view(state, None)["board"]


@pytest.mark.parametrize("options", [{}, {"size": 2, "komi": 0}, {"size": 19, "komi": -3}], ids=str)
def test_the_rules_keep_the_contract(options):
    check_game(RulesAlone(**options), playouts=1, plies=12)


def test_moves_are_gtp_vertices_from_the_top_left():
    moves = legal(game := Go(size=19), game.start())
    assert (len(moves), moves[0], moves[8], moves[-2:]) == (362, "A19", "J19", ["T1", "pass"])


@pytest.mark.parametrize("size", [2, 3, 5, 9])
def test_captures_legality_and_scores_agree_with_sgfmill(size):
    game, banned = Go(size=size, komi=0), 0
    for seed in range(200 // size**2):
        peer, seen = boards.Board(size), set()
        for state in random_states(game, Random(seed)):
            view = game.view(state, None)
            if view["last"] not in (None, "pass"):
                peer.play(*move_from_vertex(view["last"], size), "wb"[state.turn])
            seen.add(stones := frozenset(peer.list_occupied_points()))
            letters = {at: "XO"[colour == "w"] for colour, at in stones}
            assert view["board"] == [
                "".join(letters.get((row, column), ".") for column in range(size))
                for row in reversed(range(size))
            ]
            assert game.scores(state)[0] - game.scores(state)[1] == peer.area_score()
            if game.movers(state) and size < 9:
                allowed = {move_from_vertex(move, size) for move in legal(game, state)[:-1]}
                assert allowed == set(placements(peer, "bw"[state.turn], seen))
                banned += len(view["ko"])
    assert banned or size == 9


def placements(peer, colour, seen):
    for point in peer.board_points:
        if not peer.get(*point):
            (trial := peer.copy()).play(*point, colour)
            if trial.get(*point) and frozenset(trial.list_occupied_points()) not in seen:
                yield point


@pytest.mark.parametrize("superko", [True, False])
def test_a_ko_may_be_retaken_only_after_other_moves(superko):
    game = Go(size=5, superko=superko)
    assert game.view(taken := after(game, "B4", KO), 0)["ko"] == ["C4"]
    assert "C4" not in legal(game, taken)
    assert "C4" in legal(game, after(game, "B4 E1 A1", KO))


def test_superko_bans_a_longer_cycle_and_a_view_carries_the_ban():
    for game, is_banned in (Go(size=2), True), (Go(size=2, superko=False), False):
        state = after(game, "A1 B2 B1 A2 A1 B1")
        assert ("A1" not in legal(game, state)) == is_banned
        assert game.sample(game.view(state, 0)) == state


def test_suicide_is_not_allowed_unless_it_captures():
    assert "A5" not in legal(SMALL, after(SMALL, "", ".O3/O4/5/5/5 X"))
    assert rows(SMALL, after(SMALL, "A5", ".OX2/OX3/5/5/5 X"))[:2] == ["X.X..", "OX..."]


def test_two_passes_score_the_board_as_it_stands():
    walls = "/".join([".XO.."] * 5)
    assert SMALL.movers(after(SMALL, "pass", f"{walls} X")) == (1,)
    end = after(SMALL, "pass pass", f"{walls} X")
    assert (SMALL.movers(end), SMALL.scores(end)) == ((), (10, 15.5))
    assert scene_of(SMALL, end).caption == "Black 10, White 15 + 0.5 komi. White wins by 5.5"
    assert " 5 x X O o o 5" in SMALL.text(SMALL.view(end, None), ())
    assert SMALL.scores(after(SMALL, "E5 pass pass", f"{walls} X")) == (11, 5.5)


def test_a_pass_warns_of_the_count_that_another_would_make():
    assert scene_of(GAME, after(GAME, "E5 pass")).caption.endswith("Black 81, White 0 + 7.5 komi")


def test_a_scene_names_each_stone_so_that_a_capture_fades():
    before, now = (scene_of(SMALL, after(SMALL, moves, KO)) for moves in ("", "B4"))
    ids = [{s.id for s in scene.shapes if isinstance(s, Sprite)} for scene in (before, now)]
    assert (ids[0] - ids[1], ids[1] - ids[0]) == ({"XC4"}, {"OB4"})


@pytest.mark.parametrize(("size", "stars"), [(9, 5), (13, 5), (19, 9)])
def test_a_board_has_its_star_points(size, stars):
    shapes = scene_of(game := Go(size=size), game.start()).shapes
    assert sum(isinstance(shape, Disc) for shape in shapes) == stars


def test_a_long_game_has_a_small_view():
    game = Go(size=19)
    *_, state = (each for _, each in zip(range(301), random_states(game, Random(1)), strict=False))
    assert len(state.boards) == 301 and len(msgspec.msgpack.encode(game.view(state, 0))) < 1200


def test_a_position_is_written_with_counts_and_read_with_dots_too():
    state = GAME.read_position(".........\n9 2x3o2/9/4X4/9/9/9/9 o")
    assert GAME.write_position(state) == "9/9/2X3O2/9/4X4/9/9/9/9 O"
    assert GAME.gtp_position(state) == ["play black C7", "play black E5", "play white G7"]


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("5/5/5/5/5", "side to move"),
        ("5/5/5/5 X", "4 rows, but the option size is 5"),
        ("5/5/5/X5/5 X", "row 2 has 6 points"),
        ("5/5/B4/5/5 X", "not 'B'"),
        ("5/5/99999999999/5/5 X", "not '999'"),
        ("XO3/O4/5/5/5 X", "A5 has no liberty"),
    ],
)
def test_a_bad_position_is_explained(position, message):
    with pytest.raises(BadInput, match=message):
        SMALL.read_position(position)


def test_komi_goes_by_half_points():
    assert Go(size=13, komi=6).gtp_setup() == ["boardsize 13", "komi 6"]
    with pytest.raises(BadInput, match="whole number or a half"):
        Go(komi=6.3)


def test_the_evaluation_likes_a_capture_and_the_open_board():
    def worth(game, moves, position=None):
        return game.evaluate(after(game, moves, position), 0)

    assert worth(GAME, "E5") > worth(GAME, "A1") > worth(GAME, "pass")
    atari = "5/1X3/XO3/1X3/4O X"
    assert worth(SMALL, "C3", atari) > worth(SMALL, "A1", atari)


def test_the_engine_declines_without_loading_numba():
    with pytest.raises(BadInput, match=r"cannot play Go.*try mcts"):
        load_agent("engine", GAME)
    code = """import sys, plyground
game = plyground.load_game("go")
game.scene(game.view(game.start(), 0), []), game.opponent(8), game.formats()
sys.exit("numpy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
