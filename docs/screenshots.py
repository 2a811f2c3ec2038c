"""Makes the README's pictures again, by using the real window without a display.

Run it from a checkout: .venv/bin/python docs/screenshots.py
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.clients.gui import hands  # noqa: E402
from tests.clients.gui.driver import Driver  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
SIZE = (1200, 760)


def save(window: Driver, name: str) -> None:
    window.hover((0, 0))
    at_rest = time.monotonic() + 1.5
    window.until(lambda: time.monotonic() > at_rest)
    window.screenshot(PICTURES / f"{name}.png")


def games() -> None:
    with Driver(name="ada", size=SIZE) as window:
        window.find("Checkers")
        save(window, "games")


def match() -> None:
    terms = {"opponents": ["best:level=6"], "clock": (300, 3)}
    with Driver(name="ada", size=SIZE, theme="dark", game="checkers", seed=1, **terms) as window:
        rng = random.Random(3)
        for _ in range(6):
            hands.make(window, rng.choice(hands.my_turn(window)))
        hands.my_turn(window)
        window.click("Show on the board")
        save(window, "match")


def review() -> None:
    bots = {"me": "alphabeta:depth=3", "opponents": ["alphabeta:depth=4"]}
    with Driver(name="ada", size=SIZE, game="othello", seed=1, **bots) as window:
        sitting = hands.seated(window).sitting
        window.until(lambda: sitting.state.result)
        for label in ("Back", "History", "Othello", " vs ".join(sitting.state.players)):
            window.click(label)
        window.until(lambda: window.screen.tape)
        window.press("home", *["page down"] * 4)
        save(window, "review")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["PLYGROUND_HOME"] = home
        games()
        review()
        match()
