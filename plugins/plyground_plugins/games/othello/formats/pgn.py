"""Othello in the style of chess's PGN, with the disc counts as the result."""

import re
from collections.abc import Sequence

from plyground import BadInput
from plyground_plugins.formats import records
from plyground_plugins.formats.movetext import Entry, Syntax
from plyground_plugins.formats.tagged import Replay, Tagged
from plyground_plugins.games.othello import obf
from plyground_plugins.games.othello.board import START
from plyground_plugins.games.othello.formats import line

_BOARD = re.compile(r"\s*[-XOxo. ]{64}")


class Pgn(Tagged):
    name = "pgn"
    endings = (".pgn",)
    game = line.GAME
    game_name = line.NAME
    game_type = "50"
    variants = ("othello", "reversi", "standard", "normal", "xot")
    syntax = Syntax(
        rf"{line.RESULT}|{line.WINNER}|[0-9]{{1,2}}\.[0-9]{{1,6}}-[0-9.]{{1,9}}",
        line.WORDS,
        line_comment="[%;]",
    )
    words = line.WORDS

    def claims(self, entry: Entry, words: Sequence[str]) -> bool:
        tags = entry.tags()
        if "FEN" in tags:
            return bool(_BOARD.match(tags["FEN"]))
        if words:  # without tags it is a transcript
            return bool(entry.pairs or entry.later) and words[0].lower() in line.OPENINGS
        return sum(self.read_scores(tags.get("Result", "")) or ()) > 2

    def read_scores(self, written: str) -> tuple[float, float] | None:
        return line.read_scores(written)

    def read_reason(self, written: str) -> str | None:
        return line.read_reason(written)

    def write_scores(self, scores: Sequence[float]) -> str:
        written = f"{scores[0]:g}-{scores[1]:g}".replace("0.5-0.5", "1/2-1/2")
        if not self.read_scores(written):
            raise BadInput(f"pgn cannot hold the result {written}; use jsonl")
        return written

    def replay(self, tags: dict[str, str], words: Sequence[str]) -> Replay:
        size = tags.get("Size") or tags.get("BoardSize") or "8"
        if size.strip().lower() not in ("8", "8x8"):
            raise line.other_board(records.quoted(size))
        try:
            start = obf.read(tags["FEN"]) if "FEN" in tags else START
        except BadInput as error:
            raise BadInput(f"its FEN tag is wrong: {error}") from None
        played = line.Line(start, per_number=2)
        played.play_all(words)
        return Replay(played.position, played.moves, played.final())
