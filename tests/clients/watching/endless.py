"""A problem without a display, and solvers that take their time, for watchers to cope with."""

from threading import Event

from plyground import BadInput, Outcome, Problem, Solver, Step, option

ENTRIES = {
    "problems": {"count": "tests.clients.watching.endless:Count"},
    "solvers": {"tally": "tests.clients.watching.endless:Tally"},
}


class Count(Problem[int, int]):
    """Count up to each number."""

    solver = "tally"
    example = "5"
    strategies = ("tally", "tally:stride=2")

    def read(self, source):
        if not all(map(str.isdecimal, words := source.text.split())):
            raise BadInput("line 1: that is no number")
        return map(int, words)

    def check(self, instance, answer):
        return None if answer == instance else "it miscounted"

    def report(self, instance, outcome):
        return {"count": outcome.answer}

    def text(self, instance, answer):
        return f"counted to {answer}"


class Tally(Solver[int, int]):
    """Counts, and never asks whether to stop unless it has a limit."""

    stride: int = option(1, "How many at a time", least=1, most=4)
    miscount: bool = option(False, "Whether to be wrong")

    #: While a test holds it clear, the solver is as good as compiling.
    compiled = Event()
    compiled.set()

    @classmethod
    def objection(cls, problem):
        return None if isinstance(problem, Count) else "it only counts"

    def prepare(self, problem):
        self.compiled.wait()

    def solve(self, attempt):
        print("chatter")
        if attempt.instance % self.stride:
            return Outcome("none")
        for number in range(self.stride, attempt.instance + 1, self.stride):
            if (attempt.time is not None or not attempt.watched) and attempt.expired():
                return Outcome("gave up")
            attempt.counters["nodes"] += 1
            if attempt.watched:
                yield Step("try", "n", number)
        return Outcome("solved", attempt.instance + self.miscount)
