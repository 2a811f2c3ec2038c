"""Regression and clustering of a large table, from the command's start to its exit.

    ./run bench tables [--rows 1000000] [--columns 8]

The peer is a script that reads the clean file with NumPy and fits it with scikit-learn.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

PEER = """
import sys, numpy, sklearn.cluster, sklearn.linear_model
table = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
if sys.argv[2] == "kmeans":
    sklearn.cluster.KMeans(5, n_init=1).fit(table)
else:
    sklearn.linear_model.LinearRegression().fit(table[:, :-1], table[:, -1])
"""


def timed(*arguments: object) -> tuple[float, float]:
    """Seconds on the wall, and of CPU."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began, sum(os.times()[2:4]) - used


def write(folder: Path, rows: int, columns: int) -> dict[str, Path]:
    rng, files = np.random.default_rng(1), {}
    table = rng.normal(0, 20, (5, columns))[rng.integers(5, size=rows)]
    table += rng.normal(0, 5, table.shape)
    files["clean"], header = folder / "clean.csv", ",".join(f"x{n}" for n in range(columns))
    np.savetxt(files["clean"], table, "%.2f", ",", header=header, comments="")
    text = files["clean"].read_text().replace(",", ";").replace(".", ",").replace(";0,00", ";")
    files["spreadsheet"] = folder / "spreadsheet.csv"
    files["spreadsheet"].write_text(f"A title\n\n{text}", "utf-8-sig", newline="\r\n")
    return files


def write_ratings(file: Path, rows: int) -> None:
    """As MovieLens lays them out. Each user rates 200 of 4,000 films, by one of four tastes."""
    rng = np.random.default_rng(1)
    users = np.arange(rows) // 200
    films = np.concatenate([rng.choice(4000, 200, replace=False) for _ in range(users[-1] + 1)])[
        :rows
    ]
    stars = rng.normal(rng.normal(3.5, 0.7, (4, 4000))[users % 4, films]).round().clip(1, 5)
    times = rng.integers(9 * 10**8, 10**9, rows)
    np.savetxt(file, np.column_stack([users, films, stars, times]), "%d", "::")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--columns", type=int, default=8)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files = write(Path(folder), arguments.rows, arguments.columns)
        for problem in "regression", "kmeans":
            peer, _ = timed("-c", PEER, files["clean"], problem)
            for kind, file in files.items():
                wall, cpu = timed("-m", "plyground", "solve", problem, file, "--json")
                print(
                    f"{problem}, {kind} file: {wall:.1f} s ({cpu:.1f} of CPU),"
                    f" {wall / peer:.1f} times the peer's {peer:.1f}",
                    flush=True,
                )
        write_ratings(file := Path(folder) / "ratings.dat", arguments.rows)
        wall, cpu = timed("-m", "plyground", "solve", "kmeans", file, "--json")
        print(f"kmeans, ratings: {wall:.1f} s ({cpu:.1f} of CPU)")


if __name__ == "__main__":
    main()
