import io
import signal
import subprocess
from random import Random
from xml.etree import ElementTree

import numpy as np
import psutil
import pytest
from PIL import Image

from plyground import Attempt, BadInput, Source, load_problem, load_solver
from plyground_plugins.solvers.art import files
from plyground_plugins.solvers.art.drawing import FARTHEST, GRID
from plyground_plugins.solvers.photos import read_photo
from tests.harness import PLYGROUND, eventually, json_lines

ART = load_problem("art", {"polygons": 12})
SOLVERS = ["genetic:generations=6,population=4,tries=40", "annealing:generations=20,tries=40"]
slow = pytest.mark.slow  # the first run compiles


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def evolve(spec, content=b"sunset", seed=1, stop_after=None, problem=ART):
    (subject,) = problem.read(Source(content))
    attempt = Attempt(problem, subject, rng=Random(seed), watched=True)
    steps = []

    def watch(step):
        steps.append(step)
        if len(steps) == stop_after:
            attempt.cancelled.set()

    return subject, load_solver(spec, problem).run(attempt, watch), steps


@slow
@pytest.mark.parametrize("spec", SOLVERS)
def test_the_saved_picture_has_the_fitness_that_the_native_code_found(spec):
    subject, outcome, _ = evolve(spec)
    saved = np.array(Image.open(io.BytesIO(ART.export(subject, outcome.answer, ".png"))), float)
    fitness = 1 - np.linalg.norm(saved - subject.pixels, axis=2).mean() / FARTHEST
    assert fitness == pytest.approx(outcome.answer.best.fitness, abs=3e-4)
    assert 1 - fitness < (1 - outcome.answer.history[0].fitness) / 2


@slow
@pytest.mark.parametrize("spec", SOLVERS)
def test_a_seed_repeats_a_run_and_so_does_stopping_and_going_on(spec):
    whole = evolve(spec)[1].answer.best.drawing
    subject, stopped, _ = evolve(spec, stop_after=3)
    assert stopped.status == "gave up"
    _, resumed, steps = evolve(spec, ART.export(subject, stopped.answer, ".art"), seed=9)
    assert (resumed.status, steps[0].subject) == ("solved", 4)
    assert (resumed.answer.best.drawing == whole).all()
    assert (evolve(spec, seed=2)[1].answer.best.drawing != whole).any()


@slow
def test_annealing_cools_in_time_for_a_limit_that_comes_first(monkeypatch):
    solver, shares = load_solver("annealing:generations=1000,tries=5", ART), []
    breed = solver.breed
    solver.breed = lambda *given: shares.append(given[2]) or breed(*given)
    monkeypatch.setattr(Attempt, "elapsed", lambda attempt: attempt.counters["generations"])
    (subject,) = ART.read(Source(b"sunset"))
    solver.run(Attempt(ART, subject, time=20))
    assert (shares[9], shares[-1]) == pytest.approx((0.01, 0.9))


@slow
def test_with_an_elite_the_best_never_gets_worse():
    steps = evolve("genetic:generations=12,population=3,crossover=1,tries=1,mutation=0.3")[2]
    fitness = [step.value[0] for step in steps]
    assert fitness == sorted(fitness)


@slow
def test_the_svg_and_the_time_lapse_hold_the_drawing():
    subject, outcome, _ = evolve(SOLVERS[1])
    drawn = ElementTree.fromstring(ART.export(subject, outcome.answer, ".svg"))[1:]
    points = [[GRID * float(n) for n in each.get("points").split()] for each in drawn]
    assert points == outcome.answer.best.drawing[:, 4:].tolist()
    assert Image.open(io.BytesIO(ART.export(subject, outcome.answer, ".gif"))).n_frames > 10


@slow
@pytest.mark.parametrize(("size", "corners"), [((1, 1), 3), ((90, 1), 6), ((2, 70), 12)])
def test_pictures_of_any_shape_are_drawn(size, corners):
    content = encoded(Image.linear_gradient("L").resize(size))
    problem = load_problem("art", {"polygons": 5, "corners": corners})
    assert evolve(SOLVERS[1], content, problem=problem)[1].status == "solved"


@slow
def test_a_damaged_checkpoint_never_reaches_native_code():
    subject, outcome, _ = evolve(SOLVERS[0], stop_after=1)
    whole = ART.export(subject, outcome.answer, ".art")
    outcome.answer.population[0][0, 5] = GRID * subject.size[1] + 1
    for content in whole[:-9], files.MAGIC, ART.export(subject, outcome.answer, ".art"):
        with pytest.raises(BadInput, match="damaged"):
            list(ART.read(Source(content)))


@slow
@pytest.mark.parametrize("flags", [[], ["--terminal"], ["--watch"]])
def test_ctrl_c_saves_the_work_so_far(tmp_path, monkeypatch, flags):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    load_solver("genetic", ART)
    out = f"out={tmp_path / 'a,b.art'},{tmp_path / 'a.png'}"
    command = [*PLYGROUND, "solve", "art", "sunset", "--solver", "genetic:generations=99999"]
    with subprocess.Popen([*command, *flags, "-o", out], stdout=subprocess.DEVNULL) as running:
        eventually(lambda: psutil.Process(running.pid).cpu_times().user > 5)
        running.send_signal(signal.SIGINT)
    assert Image.open(tmp_path / "a.png").size == (160, 120)
    (result,) = json_lines("solve", "art", tmp_path / "a,b.art", "--time", "0")
    assert result["generation"] > 0 and result["fitness"] > 0.95


def test_a_photo_is_turned_upright_and_shrunk():
    image, exif = Image.new("RGB", (800, 400), "blue"), Image.Exif()
    image.paste("red", (0, 0, 400, 400))
    exif[0x0112] = 6
    pixels = read_photo(encoded(image, "JPEG", exif=exif), 50, 500)
    assert pixels.shape == (100, 50, 3)
    assert (pixels[0, 0].argmax(), pixels[-1, 0].argmax()) == (0, 2)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "rgb"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", [255, 255, 255]),
        ("I;16", 257 * 100, "PNG", [100, 100, 100]),
        ("I", 100, "TIFF", [100, 100, 100]),
        ("F", 0.4, "TIFF", [102, 102, 102]),
        ("CMYK", (255, 0, 0, 0), "TIFF", [0, 255, 255]),
        ("1", 1, "BMP", [255, 255, 255]),
    ],
)
def test_every_kind_of_pixel_becomes_rgb(mode, colour, kind, rgb):
    assert read_photo(encoded(Image.new(mode, (4, 4), colour), kind), 9, 9)[0, 0].tolist() == rgb


def test_a_phones_own_format_is_refused_with_what_to_do():
    with pytest.raises(BadInput, match=r"HEIC.*save the picture as JPEG"):
        read_photo(b"\0\0\0\x18ftypheic" + bytes(99), 9, 9)


def test_what_is_no_picture_or_too_large_is_refused():
    whole = encoded(Image.linear_gradient("L"))
    large = encoded(Image.new("1", (9000, 9000)))
    for content, words in (b"", "not a picture"), (whole[:200], "damaged"), (large, "megapixels"):
        with pytest.raises(BadInput, match=words):
            read_photo(content, 9, 9)
