"""The Solvers page, used as a person would."""

import pygame
import pytest
from PIL import Image

from plyground import registry
from plyground_plugins.solvers.art.files import read_checkpoint
from tests.clients.gui.driver import Driver
from tests.clients.watching.endless import Tally
from tests.harness import PATIENCE, ServerProcess


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("host") / "server.db") as running:
        yield running


@pytest.fixture
def window(host, env, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with Driver(host.address) as window:
        window.click("Solvers")
        window.click("Count")
        yield window


def watch(window, button="Watch"):
    window.click(button)
    window.find("Restart")
    return window.screen


def test_the_controls_work_while_it_compiles_and_leaving_cancels_the_search(window):
    window.click("Typed")
    window.fill("Text", str(10**15))
    Tally.compiled.clear()
    try:
        screen = watch(window)
        window.see("Getting ready")
        window.click("Pause")
    finally:
        Tally.compiled.set()
    window.click("Step")
    window.press("right")
    window.see("try n: 2")
    first = screen.player
    window.click("Restart")
    window.until(lambda: screen.player.frame)
    assert first.stop(PATIENCE) and screen.player.frame.steps == 0
    window.type("f")
    window.click("Play")
    window.until(lambda: screen.player.frame.steps > 1000)
    window.click("Back")
    window.until(lambda: not screen.player._thread.is_alive())


def test_a_dropped_file_is_solved_an_instance_at_a_time(window, tmp_path):
    (tmp_path / "numbers.txt").write_text(f"4\r\n5\r\n{10**15}\r\n", "utf-16")
    window.post(pygame.DROPFILE, file=str(tmp_path / "numbers.txt"))
    window.click("2")
    window.fill("Time", "0.2")
    watch(window, "Solve")
    window.see("Solved; the answer is checked")
    window.click("Text")
    window.see("counted to 4")
    window.click("More: Instance")
    window.see("No solution, proved")
    window.press("page down")
    window.see("Gave up at the limit")


def test_bad_input_is_explained_and_kept(window):
    window.click("Typed")
    window.fill("Text", "3\nthree")
    window.press("return")
    window.see("The text: line 1: that is no number.")
    assert "3⏎three" in window.text
    window.click("File")
    window.fill("Path", "nowhere.txt")
    window.click("Watch")
    window.see("There is no file 'nowhere.txt'")


def test_strategies_are_compared(window):
    window.click("Compare")
    window.see("tally solved 5 0")
    window.see("tally:stride=2 no solution")


def test_a_game_search_is_watched_and_saved_but_never_over_another_file(window, tmp_path):
    window.click("Typed tree")
    window.fill("Tree", "[[3, 5], [2, 9]]")
    screen = watch(window)
    window.type("f")
    window.see("MAX plays a1")
    assert screen.player.show.counters()["pruned"] == 1
    (tmp_path / "mine.gif").write_text("precious")
    window.click("Save GIF")
    window.fill("File", str(tmp_path / "mine.gif"))
    window.press("return")
    window.see("There is already a file mine.gif")
    window.fill("File", str(tmp_path / "tree"))
    window.press("return")
    window.see("Saved")
    with Image.open(tmp_path / "tree.gif") as animation:
        assert animation.n_frames == screen.player.frame.steps + 1


@pytest.mark.slow
def test_art_is_stopped_saved_and_gone_on_with(window, tmp_path):
    window.click("Art")
    screen = watch(window)
    window.until(lambda: screen.player.frame and screen.player.frame.steps, patience=200)
    window.click("Pause")
    window.click("Stop")
    window.see("Stopped; this is its best")
    reached = screen.player.show.counters()["generations"]
    for kind in "PNG", "SVG", "GIF", "ART":
        window.click("Save answer")
        window.fill("File", str(tmp_path / "sunset.png"))
        window.click(kind)
        window.click("Save")
        window.see(f"sunset.{kind.lower()}")
        window.until(lambda: window.screen is screen)
    with Image.open(tmp_path / "sunset.png") as picture:
        assert picture.size == (160, 120)
    assert (tmp_path / "sunset.svg").read_text().count("<polygon") == 150
    assert read_checkpoint((tmp_path / "sunset.art").read_bytes()).begun.best.generation == reached
    window.click("Go on")
    window.until(lambda: screen.player.frame and screen.player.frame.steps)
    frame = screen.player.frame
    assert frame.scene.caption.startswith(f"Generation {reached + frame.steps}:")


def test_a_plot_is_saved_in_the_kind_of_file_that_is_typed(window, tmp_path):
    window.click("Regression")
    watch(window, "Solve")
    window.click("Save answer")
    window.fill("File", str(tmp_path / "fit.SVG"))
    window.press("return")
    window.see("Saved")
    assert "Residuals" in (tmp_path / "fit.SVG").read_text()


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_example_of_every_problem_can_be_watched_to_its_end(window):
    for name, problem in registry.working("problem").items():
        if problem.example:
            window.click(name.replace("-", " ").capitalize())
            player = watch(window).player
            window.type("f")
            window.until(lambda: player.is_over, patience=200)  # noqa: B023 - some must compile
            assert not player.failure
            window.see("Solved")
            window.click("Back")
