"""What being watchable costs when nobody watches, and what `solve` adds to each instance.

./run bench watching
"""

import inspect
import io
import re
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from random import Random
from types import ModuleType

from plyground import Outcome, Playthrough, Problem, Solver, ask, load_agent, load_game
from plyground_clients.solving.printing import Printer
from plyground_clients.solving.results import solve_each
from plyground_plugins.agents import alphabeta, expectimax, minimax
from plyground_plugins.agents.mcts import agent, plain

SECONDS = 2
INSTANCES = 30_000
SEARCHES = [
    ("tictactoe", "minimax:depth=4", minimax, "Minimax"),
    ("tictactoe", "alphabeta:depth=6", alphabeta, "AlphaBeta"),
    ("pig", "expectimax:depth=8", expectimax, "Expectimax"),
    ("tictactoe", "mcts:simulations=300,native=false", plain, "PlainTree"),
]


def seconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return time.process_time() - began


def untraced(module: ModuleType, name: str) -> type:
    """A class from a copy of its module, from which the compiler has dropped all tracing."""
    source, found = re.subn(r"if (search\.)?watch\b.*:", "if False:", inspect.getsource(module))
    assert found
    namespace = {"__name__": module.__name__}
    exec(source, namespace)
    return namespace[name]


def tracing(game_name: str, spec: str, module: ModuleType, name: str) -> float:
    game, kinds = load_game(game_name), [getattr(module, name), untraced(module, name)]

    def search(kind: type) -> None:
        if module is plain:
            agent.PlainTree = kind
        searcher = load_agent(spec, game)
        if module is not plain:
            searcher.__class__ = kind
        ask(searcher, Playthrough(game).turn(0, Random(1)))

    spent = dict.fromkeys(kinds, 0.0)
    while min(spent.values()) < SECONDS:
        for kind in kinds + kinds[::-1]:  # so that neither always follows the other
            spent[kind] += seconds(partial(search, kind))
    return spent[kinds[0]] / spent[kinds[1]]


class Echo(Problem[int, int]):
    """It takes no work, so all that is measured is the command's."""

    def read(self, source):
        return range(INSTANCES)

    def check(self, instance, answer):
        return None

    def report(self, instance, outcome):
        return {"answer": outcome.answer}

    def text(self, instance, answer):
        return str(answer)


class Parrot(Solver[int, int]):
    @classmethod
    def objection(cls, problem):
        return None

    def solve(self, attempt):
        yield from ()
        return Outcome("solved", attempt.instance)


def command(json: bool) -> None:
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())), Printer(json) as printer:
        for result in solve_each(Echo(), range(INSTANCES), Parrot(), None, 1, json):
            printer.result(result, numbered=True)


def main() -> None:
    for search in SEARCHES:
        print(f"{search[1]} on {search[0]}: {tracing(*search):.3f} times the untraced time")
    for label, json in (("--json", True), ("text", False)):
        least = min(seconds(partial(command, json)) for _ in range(3))
        print(f"solve, {label}: {least / INSTANCES * 1e6:.1f} µs an instance")


if __name__ == "__main__":
    main()
