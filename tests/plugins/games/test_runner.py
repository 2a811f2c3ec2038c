import subprocess
import sys
from random import Random

import msgspec
import pytest

from plyground import Choice, Playthrough, Sprite, load_game
from plyground.playthrough import follow
from plyground.testing import check_game
from plyground_plugins.games.runner.level import CYCLE, ROWS, SOLID, TILE
from plyground_plugins.games.runner.physics import HALF_WIDTH, HEIGHT, MOVES, RUN, SPRINT
from tests.plugins.games.pilot import pilot

GAME = load_game("runner")
FLOOR = (ROWS - 1) * TILE


def level(*rows, floor="#"):
    """Forty columns, with the flag near the end of the last of `rows`."""
    *upper, last = rows
    return "\n".join([*upper, last.ljust(38) + "F", floor.ljust(40, "#")])


def play(text, *moves):
    """Every run on the way. A move may be a pair, with the number of its ticks."""
    states = [GAME.read_position(text)]
    for move, ticks in (each if isinstance(each, tuple) else (each, 1) for each in moves):
        for _ in range(ticks):
            if GAME.movers(states[-1]):
                states.append(GAME.play(states[-1], 0, move))
    return states


def runs(text, *moves):
    return [state.run for state in play(text, *moves)]


def test_the_runner_speeds_up_sprints_and_stops_when_let_go_or_at_the_edge():
    flat = level(" @")
    assert runs(flat, ("right", 10))[-1].vx == RUN
    assert runs(flat, ("right+sprint", 10))[-1].vx == SPRINT
    assert runs(flat, ("right+sprint", 10), ("idle", 8))[-1].vx == 0
    assert runs(flat, ("left", 50))[-1].x == HALF_WIDTH


def test_a_jump_is_higher_the_longer_it_is_held():
    held = (runs(level(" @"), ("jump", ticks), ("idle", 30)) for ticks in (1, 4, 8, 12))
    heights = [FLOOR - min(run.y for run in each) for each in held]
    assert heights == sorted(set(heights))
    assert (heights[0] // TILE, heights[-1] // TILE) == (1, 3)


def test_a_jump_needs_a_fresh_press_which_may_come_before_the_landing():
    assert runs(level(" @"), ("jump", 30))[-1].y == FLOOR
    again = runs(level(" @"), ("jump", 14), "idle", ("jump", 15))
    assert min(run.y for run in again) == again[12].y, "it jumped in the air"
    assert again[-1].y < FLOOR


@pytest.mark.parametrize(("late", "end"), [(0, "flag"), (1, "flag"), (2, "gap")])
def test_a_jump_just_past_an_edge_is_forgiven(late, end):
    pit = level(" @", floor="####...")
    off = next(run.tick for run in runs(pit, ("right", 99)) if run.y > FLOOR)
    assert runs(pit, ("right", off + late), ("right+jump", 999))[-1].end == end


@pytest.mark.parametrize(("keys", "end"), [("right", "gap"), ("right+sprint", "flag")])
def test_a_wide_gap_takes_a_sprint(keys, end):
    pit = level(" @", floor="######......")
    off = next(run.tick for run in runs(pit, (keys, 99)) if run.y > FLOOR)
    assert runs(pit, (keys, off), (f"{keys}+jump", 999))[-1].end == end


def test_walls_and_roofs_stop_the_runner_and_a_platform_only_bears_it():
    assert runs(level(" @  %"), ("right+sprint", 30))[-1].x == 4 * TILE - HALF_WIDTH
    roofed = runs(level(" %", "", " @"), ("jump", 30))
    assert min(run.y for run in roofed) - HEIGHT == FLOOR - 2 * TILE
    assert runs(level(" =", " @"), ("jump", 30))[-1].y == FLOOR - 2 * TILE


@pytest.mark.parametrize(
    ("mark", "end"), [("^", "thorns"), ("b", "beetle"), ("h", "hedgehog"), ("w", "wasp")]
)
def test_a_touch_ends_the_run_and_the_picture_says_whose(mark, end):
    last = play(level(f" @  {mark}"), ("right", 14), ("idle", CYCLE))[-1]
    assert (last.run.end, GAME.won(last)) == (end, False)
    assert end in GAME.text(GAME.view(last, 0), ())


@pytest.mark.parametrize(("mark", "end"), [("b", None), ("h", "hedgehog")])
def test_landing_on_an_enemy_beats_it_unless_it_has_spines(mark, end):
    last = runs(level(" @ %", " # %", " # %", f" #{mark}%"), ("right", 12), ("idle", 40))[-1]
    assert (last.end, len(last.beaten)) == (end, end is None)


@pytest.mark.parametrize(
    ("row", "turn", "beaten"),
    [
        (" @    h", "idle", 1),
        (" @ %  h", "idle", 0),
        (" @              h", "idle", 0),
        (" b     @", "idle", 0),
        (" b     @", "left", 1),
    ],
)
def test_a_shot_goes_the_way_that_the_runner_faces_until_a_wall_or_its_range(row, turn, beaten):
    last = runs(level(row), turn, "shoot", ("idle", 15))[-1]
    assert (len(last.beaten), last.shot) == (beaten, None)


def test_an_enemy_keeps_to_its_ground_and_comes_round_again():
    (beetle,) = GAME.read_position(level(" @     b %", floor="#####.")).level.enemies
    places = [beetle.place(tick) for tick in range(2 * CYCLE)]
    assert {x // TILE for x, _ in places} == {6, 7, 8}
    assert places[:CYCLE] == places[CYCLE:]


def test_a_coin_counts_once_and_is_worth_a_second():
    def score(row, pause):
        moves = ("idle", pause), ("right", 20), ("left", 20), ("right", 999)
        return GAME.scores(play(level(row), *moves)[-1])[0]

    assert score(" @ o", 24) == score(" @", 0) == score(" @", 7) + 7
    assert "o" not in "".join(GAME.view(play(level(" @ o"), ("right", 20))[-1], 0)["tiles"])


def test_time_runs_out_and_giving_up_keeps_the_tiles_and_coins():
    idle = runs(level(" @"), ("idle", 2000))[-1]
    assert (idle.tick, idle.end) == (40 * 24, "time")
    end = GAME.forfeit(play(level(" @ o"), ("right", 40))[-1], 0)
    assert (GAME.movers(end), GAME.won(end), GAME.scores(end)) == ((), False, [9 + 24])


def test_the_longest_level_times_out_within_the_move_limit():
    match = Playthrough(load_game("runner", {"length": 400}))
    match.roll(Random(0))
    assert match.state.level.ticks < GAME.move_limit


def test_a_batch_may_run_past_the_end():
    match, rng = Playthrough(GAME, level(" @   ^")), Random(0)
    follow(match, match.turn(0, rng), Choice("right", then=("right",) * 500), rng)
    assert match.state.run.end == "thorns"
    assert len(match.steps) < 30


def test_no_keys_take_the_runner_into_a_wall_or_out_of_the_level():
    rng = Random(1)
    for _ in range(30):
        rows = ["".join(rng.choices(" %=", [12, 2, 1], k=30)) for _ in range(ROWS - 2)]
        moves = [(rng.choice(list(MOVES)), rng.randint(1, 12)) for _ in range(50)]
        for at, run in play(level(*rows, " @"), *moves):
            assert HALF_WIDTH <= run.x <= at.width * TILE - HALF_WIDTH
            for x in run.x - HALF_WIDTH, run.x + HALF_WIDTH - 1:
                for y in run.y - HEIGHT, run.y - 1:
                    assert y < 0 or at.rows[y // TILE][x // TILE] not in SOLID


def test_a_written_level_keeps_the_contract():
    check_game(
        GAME, position=level("     w", " @ o   b =", floor="###########.."), playouts=3, plies=60
    )


def test_frames_are_small_and_show_a_window_with_the_runner_in_it():
    game = load_game("runner", {"level": "easy", "number": 1, "length": 100})
    match = Playthrough(game)
    match.roll(Random(0))
    while match.movers:
        match.play(0, pilot(game, match.state))
        view = game.view(match.state, 0)
        scene = game.scene(view, game.moves(match.state, 0))
        assert [len(row) for row in view["tiles"]] == [24] * 12
        assert len(msgspec.msgpack.encode(view)) < 800
        assert len(msgspec.msgpack.encode(scene)) < 7000
        (fox,) = (shape for shape in scene.shapes if shape.id == "runner")
        assert isinstance(fox, Sprite)
        assert 0 < fox.x == view["runner"]["x"] - scene.origin[0] < scene.width
        assert game.text(view, ()).count("@") == 1
    assert game.won(match.state)


def test_the_rules_import_no_heavy_library():
    program = "import sys, plyground_plugins.games.runner; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "plyground_plugins.games.runner.drawing" in loaded
    assert not {"numpy", "numba", "pygame"} & set(loaded)
