"""Moves as people type and write them, for any game."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from plyground.errors import BadInput, brief
from plyground.game import CHANCE, Game


def find_move(typed: str, legal: Sequence[str], written: Sequence[str] = ()) -> str:
    """The legal move that was meant. Case and separators do not matter, a path may skip its
    middle, and the parts of a move that are joined by `+` may come in any order. Each move's
    `written` form, if it has another, does as well.

    >>> find_move("22-6", ["22x15x6", "22x13"])
    '22x15x6'
    """
    if typed in legal:
        return typed
    forms = dict(zip(legal, written or legal, strict=True))
    for found in _readings(typed, legal, forms if written else {}):
        if len(found) == 1:
            return found[0]
        if found:
            either = list_moves([forms[move] for move in found], " or ")
            raise BadInput(f"{brief(typed)} is ambiguous: it could be {either}")
    raise BadInput(
        f"{brief(typed)} is not a legal move; choose from {list_moves(written or legal)}"
    )


def list_moves(moves: Sequence[str], separator: str = ", ", most: int = 24) -> str:
    more = f" and {len(moves) - most} more" if len(moves) > most else ""
    return separator.join(moves[:most]) + more


def rewrites(game: Game[Any]) -> bool:
    """A written form draws on the whole state, so a game with secrets may have none."""
    return not game.secret and game.supplies("write_move")


def write_line(game: Game[Any], state: Any, moves: Sequence[str]) -> tuple[str, ...]:
    """A line as people write it. From the first move that cannot be followed, it is left as is."""
    written = []
    for move in moves:
        seats = game.movers(state)
        if len(seats) != 1 or seats[0] == CHANCE or move not in game.moves(state, seats[0]):
            break
        written.append(game.write_move(state, move))
        state = game.play(state, seats[0], move)
    return (*written, *moves[len(written) :])


def _readings(typed: str, legal: Sequence[str], forms: dict[str, str]) -> Iterator[list[str]]:
    """The moves that fit, by ever looser standards."""
    parts = _parts(typed)
    yield [move for move in legal if parts and _spells(parts, move)]
    # Case tells a bishop's `Bc4` from a pawn's `bxc4`, unless the typist has used only one.
    for fold in (str,) if typed not in (typed.lower(), typed.upper()) else (str, str.lower):
        wanted, bare = _bare(fold(typed)), {m: _bare(fold(form)) for m, form in forms.items()}
        yield [move for move in forms if wanted == bare[move]]
        yield [move for move in forms if _restates(wanted, bare[move], move)]
    yield [move for move in legal if parts and _resembles(parts, move)]


def _bare(written: str) -> str:
    """Without the marks of captures, checks and opinions. A nought passes for the letter O."""
    return re.sub(r"[\Wx]", "", written.replace("0", "O"))


def _restates(typed: str, written: str, move: str) -> bool:
    """Whether it only says more or less of where the move begins: `Ng1f3` or `Nf3` for `Ngf3`."""
    letters = iter(move.lower())
    same_ends = len(typed) > 2 and (typed[:1], typed[-2:]) == (written[:1], written[-2:])
    return same_ends and all(letter in letters for letter in typed[1:].lower())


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
