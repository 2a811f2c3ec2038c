"""How long help takes, in CPU time, beside a Python that does nothing.

./run bench startup [--rounds 5]
"""

import argparse
import os
import statistics
import subprocess
import sys

from plyground import registry


def cpu_seconds(arguments: list[str], rounds: int) -> float:
    """The median, after a run that leaves the bytecode which an installer would have written."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    command, spent = [sys.executable, "-P", *arguments], []
    for _ in range(1 + rounds):
        before = sum(os.times()[2:4])
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
        spent.append(sum(os.times()[2:4]) - before)
    return statistics.median(spent[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    print(f"{'python -c pass':32}{cpu_seconds(['-c', 'pass'], rounds):.2f} s")
    for words in [[], *([plugin.name] for plugin in registry.plugins("command"))]:
        line = ["plyground", *words, "--help"]
        print(f"{' '.join(line):32}{cpu_seconds(['-m', *line], rounds):.2f} s", flush=True)


if __name__ == "__main__":
    main()
