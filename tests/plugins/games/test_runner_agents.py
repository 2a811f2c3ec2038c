from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from plyground import BadInput, Playthrough, load_agent, load_game
from plyground.agent import ask
from plyground.errors import Refused
from plyground.playthrough import follow
from plyground.protocol import Create
from plyground.testing import check_agent
from plyground_plugins.games.runner.physics import HEIGHT
from tests.harness import json_lines, refusal

GAME = load_game("runner", {"length": 70})
EXAMPLES = sorted((Path(__file__).parents[3] / "examples/levels").iterdir())


def drive(spec, game=GAME, position=None, seed=0, shown=lambda view: view, ticks=2000):
    """The match, and each of the agent's choices."""
    match, agent, rng, choices = (
        Playthrough(game, position),
        load_agent(spec, game),
        Random(seed),
        [],
    )
    match.roll(rng)
    while match.movers and len(choices) < ticks:
        turn = match.turn(0, rng)
        choices.append(ask(agent, replace(turn, view=shown(turn.view), history=())))
        follow(match, turn, choices[-1], rng)
    return match, choices


@pytest.mark.parametrize("spec", ["astar", "reflex", "always-jump"])
def test_each_keeps_the_contract_and_plays_no_other_game(spec):
    check_agent(spec, GAME, plies=60)
    with pytest.raises(BadInput, match="only Runner"):
        load_agent(spec, load_game("pig"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_astar_finishes_the_example_levels(path):
    assert GAME.won(drive("astar", position=path.read_text(encoding="utf-8"))[0].state)


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_astar_finishes_from_its_window_alone(difficulty):
    game = load_game("runner", {"level": difficulty, "length": 100})
    for seed in range(3):
        match, _ = drive("astar", game, seed=seed, shown=lambda view: view | {"layout": "unknown"})
        assert game.won(match.state)


def test_astar_goes_where_its_path_says():
    match, choices = drive("astar")
    places = [(step.before.run.x, step.before.run.y - HEIGHT // 2) for step in match.steps[1:]]
    paths = {at: each.thought.path for at, each in enumerate(choices[:-8]) if each.thought}
    assert len(paths) > len(choices) / 8
    for at, path in paths.items():
        assert list(path[:4]) == places[at : at + 7 : 2]


def test_astar_goes_back_for_a_way_up():
    rows = ["       %", "    == %", "       %", "       %", "==     %", "       %", "     @ %  F"]
    assert GAME.won(drive("astar", position="\n".join([*rows, "#" * 12]))[0].state)


def test_astar_waits_and_says_so_where_there_is_no_way_on():
    match, choices = drive(
        "astar", position="@                F\n###" + " " * 12 + "###", ticks=150
    )
    assert match.movers
    assert [each.thought for each in choices if each.thought][-1].note == "no way on found yet"


@pytest.mark.parametrize(
    ("upper", "floor", "rule"),
    [
        (" ", "...", "gap ahead: jump"),
        ("%", "###", "wall ahead: jump"),
        ("^", "###", "thorns ahead: jump"),
        ("h", "###", "enemy ahead: shoot"),
        ("w", "###", "enemy ahead: shoot"),
    ],
)
def test_reflex_gets_past_each_obstacle_and_names_its_rule(upper, floor, rule):
    match, choices = drive("reflex", position=f"@       {upper}         F\n########{floor}########")
    assert GAME.won(match.state)
    assert rule in {each.thought.rule for each in choices}


def test_the_baseline_jumps_again_as_soon_as_it_lands():
    match, _ = drive("always-jump", position="@" + " " * 30 + "F\n" + "#" * 32)
    heights = [step.before.run.y for step in match.steps]
    assert 5 < heights.count(max(heights)) < len(heights) / 8


def test_a_higher_level_of_best_scores_more():
    totals = [
        sum(GAME.scores(drive(f"best:level={level}", seed=seed)[0].state)[0] for seed in range(4))
        for level in (1, 4, 8)
    ]
    assert totals == sorted(set(totals))


def test_a_level_file_is_read_by_the_client_and_played_on_the_server(server, tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text("@   o  F\r\n##  ####\r\n", encoding="utf-16", newline="")
    command = "match", "runner", "astar", "--server", server.address, "--position", file
    (summary,) = json_lines(*command)
    with server.connect() as client:
        record = client.record(summary["matches"][0])
        assert (record.position, record.result.won) == ("@   o  F\n##  ####", True)
        with pytest.raises(Refused, match="is no tile"):
            client.call(Create("runner", position=str(file)))
    file.write_text("@ F\n###\n;" + "!" * 5000)
    assert "the limit is 4,096" in refusal(*command)
