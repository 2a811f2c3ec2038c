"""`play` against someone on another connection."""

import pytest

from plyground.protocol import Chat, Create, Decline, Invite, Join, Move, Record, Resign
from tests.harness import next_event


def test_two_people_who_ask_for_the_same_game_meet_and_are_rated(host, user):
    fay, gus = (
        user("play", "othello", "--rated", "--server", host.address, "--name", name)
        for name in ("fay", "gus")
    )
    for person in (fay, gus):
        person.type("resign")
    for person in (fay, gus):
        person.sees("wins by resignation.")
        person.sees("1500 -> ")


def test_a_table_says_how_to_join_it(host, user):
    hal = user("play", "tictactoe", "--vs", "open", "--server", host.address)
    hal.sees("--join ")
    ivy = user("play", "--join", hal.sees(" --name"), "--name", "ivy", "--server", host.address)
    hal.type("b2")
    ivy.sees("plays b2")
    ivy.type("resign", "no")
    ivy.leaves()
    hal.sees("wins by resignation.")


def test_an_invitation_is_taken_up_and_chat_stays_text(host, user):
    kim = host.connect("kim")
    host.connect("jo").close()
    match = kim.call(Create("tictactoe", seats=["@jo", "me"], clock=(600, 0))).match
    jo = user("play", "tictactoe", "--name", "jo", "--server", host.address)
    jo.sees("kim invites you")
    jo.sees("kim 10:00")
    jo.sees("Your move")
    kim.call(Chat("\x1b[2J[bold]hi\nthere", match))
    assert "\x1b" not in jo.sees("[bold]hi there")
    kim.call(Resign(match))
    jo.sees("jo wins by resignation.")
    kim.close()
    jo.type("y", "n")
    jo.leaves()


def test_a_declined_invitation_ends_the_wait(host, user):
    busy = host.connect("busy")
    keen = user("play", "tictactoe", "--vs", "@busy", "--server", host.address)
    busy.call(Decline(next_event(busy, Invite).match))
    keen.sees("was aborted")
    keen.leaves()


def test_a_spectator_follows_a_match_to_its_result(host, user):
    lea, max_ = host.connect("lea"), host.connect("max")
    match = lea.call(Create("tictactoe")).match
    max_.call(Join(match))
    onlooker = user("play", "--watch", match, "--server", host.address)
    onlooker.sees("Waiting for lea (X).")
    lea.call(Move(match, next_event(lea).seq, "c3"))
    max_.call(Resign(match))
    onlooker.sees("lea plays c3")
    onlooker.sees("lea wins by resignation.")
    onlooker.leaves()


@pytest.mark.slow
def test_a_move_typed_while_the_server_is_down_is_played_once(server, user):
    ned = user("play", "tictactoe", "--vs", "rules", "--server", server.address)
    ned.sees("Match ")
    match = ned.sees(",")
    ned.sees("Your move")
    server.kill()
    ned.sees("Connection lost")
    ned.type("a1", "a2", "b1")
    ned.sees("a1 will be sent")
    server.start()
    ned.sees("rules wins.")
    moves = server.connect().call(Record(match)).moves
    assert [played.move for played in moves[::2]] == ["a1", "a2", "b1"]
