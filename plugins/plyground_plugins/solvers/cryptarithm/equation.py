"""An equation of words, and how it is read."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from math import prod
from typing import NamedTuple

from plyground import BadInput
from plyground._bundled import brief

_LONGEST_TERM = 100
_SYMBOLS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", '"': " "})
_RULE = re.compile(r"[-=_─—]{3,}")


class Term(NamedTuple):
    """Words that are multiplied together. Digits in a word stand for themselves."""

    sign: int
    words: tuple[str, ...]


class Equation(NamedTuple):
    left: tuple[Term, ...]
    right: tuple[Term, ...]

    def terms(self) -> list[Term]:
        """With all of them on the left, so that they add up to nothing."""
        return [*self.left, *(Term(-sign, words) for sign, words in self.right)]

    def words(self) -> list[str]:
        return [word for term in self.terms() for word in term.words]

    def letters(self) -> list[str]:
        return [*dict.fromkeys(filter(str.isalpha, "".join(self.words())))]

    def initials(self) -> set[str]:
        """The letters that cannot be 0. A word of one letter has no leading zero."""
        return {word[0] for word in self.words() if len(word) > 1 and word[0].isalpha()}

    def rows(self) -> list[tuple[str, str]]:
        """Each word, after the symbol that precedes it."""
        rows = []
        for opening, side in ("", self.left), ("=", self.right):
            for at, (sign, words) in enumerate(side):
                symbol = (opening if at == 0 else "") + ("-" if sign < 0 else "+" * bool(at))
                rows += [(symbol, words[0]), *(("×", word) for word in words[1:])]
        return rows


def spelt(word: str, digits: Mapping[str, int]) -> str:
    return "".join(str(digits.get(letter, letter)) for letter in word)


def total(terms: list[Term] | tuple[Term, ...], digits: Mapping[str, int]) -> int:
    return sum(sign * prod(int(spelt(word, digits)) for word in words) for sign, words in terms)


def read_equations(text: str) -> Iterator[Equation]:
    """One to a line, or set out as a sum with a rule above its total."""
    text = unicodedata.normalize("NFC", text).translate(_SYMBOLS)
    lines = [line.partition("#")[0].strip(" \t,;") for line in text.split("\n")]
    above: list[tuple[int, str]] = []
    rows = ((number, line) for number, line in enumerate(lines, start=1) if line)
    begun = False
    for number, line in rows:
        if _RULE.fullmatch(line):
            signed = (row if row[0] in "+-*" or row[-1] in "+-*" else f"+{row}" for _, row in above)
            line = re.sub(r"([-+*])\s*\+", r"\1", "".join(signed)) + "=" + next(rows, (0, ""))[1]
        elif "=" not in line:
            above.append((number, line))
            continue
        else:
            _refuse([(at, row) for at, row in above if begun or "+" in row])  # others are titles
        try:
            yield _equation(line)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
        above, begun = [], True
    _refuse(above)


def _refuse(strays: list[tuple[int, str]]) -> None:
    for number, line in strays:
        raise BadInput(f"line {number}: {brief(line)} has no =; write it like SEND+MORE=MONEY")


def _equation(line: str) -> Equation:
    if stray := re.search(r"[^\w\s+*=-]|_", line):
        raise BadInput(f"{stray[0]!r} cannot be used; there are letters, digits, +, -, * and =")
    if len(sides := re.split("==?", line)) != 2:
        raise BadInput("there must be exactly one =")
    if line != line.lower():  # letters are kept as typed, unless that would tell `a` from `A`
        sides = [side.upper() for side in sides]
    equation = Equation(*map(_side, sides))
    if not equation.letters():
        raise BadInput("there are no letters to find")
    return equation


def _side(written: str) -> tuple[Term, ...]:
    written = written.strip()
    _, *parts = re.split(r"([-+])", written if written.startswith(("+", "-")) else f"+{written}")
    terms = []
    for symbol, product in zip(parts[::2], parts[1::2], strict=True):
        words = tuple(word.strip() for word in product.split("*"))
        for word in words:
            if not word:
                raise BadInput("a word is missing beside a sign")
            if not all(each.isalpha() or each in "0123456789" for each in word):
                raise BadInput(f"{brief(word)} is not one word; put +, - or * between words")
        if sum(map(len, words)) > _LONGEST_TERM:
            raise BadInput(f"a word or a product has {_LONGEST_TERM} letters at most")
        terms.append(Term(-1 if symbol == "-" else 1, words))
    return tuple(terms)
