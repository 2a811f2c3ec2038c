from contextlib import closing
from random import Random

import pytest

from plyground import BadInput, Playthrough, ask, load_agent, load_game
from plyground.testing import check_agent
from tests.harness import json_lines
from tests.plugins.agents.engines import installed, scripting
from tests.plugins.agents.turns import turn_after

OTHELLO, GO = load_game("othello"), load_game("go", {"size": 5, "komi": 0.5})
#: Black has no move after these, and the game goes on.
BEFORE_A_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"


@pytest.fixture
def rhino():
    return f"gtp:cmd={installed('gtp-rhino', 'grhino')} --level=1 --book=0"


@pytest.fixture
def gnugo():
    return f"gtp:cmd={installed('gnugo')} --mode gtp --never-resign --seed 1,options=level 1"


@pytest.fixture
def scripted(tmp_path):
    with scripting("gtp", "othello", tmp_path) as engines:
        yield engines


def test_grhino_keeps_the_contract(rhino):
    check_agent(rhino, OTHELLO, playouts=4)


def test_grhino_plays_from_a_set_up_position(rhino):
    position = OTHELLO.write_position(turn_after(OTHELLO, "f5 d6 c3").state)
    check_agent(rhino, OTHELLO, position=position)


def test_grhino_follows_a_pass_that_it_makes_by_itself(rhino):
    assert turn_after(OTHELLO, BEFORE_A_PASS).legal == ("pass",)
    for seat in 0, 1:
        line = Playthrough(OTHELLO)
        for ply, move in enumerate(BEFORE_A_PASS.split()):
            line.play(ply % 2, move)
        with closing(load_agent(rhino, OTHELLO)) as engine:
            agents = [engine if s == seat else load_agent("random", OTHELLO) for s in (0, 1)]
            scores = line.finish(agents, Random(1))
        assert scores[seat] > scores[1 - seat]


@pytest.mark.slow
def test_grhino_plays_a_timed_match_from_openings(rhino):
    terms = ["--random-openings", 4, "--clock", "60+1", "--seed", 1, "--no-save"]
    (counted,) = json_lines("match", "othello", rhino, "random", *terms)
    assert (counted["wins"], counted["forfeits"]) == ([2, 0], [0, 0])


@pytest.mark.parametrize("opening", ["", "C3 C4 D4"])
def test_gnu_go_keeps_the_contract(gnugo, opening):
    position = GO.write_position(turn_after(GO, opening).state) if opening else None
    check_agent(gnugo, GO, position=position, plies=14)


def test_gnu_go_gives_its_score_for_the_mover_and_what_it_weighed(gnugo):
    with closing(load_agent(gnugo, GO)) as agent:
        ahead = ask(agent, turn_after(GO, "C3 A1 C4 A5 C2 E1")).thought
        behind = ask(agent, turn_after(GO, "C3 A1 C4 A5 C2")).thought
        opening = ask(agent, turn_after(GO))
    assert behind.score < 0 < ahead.score
    assert opening.move in [candidate.move for candidate in opening.thought.candidates]
    assert ahead.note.startswith("GNU Go")


def test_gnu_go_captures_dead_stones_before_it_passes(gnugo):
    line = Playthrough(GO)
    for move in ["C3", "A1", "C4", "pass", "C2", "pass", "C1", "pass", "C5", "pass"]:
        line.play(line.movers[0], move)
    with closing(load_agent(gnugo, GO)) as agent:
        while line.movers:
            line.play(0, ask(agent, line.turn(0, Random(0))).move)
            if line.movers:
                line.play(1, "pass")
    assert tuple(GO.scores(line.state)) == (25, 0.5)


def test_gnu_go_is_kept_from_a_move_that_only_the_game_forbids(gnugo):
    game = load_game("go")
    with closing(load_agent(f"{gnugo},score=false", game)) as agent:
        wanted = ask(agent, turn_after(game)).move
        others = tuple(move for move in turn_after(game).legal if move != wanted)
        second = ask(agent, turn_after(game, legal=others)).move
        assert second != "pass"
        assert agent._engine.ask("list_stones black") == second


def test_only_new_moves_are_sent_until_some_are_taken_back(scripted):
    agent = scripted("C3", "C4", "F4", options="options=level 5; echo  hello")
    turns = (turn_after(OTHELLO, moves) for moves in ("f5 d6", "f5 d6 c3 d3", "f5"))
    choices = [ask(agent, turn) for turn in turns]
    assert [choice.move for choice in choices] == ["c3", "c4", "f4"]
    assert choices[0].thought.note == "Scripted"
    agent.close()
    assert scripted.heard("")[1:] == [
        *("name", "version", "list_commands", "boardsize 8", "level 5", "echo hello"),
        *("clear_board", "play black f5", "play white d6", "genmove black"),
        *("play white d3", "genmove black"),
        *("clear_board", "play black f5", "genmove white", "quit"),
    ]


def test_a_restarted_engine_is_told_the_game_again(scripted):
    ask(scripted("die", "d6"), turn_after(OTHELLO, "f5"))
    assert scripted.heard("play") == ["play black f5"] * 2


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("", ["time_settings 300 0 0", "time_left black 300 0"]),
        ("time=2", ["time_settings 0 2 1", "time_left black 2 1"]),
    ],
)
def test_the_clock_is_passed_on(scripted, options, told):
    ask(scripted("f5", options=options), turn_after(OTHELLO, time_left=300.9))
    assert scripted.heard("time") == told


def test_an_engine_that_cannot_set_up_a_position_says_so(scripted):
    position = OTHELLO.write_position(turn_after(OTHELLO, "f5 d6").state)
    with pytest.raises(BadInput, match=r"cannot be set up .* give the opening as moves"):
        ask(scripted("c3"), Playthrough(OTHELLO, position).turn(0, Random(0)))


def test_a_command_that_the_engine_refuses_is_reported(gnugo):
    with pytest.raises(BadInput, match="refused 'levle 1': 'unknown command'"):
        load_agent(gnugo.replace("level", "levle"), GO)
