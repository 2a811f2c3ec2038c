"""Portable Draughts Notation, read as loosely as people write it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from plyground import BadInput, Played
from plyground_plugins.formats import records
from plyground_plugins.formats.movetext import Entry, Syntax
from plyground_plugins.formats.tagged import NOISE, Replay, Tagged
from plyground_plugins.games.checkers import board, fen
from plyground_plugins.games.checkers.board import START, WHITE, Position
from plyground_plugins.games.checkers.formats.moves import NUMERIC, meant, squares
from plyground_plugins.games.checkers.game import Checkers
from plyground_plugins.games.checkers.state import State

#: Black's score comes first, since Black moves first. Some count two points for a win.
_RESULTS = {
    **dict.fromkeys(("1-0", "2-0"), (1.0, 0.0)),
    **dict.fromkeys(("0-1", "0-2"), (0.0, 1.0)),
    **dict.fromkeys(("1/2-1/2", "1-1", "½-½", "0.5-0.5", "1/2"), (0.5, 0.5)),
    "0-0": (0.0, 0.0),
}
_WORDED = {
    **dict.fromkeys(("black wins", "red wins"), (1.0, 0.0)),
    "white wins": (0.0, 1.0),
    **dict.fromkeys(("draw", "drawn"), (0.5, 0.5)),
}
#: Words are a result only where no moves follow, since a problem may be headed `White wins`.
_ENDINGS = "|".join(
    [
        *(" ?[-\u2013] ?".join(map(re.escape, result.split("-"))) for result in _RESULTS),
        rf"(?i:{'|'.join(_WORDED)})(?=\.?\s*+(?:\[\w++ *+\"|\Z))",
    ]
)
#: It begins on a dark square, as no game of Othello does.
_LETTERED = r"(?:[aceg][1357]|[bdfh][2468])(?:[-x:]?[a-h][1-8])++"
#: A move number without its full stop.
_BARE_NUMBER = r"[0-9]{1,3}+(?=\s++[0-9]{1,2}+[-xX])"
#: It begins a comment at the start of a line or before words. Books also put it between moves.
_SEMICOLON = (
    rf"(?<![^\n]);|;(?![ \t]*+(?:{_ENDINGS}))"
    r"(?:(?=[ \t]*+[^\s0-9({\[*])|(?<=[ \t];)(?=[^\n;({\[]{0,200}?[^\W\d]{2}))"
)
_FEN = re.compile(r"\s*[BW?]\s*:", re.IGNORECASE)


class Pdn(Tagged):
    name = "pdn"
    endings = (".pdn",)
    game = Checkers(auto_draw=False)  # real games play on past a repetition
    game_name = "checkers"
    game_type = "21"
    variants = ("english", "american", "checkers", "english draughts", "american checkers")
    words = re.compile(rf"({NUMERIC}(?![-0-9])|{_LETTERED})|{NOISE}|{_BARE_NUMBER}|(\S+)")
    syntax = Syntax(_ENDINGS, words, line_comment=f"%|{_SEMICOLON}")

    def claims_type(self, number: str) -> bool:
        return number in self.variants or number in map(str, range(20, 50))

    def claims(self, entry: Entry, words: Sequence[str]) -> bool:
        opens = words and (squares(words[0]) or re.fullmatch(_LETTERED, words[0]))
        return bool(opens or _FEN.match(entry.tags().get("FEN", "")))

    def read_scores(self, written: str) -> tuple[float, float] | None:
        written = written.strip(" .").lower()
        figures = "".join(written.split()).replace("\u2013", "-").replace(":", "-")
        return _RESULTS.get(figures) or _WORDED.get(written)

    def name_tags(self, tags: dict[str, str]) -> Sequence[str]:
        """Tournament sets are red and white, and Red is the side that begins."""
        return ("Red", "White") if "Black" not in tags else super().name_tags(tags)

    def write_scores(self, scores: Sequence[float]) -> str:
        black, white = scores
        return "1-0" if black > white else "0-1" if white > black else "1/2-1/2" if black else "0-0"

    def replay(self, tags: dict[str, str], words: Sequence[str]) -> Replay:
        kind = tags.get("GameType", "").upper().replace(" ", "")
        if kind.split(",")[1:4] not in ([], ["B", "8", "8"]):
            raise BadInput(f"its GameType, {records.quoted(kind)}, has other sides or squares")
        try:
            return self._replay(tags.get("FEN"), words)
        except BadInput:
            if variant := _variant(tags.get("FEN"), words):
                raise self.other_game(variant) from None
            raise

    def _replay(self, setup: str | None, words: Sequence[str]) -> Replay:
        start = position = _set_up(setup, words) if setup else START
        played = []
        for ply, word in enumerate(words):
            try:
                move = meant(position, word)
            except BadInput as why:
                side = board.SIDES[position.turn]
                raise records.bad_move(ply // 2 + 1, side, word, str(why)) from None
            played.append(Played(position.turn, move))
            position = board.after(position, board.path(move))
        final = None if any(board.mobile(position)) else self.game.scores(State.at(position))
        return Replay(None if start == START else fen.write(start), played, final)


def _set_up(text: str, words: Sequence[str]) -> Position:
    """Where `?` is to move, the first move shows who is. Without one it is Black, as usual."""
    turn, colon, pieces = text.partition(":")
    try:
        if turn.strip() != "?":
            return fen.read(text)
        position = fen.read(f"B{colon}{pieces}")
    except BadInput as error:
        raise BadInput(f"its FEN tag is wrong: {error}") from None
    first = squares(words[0]) if words else ()
    whites = first and board.BIT.get(first[0], 0) & position.white
    return replace(position, turn=WHITE) if whites else position


def _variant(setup: str | None, words: Sequence[str]) -> str | None:
    """The other kind of draughts that squares which make no English game point to."""
    listed = [int(number) for number in re.findall("[0-9]{1,2}", setup or "")]
    named = [square for word in words for square in squares(word)]
    beyond = {square for square in listed + named if square > 32}
    opening = named[0] if named and not setup else 0
    # One such square in a game that opens properly is more likely a slip of the pen.
    if len(beyond) > 1 or max(listed, default=0) > 32 or opening > 30:
        wide = sum(square > 50 for square in beyond) > 1
        return "Canadian draughts (12x12)" if wide else "international draughts (10x10)"
    if words and re.fullmatch(_LETTERED, words[0]):
        return "a game on lettered squares, such as Russian or Brazilian draughts"
    if 21 <= opening <= 24:
        return "a game that White begins, such as Italian or Spanish draughts"
    return None
