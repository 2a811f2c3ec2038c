"""The fitness that each solver reaches on scikit-image's photographs, on one thread.

    ./run bench art [--solver annealing] [--picture chelsea] [--seed 1] [--peer 10]

The peer is a hill climber that draws the whole picture with Pillow for each change.
"""

import argparse
import io
import time
from random import Random

import numpy as np
from PIL import Image, ImageDraw
from skimage import data

from plyground import Attempt, Source, load_problem, load_solver
from plyground_plugins.solvers.art.drawing import FARTHEST, Subject


def climb(subject: Subject, seconds: float, rng: Random) -> float:
    def fitness(drawing: list[list[int]]) -> float:
        image = Image.new("RGB", subject.size, tuple(map(int, subject.ground)))
        pen = ImageDraw.Draw(image, "RGBA")
        for polygon in drawing:
            pen.polygon(polygon[4:], tuple(polygon[:4]))
        errors = np.asarray(image, np.float32) - subject.pixels
        return 1 - float(np.sqrt((errors * errors).sum(axis=2)).mean()) / FARTHEST

    most, drawing = [255] * 4 + [*subject.size] * subject.corners, []
    for _ in range(subject.polygons):
        x, y = map(rng.randrange, subject.size)
        drawing.append([*map(int, subject.pixels[y, x]), 128, *[x, y] * subject.corners])
    best, end = fitness(drawing), time.process_time() + seconds
    while time.process_time() < end:
        polygon, gene = rng.choice(drawing), rng.randrange(len(most))
        was = polygon[gene]
        polygon[gene] = min(most[gene], max(0, round(rng.gauss(was, 20))))
        if (tried := fitness(drawing)) >= best:
            best = tried
        else:
            polygon[gene] = was
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solver", action="append")
    parser.add_argument("--picture", action="append")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--peer", type=float, default=10, help="the peer's CPU seconds")
    arguments, problem = parser.parse_args(), load_problem("art")
    for name in arguments.picture or ["astronaut", "coffee", "chelsea"]:
        Image.fromarray(getattr(data, name)()).save(file := io.BytesIO(), "PNG")
        (subject,) = problem.read(Source(file.getvalue()))
        peer = climb(subject, arguments.peer, Random(arguments.seed))
        print(f"{name}, the peer: {peer:.4f} in {arguments.peer:g} s", flush=True)
        for spec in arguments.solver or ["genetic", "annealing"]:
            solver, began = load_solver(spec, problem), time.process_time()
            work = solver.run(Attempt(problem, subject, rng=Random(arguments.seed))).answer
            seconds, fitness = time.process_time() - began, subject.fitness(work.best.drawing)
            ratio = f"{(1 - fitness) / (1 - peer):.2f} of the peer's error"
            print(f"{name}, {spec}: {fitness:.4f} in {seconds:.0f} s of CPU, {ratio}", flush=True)


if __name__ == "__main__":
    main()
