"""Makes the manual's pictures again, by using the real window and pages without a display.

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

from plyground import Connection  # noqa: E402
from plyground.protocol import Move, Resign  # noqa: E402
from tests.clients.gui import hands  # noqa: E402
from tests.clients.gui.driver import Driver  # noqa: E402
from tests.harness import ServerProcess, plyground  # noqa: E402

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


def runner() -> None:
    terms = {"me": "astar", "options": {"level": "hard", "number": 12}}
    with Driver(name="ada", size=SIZE, game="runner", **terms) as window:
        screen = hands.seated(window)
        window.until(lambda: screen.play.shown.ply >= 68)
        window.screenshot(PICTURES / "runner.png")


def pages(home: Path) -> None:
    """It needs the extra `browser`, and Chromium."""
    from tests.browser import tables
    from tests.browser.visitor import PHONE, Visitor, chromium

    rng, token = random.Random(2), "the token of a picture"
    with ServerProcess(home / "site.db", "web_port = 0") as site, chromium() as browser:
        names = "ada", "bob", "cy", "dee"
        ada, bob, cy, dee = (site.connect(name, token=token + name) for name in names)

        def start(game: str, *players: Connection, moves: int) -> str:
            match = tables.seated(game, *players, clock=(600, 3), rated=True)
            for number in range(moves):
                state = tables.turn(mover := players[number % 2], match)
                mover.call(Move(match, state.seq, rng.choice(state.legal)))
            return match

        for winner, loser in (ada, bob), (cy, dee), (ada, cy):
            loser.call(Resign(start("checkers", winner, loser, moves=2)))
        start("othello", cy, dee, moves=24)
        start("go", bob, cy, moves=20)
        start("kuhn", dee, bob, moves=1)
        checkers = start("checkers", ada, bob, moves=8)
        phone = Visitor(browser, site.pages, {"name": "ada", "token": token + "ada"}, PHONE)
        phone.enter(checkers).page.screenshot(path=PICTURES / "phone.png")
        screen = {"viewport": {"width": 1100, "height": 720}}
        projector = Visitor(browser, site.pages, device=screen, color_scheme="dark")
        projector.go("/projector").sees("Checkers leaders")
        projector.page.locator(".screen .players:has(li)").nth(3).wait_for()
        projector.page.screenshot(path=PICTURES / "projector.png")


def watching() -> None:
    plyground("analyse", "tree", "--pace", 700, "--gif", PICTURES / "alphabeta.gif")
    with Driver(name="ada", size=SIZE, theme="dark") as window:
        for label in ("Solvers", "Othello"):
            window.click(label)
        window.fill("Moves", "f5 d6 c3")
        window.click("Shuffle")
        window.click("Watch")
        window.click("Pause")
        player = window.screen.player
        while "prune" not in window.until(lambda: player.frame).scene.caption:
            shown = player.frame
            window.press("right")
            window.until(lambda: player.frame is not shown)  # noqa: B023
        save(window, "watching")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["PLYGROUND_HOME"] = home
        games()
        review()
        match()
        watching()
        runner()
        pages(Path(home))
