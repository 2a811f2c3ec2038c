from contextlib import closing
from random import Random
from threading import Thread

import pytest

from plyground import WIN, BadInput, Playthrough, Resignation, ask, load_agent, load_game
from plyground.testing import check_agent
from tests.harness import eventually, json_lines
from tests.plugins.agents.engines import installed, scripting
from tests.plugins.agents.turns import turn_after

CHESS = load_game("chess")
MATE_IN_TWO = "k7/8/2K5/8/8/8/8/7R w - - 0 1"


@pytest.fixture
def stockfish():
    return f"uci:cmd={installed('stockfish')}"


@pytest.fixture
def scripted(tmp_path):
    with scripting("uci", "chess", tmp_path) as engines:
        yield engines


def turn_at(position, moves=""):
    line = Playthrough(CHESS, position)
    for move in moves.split():
        line.play(line.movers[0], move)
    return line.turn(line.movers[0], Random(0))


@pytest.mark.slow
@pytest.mark.parametrize("position", [None, "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 30"])
def test_stockfish_keeps_the_contract(stockfish, position):
    spec = f"{stockfish},depth=3,options=Skill Level=3;MultiPV=3"
    check_agent(spec, CHESS, position=position, plies=40)


def test_stockfish_scores_mates_in_plies_and_keeps_to_the_moves_it_is_given(stockfish):
    with closing(load_agent(f"{stockfish},depth=20", CHESS)) as agent:
        winning = ask(agent, turn_at(MATE_IN_TWO)).thought
        losing = ask(agent, turn_at(MATE_IN_TWO, "c6b6")).thought
        agent.depth = 4
        forced = ask(agent, turn_after(CHESS, legal=("g2g4",)))
    assert (winning.score, winning.exact, len(winning.pv)) == (WIN - 3, True, 3)
    assert losing.score == 2 - WIN
    assert forced.move == "g2g4"
    assert forced.thought.score < 0


@pytest.mark.slow
def test_stockfish_wins_a_timed_match(stockfish):
    terms = ["--games", 2, "--clock", "60+0.1", "--no-save"]
    (counted,) = json_lines("match", "chess", f"{stockfish},depth=6", "random", *terms)
    assert counted["wins"] == [2, 0]


def test_best_uses_stockfish_where_it_is_installed(stockfish):
    with closing(load_agent("best:time=0.05", CHESS)) as agent:
        assert ask(agent, turn_after(CHESS)).thought.note.startswith("Stockfish")


def test_best_does_without_stockfish(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("plyground_plugins.agents.program._GAMES", ())
    with closing(load_agent("best:time=60", CHESS)) as agent:
        choice = ask(agent, turn_at(MATE_IN_TWO))
    assert (choice.thought.score, choice.thought.note) == (WIN - 3, None)


def test_the_conversation_follows_the_specification(scripted):
    options = "time=50,options=hash=64; own book=False;Style=very risky;Clear Hash"
    agent = scripted("e2e4", "g1f3", "c7c5", options=options)
    for moves in "", "e2e4 e7e5", "e2e4":
        assert ask(agent, turn_after(CHESS, moves)).thought.note == "Scripted 1"
    agent.close()
    assert scripted.heard("")[1:] == [
        "uci",
        "setoption name Hash value 64",
        "setoption name Own Book value false",
        "setoption name Style value very risky",
        "setoption name Clear Hash",
        *("isready", "register later", "ucinewgame", "isready"),
        *("position startpos", "go movetime 50000"),
        *("position startpos moves e2e4 e7e5", "go movetime 50000"),
        *("position startpos moves e2e4", "go movetime 50000"),
        *("stop", "quit"),
    ]


def test_a_set_up_game_is_sent_with_the_moves_that_could_be_repeated(scripted):
    ask(scripted("a8b8"), turn_at("k7/8/8/8/8/8/P7/K7 w - - 7 40", "a2a3 a8b8 a1b1 b8a8 b1a1"))
    assert scripted.heard("position") == [
        "position fen k7/8/8/8/8/P7/8/K7 b - - 0 40 moves a8b8 a1b1 b8a8 b1a1"
    ]


@pytest.mark.parametrize(
    ("options", "clock", "told"),
    [
        ("", {}, "go movetime 1000"),
        ("depth=3,nodes=500", {}, "go depth 3 nodes 500"),
        ("time=0", {}, "go movetime 1"),
        ("time=5", {"time_left": 0.0}, "go movetime 1"),
        ("", {"time_left": 0.0}, "go wtime 1 btime 1"),
    ],
)
def test_limits_are_passed_on(scripted, options, clock, told):
    ask(scripted("e2e4", options=options), turn_after(CHESS, **clock))
    assert scripted.heard("go") == [told]


def test_the_clock_is_passed_on(scripted):
    ask(scripted("e2e4"), turn_after(CHESS, time_left=300.0, increment=2.0))
    _, *words = scripted.heard("go")[0].split()
    told = dict(zip(words[::2], map(int, words[1::2]), strict=True))
    assert 290_000 < told.pop("wtime") == told.pop("btime") < 300_000
    assert told == {"winc": 2000, "binc": 2000}


def test_the_thought_is_that_of_the_move_that_is_played(scripted):
    said = [
        "info depth 7 multipv 1 score cp 40 nodes 90 pv d2d4 d7d5",
        "info multipv 2\tpv e2e4 c7c5 score cp -25 depth 7",
        "info depth 8 multipv 2 score cp 90 lowerbound nodes 120 pv e2e4",
        "info string score cp 999 bestmove a2a3",
        "e2e4 ponder c7c5",
    ]
    thought = ask(scripted("|".join(said)), turn_after(CHESS)).thought
    assert (thought.score, thought.depth, thought.nodes) == (-0.25, 7, 120)
    assert thought.pv == ("e2e4", "c7c5")
    assert [(c.move, c.score) for c in thought.candidates] == [("d2d4", 0.4), ("e2e4", -0.25)]


def test_an_engine_that_overruns_is_told_to_stop(scripted):
    assert ask(scripted("wait:d2d4", options="time=0.01"), turn_after(CHESS)).move == "d2d4"
    assert scripted.heard("stop") == ["stop"]


def test_a_cancelled_search_is_stopped_and_the_engine_kept(scripted, monkeypatch):
    monkeypatch.setattr("plyground_plugins.agents.uci.engine._STOPPING", 60)
    agent, turn = scripted("wait:d2d4", "e2e4", options="time=999"), turn_after(CHESS)
    asking = Thread(target=ask, args=(agent, turn))
    asking.start()
    eventually(lambda: scripted.heard("go"))
    turn.cancelled.set()
    asking.join()
    assert ask(agent, turn_after(CHESS)).move == "e2e4"
    assert len(scripted.heard("pid")) == 1


def test_it_resigns_below_the_score_that_it_is_given(scripted):
    agent = scripted("info score cp -500|e2e4", "info score cp -501|e2e4", options="resign=5")
    ask(agent, turn_after(CHESS))
    with pytest.raises(Resignation):
        ask(agent, turn_after(CHESS))


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("Hsah=1", "did you mean 'hash'"),
        ("Hash=129", "from 1 to 128"),
        ("Own Book=yes", "one of true, false"),
        ("Style=Wild", "one of Solid, Very Risky"),
    ],
)
def test_an_option_that_the_engine_would_ignore_is_refused(scripted, option, message):
    with pytest.raises(BadInput, match=message):
        scripted("e2e4", options=f"options={option}")
