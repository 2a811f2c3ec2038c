import dataclasses
import json
import math
import os
import signal
import subprocess
import sys
import threading
from random import Random

import pytest

from plyground import WIN, BadInput, Playthrough, load_agent, load_game
from plyground.testing import check_agent
from plyground_plugins.agents.engine.found import Found
from plyground_plugins.agents.engine.pacing import WEIGHTS, share
from plyground_plugins.agents.engine.searcher import Searcher
from tests.harness import PATIENCE, PLYGROUND, ROOT, json_lines, refusal

PLAIN = "probcut=0,reductions=false,exact=false"


def after(game, plies, seed, position=None):
    """A position that random play reaches, with a choice of moves."""
    rng = Random(seed)
    while True:
        play = Playthrough(game, position)
        while play.movers and len(play.steps) < plies:
            play.play(play.movers[0], rng.choice(game.moves(play.state, play.movers[0])))
        if play.movers and len(game.moves(play.state, play.movers[0])) > 1:
            return play


def think(spec, play, **changes):
    turn = dataclasses.replace(play.turn(play.movers[0], Random(0)), **changes)
    agent = load_agent(spec, play.game)
    try:
        return agent.choose(turn).thought
    finally:
        agent.close()


def perfect(game, state):
    """Black's final margin, by trying everything."""
    if not (movers := game.movers(state)):
        black, white = game.scores(state)
        return black - white
    values = [perfect(game, game.play(state, movers[0], m)) for m in game.moves(state, movers[0])]
    return min(values) if movers[0] else max(values)


def negamax(kernel, evaluation, state, depth):
    """What the engine must find when it prunes nothing, with none of its machinery."""
    moves = kernel.legal(state)
    if not moves:
        outcome = kernel.call(kernel.outcome, state)
        return math.copysign(math.inf, outcome) if outcome else 0
    values = []
    if depth <= 0:
        loud = [m for m in moves if kernel.quiet and not kernel.call(kernel.quiet, state, m)]
        if len(loud) < len(moves):
            values.append(kernel.call(evaluation.function, state, evaluation.weights))
        moves = loud
    below = depth if len(moves) == 1 else depth - 1
    return max(
        values + [-negamax(kernel, evaluation, kernel.after(state, m), below) for m in moves]
    )


@pytest.mark.parametrize(
    ("name", "evaluation"), [("othello", "weighted"), ("checkers", "material")]
)
@pytest.mark.slow
def test_without_forward_pruning_it_finds_the_minimax_value(name, evaluation):
    game = load_game(name)
    kernel = game.kernel()
    for seed in range(8):
        play = after(game, 6 + 2 * seed, seed)
        depth = 3 if name == "othello" else 4
        value = negamax(kernel, kernel.evaluations[evaluation](), kernel.pack(play.state), depth)
        assert think(f"engine:depth={depth},eval={evaluation},{PLAIN}", play).score == value / 100


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_that_reaches_the_end_proves_the_margin(threads):
    game = load_game("othello")
    for seed in range(10):
        play = after(game, 54, seed)
        thought = think(f"engine:depth=20,threads={threads},{PLAIN}", play)
        assert thought.exact
        assert thought.score == perfect(game, play.state) * (-1 if play.movers[0] else 1)


def test_threads_that_share_a_long_search_prove_the_same_margin():
    for seed in range(3):
        play = after(load_game("othello"), 46, seed)
        alone, shared = (think(f"engine:depth=30,threads={n},{PLAIN}", play) for n in (1, 3))
        assert alone.nodes > 50_000
        assert (shared.score, shared.exact) == (alone.score, True)


def test_pruning_never_passes_a_guess_off_as_proof():
    for seed in range(12):
        play = after(load_game("othello"), 50, seed)
        truth = think(f"engine:depth=30,{PLAIN}", play).score
        for depth in (6, 9, 10, 12):
            thought = think(f"engine:depth={depth},probcut=2,reductions=true,exact=false", play)
            assert not thought.exact or thought.score == truth


def test_it_sees_a_shot_beyond_its_depth_and_counts_the_moves_to_a_win():
    play = Playthrough(load_game("checkers"), "B:W18,27:B6,10")
    play.play(0, "10-14")
    play.play(1, "18x9")
    thought = think(f"engine:depth=1,eval=material,{PLAIN}", play)
    assert (thought.pv[0], thought.score) == ("6x13", 0)
    won = think("engine:depth=8,exact=false", Playthrough(play.game, "B:WK29:BK18"))
    assert (won.pv, won.score, won.exact) == (("18-22", "29-25", "22x29"), WIN - 3, True)


def test_the_side_that_is_behind_repeats_a_position_to_draw():
    for auto_draw, drawn in ((True, True), (False, False)):
        play = Playthrough(
            load_game("checkers", {"auto_draw": auto_draw}), "B:WK32,K31,K30,K29:BK1"
        )
        for ply, move in enumerate(["1-5", "32-28", "5-1", "28-32"]):
            play.play(ply % 2, move)
        assert (think("engine:depth=6,eval=material", play).score == 0) == drawn


def test_it_knows_that_forty_idle_moves_draw():
    game, rng = load_game("checkers"), Random(3)
    play = Playthrough(game, "B:WK32,K31,K30,K29:BK1")
    while len(play.steps) < 78:  # each side wanders about its own end of the board
        seat = play.movers[0]
        move = rng.choice(game.moves(play.state, seat))
        home = range(21, 33) if seat else range(1, 13)
        if int(move.split("-")[1]) in home and game.movers(game.play(play.state, seat, move)):
            play.play(seat, move)
    kernel = game.kernel()
    searcher = Searcher(kernel, kernel.evaluations["material"]())
    early, late = (kernel.pack(state) for state in (play.steps[60].before, play.state))
    assert searcher.search(early, depth=6).score < searcher.search(late, depth=6).score == 0


@pytest.mark.parametrize("limit", ["depth=9", "nodes=30000"])
@pytest.mark.parametrize("name", ["checkers", "othello"])
def test_a_fixed_limit_gives_the_same_search_whatever_came_before(name, limit):
    game = load_game(name)
    agent, thoughts = load_agent(f"engine:{limit}", game), []
    for seed in (1, 2, 1):
        play = after(game, 10, seed)
        thoughts.append(agent.choose(play.turn(play.movers[0], Random(seed))).thought)
    first, _, again = ((each.pv, each.score, each.nodes) for each in thoughts)
    assert first == again
    assert thoughts[0].depth == 9 if "depth" in limit else 30_000 <= thoughts[0].nodes < 31_000


def test_threads_spend_the_nodes_that_they_are_given():
    thought = think("engine:nodes=15000,threads=8", Playthrough(load_game("checkers")))
    assert 15_000 <= thought.nodes < 16_000


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")
def test_a_large_table_is_not_wiped_while_the_clock_runs():
    import resource

    play = Playthrough(load_game("checkers"))
    think("engine:depth=2", play)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    think("engine:depth=2,hash=1024", play)
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before < 256 * 1024


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_table_too_large_for_the_machine_is_refused():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (7 << 30, 7 << 30))

    arguments = "analyse", "checkers", "--agent", "engine:hash=8192"
    assert "'hash'" in refusal(*arguments, preexec_fn=limit)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_a_search_in_the_middle_of_a_depth():
    script = """
import os, signal, threading
from random import Random
from plyground import Playthrough, load_agent, load_game
from plyground_plugins.agents.engine import searcher
game = load_game("othello")
agent, native = load_agent("engine:depth=2,threads=2", game), searcher.search
def endless(context, ply, depth, *window):
    if depth == 2:
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    return native(context, ply, 60 if depth == 2 else depth, *window)
searcher.search = endless
agent.choose(Playthrough(game).turn(0, Random(0)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=3 * PATIENCE)
    assert done.returncode == -signal.SIGINT, done.stderr


def test_the_root_keeps_to_the_legal_moves_that_it_is_given():
    play = after(load_game("othello"), 20, 1)
    best = think("engine:depth=4", play).pv[0]
    others = [move for move in play.turn(0, Random()).legal if move != best]
    assert think("engine:depth=4", play, legal=others).pv[0] in others


def test_a_forced_move_is_hardly_searched_and_no_time_still_gives_a_move():
    game, cancelled = load_game("checkers"), threading.Event()
    play = Playthrough(game)
    play.play(0, "11-15")
    play.play(1, "22-18")
    for spec in "engine", "engine:depth=14", "engine:nodes=100000":
        assert think(spec, play, time_left=3600.0).nodes < 50_000
    cancelled.set()
    for changes in ({"time_left": 0.0}, {"cancelled": cancelled}):
        assert think("engine:depth=90", Playthrough(game), **changes).depth < 90


def test_it_goes_on_longer_when_the_best_move_keeps_changing():
    steady = [Found(0, [1], depth, 0, False, effort=0.9) for depth in range(1, 9)]
    fickle = [Found(0, [depth], depth, 0, False, effort=0.3) for depth in range(1, 9)]
    assert share(fickle, 8) > 1.5 * share(steady, 8)


def test_noise_varies_the_move():
    game = load_game("othello")
    play, agent = after(game, 20, 1), load_agent("engine:depth=2,noise=100", game)
    assert len({agent.choose(play.turn(0, Random(seed))).move for seed in range(20)}) > 2


@pytest.mark.parametrize("name", ["checkers", "othello"])
def test_it_passes_the_kit(name):
    check_agent("engine:depth=3", load_game(name), playouts=2)


@pytest.mark.parametrize(
    ("spec", "words"),
    [("engine:eval=psychic", "'eval' must be one of"), ("engine:threads=0", "'threads' must be")],
)
def test_a_bad_option_is_named(spec, words):
    with pytest.raises(BadInput, match=words):
        load_agent(spec, load_game("checkers"))


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        ({"evaluations": {}}, "needs a kernel with an evaluation"),
        ({"spell": lambda state, move: "z9"}, "gives the moves .'z9'.* but the rules give .'d3'"),
    ],
)
def test_a_flaw_in_a_kernel_is_named(flaw, words, monkeypatch):
    game = load_game("othello")
    kernel = dataclasses.replace(game.kernel(), **flaw)
    monkeypatch.setattr(type(game), "kernel", lambda _: kernel)
    with pytest.raises(BadInput, match=words):
        think("engine:depth=2", Playthrough(game))


@pytest.mark.slow
def test_a_trial_of_the_clocks_training_leaves_the_shipped_model_alone(tmp_path):
    shipped, out = WEIGHTS.read_text(), tmp_path / "pacing.json"
    command = [sys.executable, ROOT / "training/pacing.py", "--games", "1", "--out", out]
    subprocess.run(command, check=True)
    assert json.loads(out.read_text()).keys() == json.loads(shipped).keys()
    assert WEIGHTS.read_text() == shipped


def test_an_impossible_position_or_a_game_without_a_kernel_is_refused():
    assert "kernel" in refusal("analyse", "pig", "--agent", "engine")
    assert "33" in refusal("analyse", "checkers", "--agent", "engine", "--position", "B:W33:B1")


@pytest.mark.parametrize("name", ["checkers", "othello"])
@pytest.mark.slow
def test_a_second_process_runs_every_cached_function_and_compiles_nothing(name):
    """A cached function that is wrongly declared crashes only when it is loaded."""
    script = f"""
from random import Random
from plyground import Playthrough, load_agent, load_game
from plyground.testing import check_game
game = load_game({name!r})
specs = [f"engine:depth=6,eval={{each}}" for each in game.kernel().evaluations]
for spec in [*specs, "engine:time=0.01,threads=2", "mcts:simulations=50"]:
    Playthrough(game).finish([load_agent(spec, game) for _ in range(2)], Random(1))
check_game(game, playouts=1)
"""
    runs = [subprocess.run([sys.executable, "-c", script], capture_output=True) for _ in range(2)]
    assert [run.returncode for run in runs] == [0, 0], runs[0].stderr
    assert runs[1].stderr == b""


@pytest.mark.slow
def test_it_works_with_nowhere_to_keep_its_cache(tmp_path):
    (tmp_path / "file").touch()
    environment = {**os.environ, "PLYGROUND_CACHE": str(tmp_path / "file" / "cache")}
    command = [*PLYGROUND, "analyse", "checkers", "--agent", "engine:depth=5"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert (done.returncode, "Compiling" in done.stderr) == (0, True), done.stderr
    assert json_lines("analyse", "checkers", "--agent", "engine:depth=5")[0]["move"] in done.stdout
