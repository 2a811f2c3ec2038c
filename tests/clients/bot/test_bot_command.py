import json
import os

import pytest

from plyground.protocol import Create, Join, Rematch, Resign, Seek
from tests.harness import PATIENCE, ServerProcess, json_lines, next_event, refusal


@pytest.fixture
def start_bot(shared, launch):
    """Start a bot of the `random` agent, and wait until it has signed in."""

    def start(name, *arguments):
        process = launch(
            "bot", *arguments, "--agent", "random", "--name", name, "--server", shared.address
        )
        assert f"{name} is on" in process.stderr.readline()
        return process

    return start


def printed(process):
    out, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, errors
    return out.splitlines()


def ending(connection, match):
    return next_event(connection, where=lambda state: state.match == match and state.result).result


def test_two_bots_find_each_other_and_play_as_many_games_as_asked(shared, start_bot):
    terms = ["tictactoe", "--games", 6, "--clock", "60+1", "--json"]
    bots = [start_bot(name, *terms) for name in ("castor", "pollux")]
    first, second = ([json.loads(line) for line in printed(bot)] for bot in bots)
    assert len(first) == 6
    assert {game["match"] for game in first} == {game["match"] for game in second}
    record = shared.connect().record(first[0]["match"])
    assert record.clock == (60, 1)
    assert [player.agent for player in record.seats] == ["random", "random"]


def test_a_bot_takes_invitations_and_rematches_to_its_own_games_only(shared, start_bot):
    bot = start_bot("invited", "tictactoe,checkers", "--accept", "--games", 2)
    me = shared.connect()
    other = me.call(Create("othello", seats=["@invited", "me"])).match
    match = me.call(Create("checkers", seats=["@invited", "me"])).match
    next_event(me, where=lambda state: state.ply == 1)
    me.call(Resign(match))
    me.call(Rematch(match))
    me.call(Resign(next_event(me, where=lambda state: state.match != match).match))
    assert [line.split(": ")[1] for line in printed(bot)] == [f"won against {me.name} (resign)"] * 2
    assert me.record(other).started is None


def test_a_new_process_plays_on_in_the_accounts_matches_of_its_game(shared, start_bot):
    me, earlier = shared.connect(), shared.connect("resumer", bot=True)
    other, match = (
        me.call(Create(game, seats=["@resumer", "me"])).match for game in ("othello", "tictactoe")
    )
    earlier.call(Join(other))
    earlier.call(Join(match))
    start_bot("resumer", "tictactoe", "--accept")
    assert next_event(me, where=lambda state: state.ply == 1).match == match
    assert me.record(other).moves == []


def test_a_bot_makes_its_own_matches_of_a_solo_game_and_keeps_prints_out_of_json(shared, tmp_path):
    script = tmp_path / "noisy.py"
    script.write_text("print('loaded')\ndef choose(turn):\n    print('hm')\n    return '1'\n")
    lines = json_lines(
        *("bot", "heap", "-o", "seats=1", "--agent", script, "--games", 3),
        *("--server", shared.address),
    )
    assert [line["result"] for line in lines] == [{"scores": [1], "reason": "rules"}] * 3


@pytest.mark.slow
def test_a_bot_waits_for_its_server_and_seeks_again_after_a_restart(tmp_path, launch):
    with ServerProcess(tmp_path / "server.db") as server:
        server.kill()
        bot = launch("bot", "tictactoe", "--agent", "random", "--rated", "--server", server.address)
        assert "waiting for it" in bot.stderr.readline()
        server.start()
        assert "random is on" in bot.stderr.readline()
        server.restart()
        me = server.connect("ada")
        me.call(Seek("tictactoe", rated=True))
        assert "random" in next_event(me).players


def test_a_supervised_bot_declines_what_it_cannot_play_and_exits_with_its_input(shared, launch):
    token = "a token from the environment"
    shared.connect("keeper", token=token, bot=True).close()
    bot = launch(
        *("bot", "all", "--agent", "rules", "--name", "keeper", "--server", shared.address),
        *("--accept", "--supervised"),
        env={**os.environ, "PLYGROUND_TOKEN": token},
    )
    me = shared.connect()
    unsuitable = me.call(Create("othello", seats=["@keeper", "me"])).match
    assert ending(me, unsuitable).reason == "aborted"
    matches = {me.call(Create("tictactoe", seats=["@keeper", "me"])).match for _ in range(6)}
    assert {next_event(me, where=lambda state: state.ply).match for _ in matches} == matches
    bot.stdin.close()
    assert bot.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["othello", "--agent", "rules"], "cannot play Othello"),
        (["all", "--agent", "randm"], "did you mean 'random'?"),
        (["othello", "--accept", "--rated"], "--accept makes none"),
    ],
)
def test_bad_input_is_refused_before_connecting(arguments, message, home):
    assert message in refusal("bot", *arguments)
    assert not home.exists()
