"""`history`, `ratings` and `review`."""

import os

import pytest

from plyground import Connection
from plyground.address import Remote
from plyground.protocol import Create, Join, Move, Resign
from plyground_clients.terminal.visitor import visit
from tests.harness import json_lines, next_event, plyground, refusal


def played(first, second, **terms):
    """A match in which `first` takes the centre, for a reason, and `second` resigns."""
    match = first.call(Create("tictactoe", seats=["me", f"@{second.name}"], **terms)).match
    second.call(Join(match))
    state = next_event(first, where=lambda state: state.match == match)
    first.call(Move(match, state.seq, "b2", {"rule": "centre\x1b[31m"}))
    second.call(Resign(match))
    return match


@pytest.fixture(scope="module")
def match(host):
    with (
        Connection(host.address, "sam", token="s" * 20, bot=True) as sam,
        Connection(host.address, "[red]tia", token="t" * 20) as tia,
    ):
        return played(sam, tia, rated=True)


def test_history_lists_a_match_with_its_result(host, match):
    shown = plyground("history", "--player", "sam", "--server", host.address).stdout
    assert match in shown
    assert "sam vs [red]tia  1:0 resign" in shown


def test_history_pages_up_to_its_limit(host):
    uma = host.connect("uma")
    matches = [uma.call(Create("dash")).match for _ in range(3)]
    for _ in range(70):
        for pending in [uma.send(Resign(match)) for match in matches[-3:]]:
            pending.result()
        matches += [made.result().match for made in [uma.send(Create("dash")) for _ in range(3)]]
    listed = json_lines("history", "--player", "uma", "--limit", 205, "--server", host.address)
    assert len({line["match"] for line in listed} & set(matches)) == len(listed) == 205


def test_a_private_match_is_shown_only_under_a_players_name(host):
    match = played(host.connect("val"), host.connect("wes"), private=True)
    assert "private" in refusal("review", match, "--server", host.address)
    assert json_lines("review", match, "--name", "wes", "--server", host.address)


def test_ratings_mark_bots_and_provisional_figures(host, match):
    shown = plyground("ratings", "--server", host.address).stdout
    row = next(line for line in shown.splitlines() if "sam (bot)" in line)
    assert "?" in row
    assert "Checkers" not in shown


def test_a_solo_game_has_a_score_table(host):
    xan = host.connect("xan")
    match = xan.call(Create("dash")).match
    xan.call(Move(match, next_event(xan).seq, "run", then=("run",) * 5))
    best = json_lines("ratings", "dash", "--server", host.address)[0]
    assert (best["name"], best["score"], best["match"]) == ("xan", 6, match)


def test_review_prints_each_board_with_the_thought(host, match):
    shown = plyground("review", match, "--server", host.address).stdout
    assert "1/1: sam plays b2" in shown
    assert "centre" in shown
    assert "\x1b" not in shown
    assert shown.count("a b c") == 2
    assert "sam wins by resignation." in shown


def test_review_refuses_a_ply_beyond_the_end(host, match):
    assert "from 0 to 1" in refusal("review", match, "--ply", 2, "--server", host.address)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_review_steps_on_a_terminal(host, match, user):
    reader = user("review", match, "--server", host.address, tty=True)
    assert "plays" not in reader.sees("or quit")
    for key, page in [("", "1/1"), ("n", "from 0 to 1"), ("back", "Start"), ("1", "1/1")]:
        reader.type(key)
        reader.sees(page)
    reader.type("q")
    reader.leaves()


def test_reading_commands_come_back_as_the_same_guest(host):
    address = Remote.parse(host.address)
    with visit(address, None) as first, visit(address, None) as second:
        assert first.guest
        assert first.name == second.name
