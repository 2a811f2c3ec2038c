"""A game tree typed as nested lists, as a game that any agent can search."""

import ast
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from plyground import CHANCE, BadInput, OpenGame, option
from plyground.errors import brief

#: What `analyse` calls it. It is no plugin, so that no lobby offers it.
NAME = "tree"
EXAMPLE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
_LONGEST, _DEEPEST, _LARGEST = 100_000, 40, 100_000
_MOVERS = {"max": 0, "min": 1, "chance": CHANCE}
_SIMULATIONS_A_LEAF = 20


class Place(NamedTuple):
    node: int


class _Node(NamedTuple):
    depth: int
    #: None at a leaf.
    mover: int | None = None
    value: float = 0.0
    #: Each move, with the number of the node that it leads to.
    moves: Mapping[str, int] = {}
    odds: Mapping[str, float] = {}


class Textbook(OpenGame[Place]):
    """A small tree as in a textbook. A number is a leaf, worth that much to MAX.

    A list is a choice. Braces are chance: {3, 9} is even, and {1/4: 3, 3/4: 9} gives the odds.
    """

    title = "Typed tree"
    for_points = True
    tree: str = option(EXAMPLE, "The tree, as nested lists")
    levels: str = option(
        "max,min", "Who moves at each level of lists: max, min or chance, repeated"
    )

    def validate(self) -> None:
        if self._nodes[0].mover in (None, CHANCE):
            raise BadInput(f"a tree begins with a choice for MAX or MIN, as in {EXAMPLE}")

    def start(self) -> Place:
        return Place(0)

    def movers(self, state: Place) -> tuple[int, ...]:
        mover = self._nodes[state.node].mover
        return () if mover is None else (mover,)

    def moves(self, state: Place, seat: int) -> Sequence[str]:
        return list(self._nodes[state.node].moves)

    def play(self, state: Place, seat: int, move: str) -> Place:
        return Place(self._nodes[state.node].moves[move])

    def scores(self, state: Place) -> Sequence[float]:
        value = self._nodes[state.node].value
        return value, 0 - value

    def odds(self, state: Place) -> Mapping[str, float]:
        return self._nodes[state.node].odds

    @property
    def chance(self) -> bool:
        return any(node.mover == CHANCE for node in self._nodes)

    @property
    def sides(self) -> tuple[str, ...]:
        return "MAX", "MIN"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        node = self._nodes[view["node"]]
        return "\n".join(f"{move}  {self._written(child)}" for move, child in node.moves.items())

    def agent_options(self) -> dict[str, Any]:
        """What makes a search the textbook's: one pass, to the leaves, from left to right."""
        leaves = sum(node.mover is None for node in self._nodes)
        depth = self._nodes[-1].depth
        return {"depth": depth, "shuffle": False, "simulations": _SIMULATIONS_A_LEAF * leaves}

    def _written(self, number: int) -> str:
        node = self._nodes[number]
        if node.mover is None:
            return f"{node.value:g}"
        parts = {move: self._written(child) for move, child in node.moves.items()}
        if node.mover == CHANCE:
            return "{" + ", ".join(f"{node.odds[m]:.3g}: {p}" for m, p in parts.items()) + "}"
        return f"[{', '.join(parts.values())}]"

    @cached_property
    def _nodes(self) -> list[_Node]:
        """Level by level. Node A has the moves a1, a2 and so on, node B has b1, b2."""
        movers, names = _read_levels(self.levels), _names()
        nodes, queue = [], [(_parse(self.tree), 0, 0)]
        for written, depth, level in queue:
            if depth > _DEEPEST:
                raise BadInput(f"a tree may be at most {_DEEPEST} levels deep")
            if (branches := _branches(written)) is None:
                nodes.append(_Node(depth, value=_number(written)))
                continue
            is_list, name = isinstance(written, ast.List | ast.Tuple), next(names)
            moves = {f"{name.lower()}{n + 1}": len(queue) + n for n in range(len(branches))}
            odds = dict(zip(moves, _odds(written, len(moves)), strict=True))
            mover = movers[level % len(movers)] if is_list else CHANCE
            nodes.append(_Node(depth, mover, 0.0, moves, odds))
            queue += [(branch, depth + 1, level + is_list) for branch in branches]
        return nodes


def _names() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _read_levels(text: str) -> list[int]:
    words = text.lower().replace(",", " ").split()
    if not words or set(words) - set(_MOVERS):
        raise BadInput(f"levels are max, min or chance, as in max,chance,min, not {brief(text)}")
    return [_MOVERS[word] for word in words]


def _parse(text: str) -> ast.expr:
    if len(text) > _LONGEST:
        raise BadInput(f"a tree may have at most {_LONGEST:,} characters")
    try:
        return ast.parse(" ".join(text.replace("−", "-").split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadInput(
            f"{brief(text)} is not a tree; check its brackets and commas against {EXAMPLE}"
        ) from None


def _branches(written: ast.expr) -> list[ast.expr] | None:
    """None for a leaf."""
    if isinstance(written, ast.Dict):
        branches = written.values
    elif isinstance(written, ast.List | ast.Tuple | ast.Set):
        branches = written.elts
    else:
        return None
    if not branches:
        raise BadInput(f"the tree has an empty {ast.unparse(written)}; a leaf is a number")
    return branches


def _odds(written: ast.expr, branches: int) -> list[float]:
    if not isinstance(written, ast.Dict):
        return [1 / branches] * branches
    odds = [_number(key) if key else 0.0 for key in written.keys]
    if min(odds) <= 0 or not math.isclose(sum(odds), 1, abs_tol=0.0101):  # thirds come as 0.33
        raise BadInput(f"the odds in {brief(ast.unparse(written))} must be above 0 and add up to 1")
    return [share / sum(odds) for share in odds]


def _number(written: ast.expr) -> float:
    over, under = written, None
    if isinstance(written, ast.BinOp) and isinstance(written.op, ast.Div):
        over, under = written.left, written.right
    try:
        value = ast.literal_eval(over) / (ast.literal_eval(under) if under else 1)
    except (ValueError, TypeError, ArithmeticError, RecursionError):
        value = None
    if not isinstance(value, float) or abs(value) > _LARGEST:
        raise BadInput(
            f"the tree has something that is not a number within ±{_LARGEST:,} "
            f"at character {written.col_offset + 1}"
        )
    return value
