"""A cryptarithm as a model with a variable for each letter, and no variables for the carries.

The last k columns must work out on their own, whatever they carry, which prunes from the right.
The whole must stay within reach of the digits that are left, which prunes from the left.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from plyground.constraints import Model
from plyground_plugins.solvers.cryptarithm.equation import Equation, Term, total


def model_of(equation: Equation) -> Model:
    """The letters come in the order in which they are best tried."""
    terms, initials = equation.terms(), equation.initials()
    longest = max(map(len, equation.words()))
    if is_sum := all(sum(not word.isdecimal() for word in words) <= 1 for _, words in terms):
        weights, constant = _weights(terms, equation.letters())
        letters = sorted(weights, key=lambda letter: -abs(weights[letter]))
    else:
        letters = _letters(_tails(terms, longest))
    model = Model({letter: range(letter in initials, 10) for letter in letters})
    model.all_different(letters, name="a different digit for each letter")

    # Of the tails that have the same letters, the longest says all that the others do.
    widths = {(*_letters(_tails(terms, width)),): width for width in range(1, longest + 1)}
    for scope, width in widths.items():
        if 0 < len(scope) < len(letters):
            test = _ends_right(_tails(terms, width), scope, 10**width)
            model.require(test, *scope, name=f"column {width} from the right")
    if is_sum:
        test = _can_balance([weights[letter] for letter in letters], constant)
    else:
        test = _can_reach(terms, letters, initials)
    model.require(test, *letters, name="the equation", partial=True)
    return model


def _tails(terms: list[Term], width: int) -> list[Term]:
    return [Term(sign, tuple(word[-width:] for word in words)) for sign, words in terms]


def _letters(terms: list[Term]) -> list[str]:
    """Column by column, from the right."""
    words = [word[::-1] for term in terms for word in term.words]
    columns = (word[at : at + 1] for at in range(max(map(len, words))) for word in words)
    return [*filter(str.isalpha, dict.fromkeys(columns))]


def _weights(terms: list[Term], letters: Sequence[str]) -> tuple[dict[str, int], int]:
    """A sum comes to a constant, and so much for each unit of each letter."""
    zeros = dict.fromkeys(letters, 0)
    constant = total(terms, zeros)
    return {letter: total(terms, zeros | {letter: 1}) - constant for letter in letters}, constant


def _ends_right(terms: list[Term], letters: Sequence[str], modulus: int) -> Callable[..., bool]:
    counts: Counter[tuple[str, ...]] = Counter()
    for sign, words in terms:
        counts[words] += sign
    merged = [Term(count, words) for words, count in counts.items()]
    return lambda *digits: total(merged, dict(zip(letters, digits, strict=True))) % modulus == 0


def _can_balance(weights: list[int], constant: int) -> Callable[..., bool]:
    """The extremes give the largest free digits to the heaviest letters of one sign."""

    def test(*digits: int | None) -> bool:
        pairs = [*zip(weights, digits, strict=True)]
        known = constant + sum(weight * digit for weight, digit in pairs if digit)
        free = [digit for digit in range(10) if digit not in digits]
        gains = [weight for weight, digit in pairs if digit is None and weight > 0]
        losses = [weight for weight, digit in pairs if digit is None and weight < 0]
        most = known + _dot(gains, free[::-1]) + _dot(losses, free)
        least = known + _dot(gains, free) + _dot(losses, free[::-1])
        return least <= 0 <= most

    return test


def _dot(weights: list[int], digits: list[int]) -> int:
    return sum(weight * digit for weight, digit in zip(weights, digits, strict=False))


def _can_reach(terms: list[Term], letters: list[str], initials: set[str]) -> Callable[..., bool]:
    """A product grows with each digit, so its extremes have the free letters all low or high."""
    gains, losses = ([term for term in terms if term.sign == sign] for sign in (1, -1))

    def test(*digits: int | None) -> bool:
        pairs = [*zip(letters, digits, strict=True)]
        low = {letter: int(letter in initials) if d is None else d for letter, d in pairs}
        high = {letter: 9 if digit is None else digit for letter, digit in pairs}
        return (
            total(gains, low) + total(losses, high) <= 0 <= total(gains, high) + total(losses, low)
        )

    return test
