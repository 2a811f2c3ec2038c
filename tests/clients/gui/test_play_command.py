"""Which client `play` runs, and what it leaves behind."""

import os
import subprocess

import psutil
import pytest

from plyground import Connection
from plyground.address import Local
from plyground.protocol import Lobby
from tests.clients.gui.driver import Driver
from tests.harness import PATIENCE, PLYGROUND, eventually, plyground


def test_with_no_display_it_says_so_and_uses_the_terminal(server):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [*PLYGROUND, "play", "tictactoe", "--vs", "random", "--server", server.address],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env=env,
    )
    assert done.stderr.startswith("There is no display")
    assert "Tic-tac-toe" in done.stdout


def test_piped_input_is_played_in_the_terminal_though_there_is_a_display(server, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    flags = ("--vs", "human", "--server", server.address)
    done = plyground("play", "tictactoe", *flags, stdin="a1\nb1\na2\nb2\na3\n")
    assert "wins" in done.stdout
    assert not done.stderr


@pytest.mark.slow
def test_closing_the_window_leaves_no_process_behind():
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [*PLYGROUND, "play", "tictactoe", "--vs", "house:random"]
    window = psutil.Popen(command, stdin=subprocess.DEVNULL, env=env)
    try:
        eventually(Local.parse(None).notice)
        with Connection() as visitor:
            eventually(lambda: any(m.status == "live" for m in visitor.call(Lobby()).matches))
        children = window.children(recursive=True)
        assert len(children) >= 2  # the server and its bot
    finally:
        window.terminate()  # which SDL turns into the event of closing the window
    assert window.wait(PATIENCE) == 0
    eventually(lambda: not any(map(is_alive, children)))


@pytest.mark.slow
def test_closing_before_the_server_is_up_does_not_leave_it_waiting_for_us():
    with Driver(name="hasty"):
        pass
    server = psutil.Process(Local.parse(None).notice().pid)
    eventually(lambda: not is_alive(server))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
