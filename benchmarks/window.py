"""Frame times, idle load and start-up time of the window, at 1280x800.

    ./run bench window [--seconds 8] [--only NAME]

It plays real matches against a server on loopback, and needs a display. Without one, put
`xvfb-run -s "-screen 0 1400x900x24"` in front. It fails if a figure is over its budget.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.clients.gui import hands
from tests.clients.gui.driver import Driver
from tests.harness import ServerProcess

del os.environ["SDL_VIDEODRIVER"]  # the tests do without a display, and its cost belongs here

FRAME_MS, IDLE_SHARE, START_SECONDS = 8.0, 0.03, 1.5
MATCHES = {
    "checkers": {"game": "checkers", "opponents": ["random"]},
    "othello": {"game": "othello", "opponents": ["random"]},
    "minesweeper": {"game": "minesweeper", "options": {"level": "expert"}},
    "set": {"game": "set", "opponents": ["best:level=1"]},
    "leduc": {"game": "leduc", "opponents": ["random"], "options": {"hands": 100}},
    "runner": {"game": "runner"},
    # A search in pure Python competes with the window for the interpreter.
    "thinking": {"game": "othello", "opponents": ["alphabeta:time=0.5"]},
}
UNTIL_FIRST_FRAME = """
import runpy, sys
from plyground_clients.gui.app import App
def first_frame(app, draw=App.draw):
    draw(app)
    print("drawn", flush=True)
    App.draw = draw
    while app.session is None:
        app.step()
    app.running = False
App.draw = first_frame
sys.argv[1:] = ["play"]
runpy.run_module("plyground", run_name="__main__")
"""


def rest(window, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        window.app.step()


def one_move(window, rng):
    screen = window.screen
    if screen.realtime:
        window.key_down("right")
        window.press("space")
        rest(window, 0.4)
    elif actions := hands.actions_of(screen.stage.scene):
        action = rng.choice(actions)
        if screen.sitting.game.name in ("minesweeper", "set"):  # chance would get nowhere
            window.press("?")
            move = window.until(lambda: screen.hint and screen.hint.choice).move
            action = next(each for each in actions if each.move == move)
        hands.make(window, action)
    rest(window, 0.4)


def animated_frames(address, wishes, seconds):
    """The wall and CPU milliseconds of each frame in which something moves."""
    frames, rng, end = [], Random(1), time.monotonic() + seconds
    while time.monotonic() < end:
        with Driver(address, "ada", **wishes) as window:
            screen, draw = hands.seated(window), window.app.draw

            def timed(screen=screen, draw=draw):
                wall, cpu = time.perf_counter(), time.thread_time()
                draw()
                if screen.stage.board.moving or (screen.realtime and screen.realtime.running):
                    spent = time.perf_counter() - wall, time.thread_time() - cpu
                    frames.append([1000 * each for each in spent])

            window.app.draw = timed
            while time.monotonic() < end and not screen.play.shown.result:
                one_move(window, rng)
    return frames


def idle_share(address, clock, seconds):
    wishes = {"game": "checkers", "opponents": ["random"], "first": True, "clock": clock}
    with Driver(address, "ada", **wishes) as window:
        for _ in range(2):
            hands.make(window, hands.my_turn(window)[0])
        rest(window, 2)
        before = time.process_time()
        rest(window, seconds)
        return (time.process_time() - before) / seconds


def start_seconds():
    command = [sys.executable, "-P", "-c", UNTIL_FIRST_FRAME]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert "drawn\n" in child.stdout, "no window opened"
        return time.perf_counter() - began


def report(label, figure, budget, text):
    print(f"{label:22}{text}{'' if figure < budget else '  OVER BUDGET'}", flush=True)
    return figure < budget


def measure(address, seconds, only):
    for name, wishes in MATCHES.items():
        if only in (None, name):
            wall, cpu = zip(*animated_frames(address, wishes, seconds), strict=True)
            tail, cpu_tail = (statistics.quantiles(each, n=20)[-1] for each in (wall, cpu))
            text = (
                f"{len(wall):4} frames: median {statistics.median(wall):.1f} ms, 95% under "
                f"{tail:.1f} ms ({cpu_tail:.1f} ms of CPU), worst {max(wall):.0f} ms"
            )
            yield report(name, tail, FRAME_MS, text)
    if only in (None, "idle"):
        for label, clock in ("idle", None), ("idle, clock running", (600, 0)):
            share = idle_share(address, clock, seconds)
            yield report(label, share, IDLE_SHARE, f"{share:.1%} of a core")
    if only in (None, "start"):
        warm = statistics.median([start_seconds() for _ in range(6)][1:])
        yield report("warm start", warm, START_SECONDS, f"{warm:.2f} s to the first frame")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8, help="for each case")
    parser.add_argument("--only", choices=[*MATCHES, "idle", "start"])
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["PLYGROUND_HOME"] = home
        with ServerProcess(Path(home, "bench.db")) as server:
            passed = list(measure(server.address, flags.seconds, flags.only))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
