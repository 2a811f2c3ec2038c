"""A problem whose input says how its solver is to misbehave."""

import os
import time
from pathlib import Path

from plyground import Outcome, Problem, Solver


class Errand(Problem):
    solver = "obliging"

    def read(self, source):
        return source.text.splitlines()

    def check(self, instance, answer):
        return "it is wrong" if answer == "wrong" else None

    def report(self, instance, outcome):
        return {"answer": outcome.answer}

    def text(self, instance, answer):
        return str(answer)


class Obliging(Solver):
    @classmethod
    def objection(cls, problem):
        return None

    def solve(self, attempt):
        yield from ()
        print("chatter")
        os.write(1, b"more chatter")
        errand, _, rest = attempt.instance.partition(" ")
        while errand == "hang" or (errand == "search" and not attempt.expired()):
            attempt.counters["pid"] = os.getpid()
            time.sleep(0.01)
        match errand:
            case "search":
                return Outcome("gave up")
            case "crash":
                os.abort()
            case "raise":
                Path("/no/such/secret").read_text()
            case "eat":
                bytearray(1 << 31)
            case "load":
                attempt.off_the_clock(time.sleep, float(rest))
            case "size":
                return Outcome("solved", len(rest))
            case "flood":
                return Outcome("solved", "é" * int(rest))
            case "nice":
                return Outcome("solved", os.nice(0))
        return Outcome("solved", attempt.instance)
