"""Reads moves as people type them, for any game."""

import re
from collections.abc import Sequence

from plyground.errors import BadInput, brief


def find_move(typed: str, legal: Sequence[str]) -> str:
    """The legal move that was meant. Case and separators do not matter, a path may skip its
    middle, and the parts of a move that are joined by `+` may come in any order.

    >>> find_move("22-6", ["22x15x6", "22x13"])
    '22x15x6'
    """
    if typed in legal:
        return typed
    parts = _parts(typed)
    for fits in (_spells, _resembles):
        found = [move for move in legal if parts and fits(parts, move)]
        if len(found) == 1:
            return found[0]
        if found:
            raise BadInput(f"{brief(typed)} is ambiguous: it could be {list_moves(found, ' or ')}")
    raise BadInput(f"{brief(typed)} is not a legal move; choose from {list_moves(legal)}")


def list_moves(moves: Sequence[str], separator: str = ", ", most: int = 24) -> str:
    more = f" and {len(moves) - most} more" if len(moves) > most else ""
    return separator.join(moves[:most]) + more


def _parts(move: str) -> list[str]:
    spaced = re.sub(r"(?<=\d)x(?=\d)", " ", move.casefold())
    squares = re.sub(r"\b([^\W\d])[\s,]+(?=\d)", r"\1", spaced)  # "e 6" is e6
    return re.findall(r"[^\W\d]+\d*|\d+", squares)


def _spells(parts: list[str], move: str) -> bool:
    return parts == _parts(move)


def _resembles(parts: list[str], move: str) -> bool:
    if re.search(r"\w\+\w", move):
        return sorted(parts) == sorted(_parts(move))
    return _shortens(parts, _parts(move))


def _shortens(short: list[str], full: list[str]) -> bool:
    if len(short) < 2 or len(full) < 3 or (short[0], short[-1]) != (full[0], full[-1]):
        return False
    middle = iter(full[1:-1])
    return all(part in middle for part in short[1:-1])
