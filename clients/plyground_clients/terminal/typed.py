"""Reads what a player types during a match."""

import re
from collections.abc import Sequence

from plyground import BadInput
from plyground.notation import find_move

COMMANDS = {
    "moves": "list the legal moves",
    "board": "show the board and the clocks again; so does Enter",
    "hint": "suggest a move, and say why",
    "rules": "explain the game",
    "say": "chat: say good luck",
    "draw": "offer a draw, or accept one",
    "takeback": "ask to take back your last move, or agree to it",
    "decline": "refuse an offer, or withdraw your own",
    "resign": "give up",
    "abort": "call the match off, before everyone has moved",
    "rematch": "play again, once the match is over",
    "switch": "hand over to the next player at this keyboard",
    "help": "show this list",
    "quit": "leave; an unfinished match can be resumed",
}
_ALIASES = {"": "board", "?": "help", "q": "quit", "exit": "quit", "undo": "takeback"}
#: The answers to "Play again?"
_ONCE_OVER = {"y": "rematch", "yes": "rematch", "again": "rematch", "n": "quit", "no": "quit"}
_LONGEST_RUN = 1000


def read_command(line: str, legal: Sequence[str], over: bool) -> tuple[str, str] | None:
    """The command on a line and the text after it, or None if the line is meant as a move.

    Where a game has a move called `draw`, that is the move and `/draw` is the command.
    """
    if line.casefold() in map(str.casefold, legal):
        return None
    word, _, rest = line.removeprefix("/").partition(" ")
    word = (_ALIASES | _ONCE_OVER if over else _ALIASES).get(word.lower(), word.lower())
    # "draw 2" is a mistyped move, not an offer.
    return (word, rest.strip()) if word == "say" or (word in COMMANDS and not rest) else None


def read_run(line: str, legal: Sequence[str]) -> list[str]:
    """The moves of a real-time game.

    >>> read_run("Right*2 jump", ["right", "jump"])
    ['right', 'right', 'jump']
    """
    moves: list[str] = []
    for word in re.sub(r"\s*\*\s*", "*", line).split():
        found = re.fullmatch(r"([^*]+)(?:\*([1-9][0-9]{0,8}))?", word)
        if not found:
            raise BadInput("repeat a move by writing MOVE*N, with N from 1")
        move, times = found[1], int(found[2] or 1)
        if len(moves) + times > _LONGEST_RUN:
            raise BadInput(f"a line holds at most {_LONGEST_RUN} moves")
        try:
            move = find_move(move, legal)
        except BadInput:
            if not moves:  # a later one may have become legal by then; the server will judge
                raise
        moves += [move] * times
    return moves


def help_text() -> str:
    commands = [f"  {name:<9} {meaning}" for name, meaning in COMMANDS.items()]
    return "\n".join(["Type a move (case and separators do not matter), or one of:", *commands])
