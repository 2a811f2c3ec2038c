"""`play` with a script on its standard input."""

import re

import pytest

from plyground import load_problem
from tests.harness import plyground, refusal


def test_a_script_plays_the_computer_with_no_server_running():
    squares = "".join(f"{column}{row}\n" for column in "ABC" for row in "123")
    shown = plyground("play", "tictactoe", "--terminal", "--name", "ada", stdin=squares).stdout
    assert "ada plays a1" in shown
    assert "best:level=4 plays" in shown
    assert "Play again?" in shown


def test_two_at_one_keyboard_take_back_finish_and_swap_seats(play):
    game = ["a1", "c3", "takeback", "b1", "a2", "b2", "a3"]
    shown = play(
        *("tictactoe", "--vs", "human", "--name", "ann", "--name", "ben"),
        lines=[*game, "y", "draw", "n"],
    )
    first, second = shown.split("ann wins.")
    assert "1 move taken back." in first
    assert "ben (X) vs ann (O)" in second
    assert "Draw by agreement." in second


def test_a_script_waits_for_a_bots_answer_to_each_offer(play):
    shown = play("tictactoe", "--vs", "rules", lines=["b2", "draw", "takeback", "zz", "a1"])
    assert re.search(
        r"rule: corner.*draw is declined.*2 moves taken back.*'zz' is not a legal.*plays a1",
        shown,
        re.DOTALL,
    )


@pytest.mark.parametrize(
    ("flags", "heading"),
    [
        (["--side", "o"], r"\(X, bot\) vs guest-\w+ \(O\)"),
        (["--side", "O", "--first"], r"guest-\w+ \(O\) vs \S+ \(X, bot\)"),
        (["--side", "X", "--second"], r"\(O, bot\) vs guest-\w+ \(X\)"),
    ],
)
def test_the_mark_and_who_starts_are_chosen_apart(play, flags, heading):
    assert re.search(heading, play("tictactoe", "--vs", "random", *flags))


def test_two_bots_play_to_the_end_unattended(play):
    shown = play("tictactoe", "--as", "rules", "--vs", "rules")
    assert shown.count(" plays ") == 9
    assert shown.endswith("Draw.\n")


def test_a_match_against_a_bot_is_resumed_by_a_new_process(play):
    assert "--resume --name cy" in play("tictactoe", "--vs", "rules", "--name", "cy", lines=["a1"])
    shown = play("--resume", "--name", "cy", lines=["a2", "b1"])
    assert re.search(r"rules\S* wins\.", shown)


def test_chance_and_a_seat_for_each_opponent(play):
    shown = play("dice", "--vs", "human", "--vs", "human", lines=["roll"] * 3)
    assert len(re.findall(r"^Drawn at random: [1-6]$", shown, re.MULTILINE)) == 3
    assert "Play again?" in shown


@pytest.mark.parametrize(("game", "draws"), [("kuhn", 1), ("set", 0)])
def test_hidden_cards_and_whole_layouts_are_left_to_the_board(play, game, draws):
    shown = play(game, "--terminal", "--vs", "best:level=1", lines=["resign"])
    assert shown.count("Drawn") == draws


def test_a_race_does_not_list_its_hundreds_of_moves(play):
    shown = play("grab", "--vs", "human", "--name", "di", lines=["switch", "n499"])
    assert "one of 500" in shown
    assert "n250" not in shown
    assert "di-2 wins." in shown


def test_a_real_time_game_takes_a_run_of_moves_on_a_line(play):
    shown = play("dash", "--name", "eve", lines=["run*0", "RUN*3 rest", "run run"])
    assert "with N from 1" in shown
    assert "eve finishes with score 5." in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chekers"], "did you mean 'checkers'"),
        (["tictactoe", "--vs", "randon"], "did you mean 'random'"),
        (["dash", "--vs", "human"], "too many --vs"),
        (["dice", "--vs", "human", "-o", "seats=9"], "from 2 to 4"),
        (["othello", "--side", "white", "--first"], "Black goes first"),
        (["--resume", "--name", "nobody"], "no unfinished match"),
    ],
)
def test_bad_input_gets_one_clear_message(host, arguments, message):
    assert message in refusal("play", *arguments, "--server", host.address)


@pytest.mark.slow
def test_a_hint_says_why_and_finds_a_mistake(play):
    position = load_problem("sudoku").example
    shown = play("sudoku", "--position", position, lines=["hint", "R1 C1 6", "hint", "r1c1"])
    assert re.search(
        r"\(hidden single\)\. \d fits nowhere else.*Row 1 has 6 twice"
        r".*Hint: r1c1= \(wrong entry\).*plays r1c1=\n",
        shown,
        re.DOTALL,
    )
