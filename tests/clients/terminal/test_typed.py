import pytest

from plyground import BadInput
from plyground_clients.terminal.typed import read_command, read_run


def test_a_legal_move_outranks_the_command_of_the_same_name():
    assert read_command("Draw", ["draw", "stand"], over=False) is None
    assert read_command("/draw", ["draw", "stand"], over=False) == ("draw", "")


def test_yes_means_a_rematch_only_once_the_match_is_over():
    assert read_command("y", [], over=True) == ("rematch", "")
    assert read_command("y", ["a1"], over=False) is None


def test_a_run_may_go_on_with_moves_that_are_not_legal_yet():
    assert read_run("Jump glide * 2", ["jump"]) == ["jump", "glide", "glide"]


@pytest.mark.parametrize("line", ["glide", "jump*", "*3", "jump*1001", "jump*" + "9" * 5000])
def test_a_bad_run_is_refused(line):
    with pytest.raises(BadInput):
        read_run(line, ["jump"])
