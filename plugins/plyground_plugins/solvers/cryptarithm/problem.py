"""The problem `cryptarithm`: how it is read, checked and told."""

from collections.abc import Generator, Iterator, Mapping
from math import prod
from typing import Any

from plyground import Attempt, Display, Outcome, Source, Step
from plyground.constraints import ConstraintProblem, ConstraintSolver, Found, Model
from plyground_plugins.solvers.cryptarithm.display import Sum, set_out
from plyground_plugins.solvers.cryptarithm.equation import Equation, Term, read_equations
from plyground_plugins.solvers.cryptarithm.model import model_of

Digits = dict[str, int]


class Cryptarithm(ConstraintProblem[Equation, Digits]):
    """Find a different digit for each letter that makes an equation of words true."""

    solver = "backtracking:variables=first"
    example = "SEND+MORE=MONEY"
    strategies = (
        "backtracking:variables=first,inference=none",
        "backtracking:variables=first,inference=forward",
        "backtracking:variables=mrv,inference=forward",
        "backtracking:variables=weighted,inference=forward",
        "backtracking:variables=first,inference=ac3",
    )
    most_bytes = 2**16

    def read(self, source: Source) -> Iterator[Equation]:
        return read_equations(source.text)

    def model(self, instance: Equation) -> Model:
        return model_of(instance)

    def pursue(
        self, attempt: Attempt[Equation], solver: ConstraintSolver
    ) -> Generator[Step, None, Outcome[Digits]]:
        if (letters := len(attempt.instance.letters())) > 10:
            return Outcome("none", reason=f"there are {letters} letters, and only 10 digits")
        return (yield from super().pursue(attempt, solver))

    def answer(self, instance: Equation, found: Found) -> Digits:
        return {letter: found.solutions[0][letter] for letter in instance.letters()}

    def check(self, instance: Equation, answer: Digits) -> str | None:
        if answer.keys() != set(instance.letters()) or not set(answer.values()) <= set(range(10)):
            return "every letter must have a digit"
        if len(set(answer.values())) < len(answer):
            return "two letters have one digit"
        if any(len(word) > 1 and answer.get(word[0]) == 0 for word in instance.words()):
            return "a word begins with 0"
        table = {ord(letter): str(digit) for letter, digit in answer.items()}

        def worth(side: tuple[Term, ...]) -> int:
            return sum(sign * prod(int(w.translate(table)) for w in words) for sign, words in side)

        return None if worth(instance.left) == worth(instance.right) else "the two sides differ"

    def report(self, instance: Equation, outcome: Outcome[Digits]) -> Mapping[str, Any]:
        return {"assignment": outcome.answer}

    def text(self, instance: Equation, answer: Digits) -> str:
        digits = "  ".join(f"{letter}={digit}" for letter, digit in answer.items())
        return f"{set_out(instance.rows(), answer)}\n\n{digits}"

    def display(self, instance: Equation) -> Display[Digits] | None:
        return Sum(instance) if len(instance.letters()) <= 10 else None
