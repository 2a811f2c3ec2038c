"""`play` on a terminal, where it may ask questions and clear the screen."""

import os

import pytest

from plyground.protocol import Lobby

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
CLEAR = "\x1b[2J\x1b[3J"


def test_questions_set_up_a_match_that_is_offered_again_after_a_crash(host, user):
    command = ("play", "tictactoe", "--vs", "rules", "--name", "ola", "--server", host.address)
    ola = user(*command, tty=True)
    ola.sees("Which side?")
    ola.type("o")
    ola.sees("Do you start?")
    ola.type("")
    ola.sees("Your move, ola (O)")
    ola.process.kill()

    ola = user(*command, tty=True)
    ola.sees("1. Resume Tic-tac-toe")
    ola.type("1")
    ola.sees("Your move, ola (O)")
    ola.type("a1")
    ola.sees("rule: centre")


def test_a_secret_is_off_the_screen_before_the_next_player_looks(host, user):
    flags = ("--vs", "human", "--first", "--name", "pam", "--name", "quin")
    pair = user("play", "whisper", *flags, "--server", host.address, tty=True)
    assert "secret-of" not in pair.sees("Pass the keyboard to pam")
    pair.type("")
    pair.sees("secret-of-0")
    pair.type("pear")
    pair.sees(CLEAR)
    after = pair.sees("Pass the keyboard to quin")
    assert "secret-of" not in after
    pair.type("")
    after += pair.sees("Your move, quin")
    assert "pam moves in secret" in after
    assert "secret-of-1" in after
    assert "pear" not in after
    assert "secret-of-0" not in after


def test_leaving_an_open_table_takes_it_out_of_the_lobby(host, user):
    rae = user("play", "checkers", "--vs", "open", "--first", "--server", host.address, tty=True)
    rae.sees("--join ")
    match = rae.sees(" --name")
    rae.type("quit")
    rae.leaves()
    assert match not in [table.match for table in host.connect().call(Lobby()).matches]
