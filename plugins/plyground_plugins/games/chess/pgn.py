"""Portable Game Notation: read as loosely as people write it, and written to the standard."""

import re
from collections.abc import Sequence
from itertools import accumulate, islice

import chess
from msgspec.structs import replace

from plyground import BadInput, GameRecord, Played, Source
from plyground_plugins.formats import records
from plyground_plugins.formats.movetext import Entry, Syntax
from plyground_plugins.formats.tagged import NOISE, Replay, Tagged, is_chess
from plyground_plugins.games.chess import remarks
from plyground_plugins.games.chess.game import Chess
from plyground_plugins.games.chess.state import COLOURS, SIDES, State

_RESULTS = {
    "1-0": (1.0, 0.0),
    "0-1": (0.0, 1.0),
    **dict.fromkeys(("1/2-1/2", "½-½", "0.5-0.5", "1/2"), (0.5, 0.5)),
}
_DASH = "[-\u2010-\u2014]"
_ENDINGS = "|".join(f" ?{_DASH} ?".join(map(re.escape, each.split("-"))) for each in _RESULTS)
#: Annotators' ways to write that a side does not move.
_NULL = ("--", "Z0", "0000", "@@@@")
_MOVE = (
    rf"(?:[O0o](?:{_DASH}[O0o]){{1,2}}"
    rf"|[KQRBNPkqrn♔-♟]?[a-h]?[1-8]?(?:{_DASH}|[x:×])?[a-h][1-8](?:=?[QRBNqrbn♕-♘♛-♞])?"
    rf"|{'|'.join(_NULL)})"
)
_AFTER_MOVE = r"[+#]*+(?:e\.?p\.?)?(?!\w)"
#: A move number without its full stop, en passant, a novelty, and verdicts such as `+/-`.
_MORE_NOISE = r"(?:[0-9]{1,3}+|e\.?p\.?|N|[-+=/#±∓∞⩱⩲]++)(?![^\s,;])"
_PLAIN = str.maketrans("♔♕♖♗♘♚♛♜♝♞0o:×\u2010\u2011\u2012\u2013\u2014", "KQRBNKQRBNOOxx-----", "♙♟P")
#: The tags that every game has, in order, with the value for one that is unknown.
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
_WIDTH = 79


class Pgn(Tagged):
    name = "pgn"
    endings = (".pgn",)
    game = Chess(auto_draw=False)  # real games play on past a repetition
    game_name = "chess"
    game_type = "0"
    variants = ("chess", "standard", "normal", "from position", "fromposition")
    words = re.compile(rf"({_MOVE}){_AFTER_MOVE}|{NOISE}|{_MORE_NOISE}|(\S+)")
    syntax = Syntax(_ENDINGS, words, line_comment=r";|(?<![^\n])%")

    def recognises(self, source: Source) -> bool:
        """Games without moves could be of any kind, so they count only if no others are near."""
        entries = list(islice(filter(self._is_game, self.syntax.entries(records.head(source))), 10))
        telling = [entry for entry in entries if entry.stretches or "FEN" in entry.tags()]
        return any(self.claims(entry, self._words(entry)) for entry in telling or entries)

    def claims(self, entry: Entry, words: Sequence[str]) -> bool:
        tags = entry.tags()
        if tags.get("GameType", self.game_type) != self.game_type:
            return False
        if is_chess(entry):
            return True
        if not words:
            result = tags.get("Result", "*")
            return bool(tags.keys() & SIDES) and (result == "*" or bool(self.read_scores(result)))
        try:  # a few pawn moves look just like Othello
            return "FEN" not in tags and bool(self.replay({}, words).moves)
        except BadInput:
            return False

    def read_scores(self, written: str) -> tuple[float, float] | None:
        return _RESULTS.get(re.sub(rf"{_DASH}|:", "-", "".join(written.split())))

    def write_scores(self, scores: Sequence[float]) -> str:
        white, black = scores
        if not (white or black):  # both lost, which is no draw, and the standard has no 0-0
            return "*"
        return "1-0" if white > black else "0-1" if black > white else "1/2-1/2"

    def replay(self, tags: dict[str, str], words: Sequence[str]) -> Replay:
        """No rule allows a null move, so the game stops at one, and a tag keeps the rest."""
        try:
            start = self.game.read_imported_position(tags.get("FEN", chess.STARTING_FEN))
        except BadInput as error:
            raise BadInput(f"its FEN tag is wrong: {error}") from None
        board, played = start.board(), []
        for index, word in enumerate(words):
            if word in _NULL:
                tags["Unplayed"] = " ".join(words[index:])
                tags.pop("PlyCount", None)
                break
            move = _meant(board, word)
            played.append(Played(COLOURS.index(board.turn), move.uci()))
            board.push(move)
        end = State.at(board)
        position = None if start == self.game.start() else self.game.write_position(start)
        return Replay(position, played, None if self.game.movers(end) else self.game.scores(end))

    def annotated(self, record: GameRecord, entry: Entry) -> GameRecord:
        comments: dict[int, str] = {}
        if entry.comments:
            counts = (sum(map(any, self.words.findall(stretch))) for stretch in entry.stretches)
            before = [0, *accumulate(counts)]
            for stretches, comment in entry.comments:
                index = before[stretches] - 1
                comments[index] = f"{comments.get(index, '')} {comment}"
        tags = {name: value for name, value in record.tags.items() if _ROSTER.get(name) != value}
        return remarks.read(replace(record, tags=tags), comments)

    def write_tags(self, record: GameRecord, outcome: str) -> dict[str, str]:
        tags = _ROSTER | super().write_tags(record, outcome)
        del tags["GameType"]
        return tags

    def write_moves(self, record: GameRecord, moves: Sequence[str], outcome: str) -> str:
        board = self.game.read_imported_position(record.position or chess.STARTING_FEN).board()
        words, interrupted = [], True
        for name, comment in zip(moves, remarks.write(record), strict=True):
            dots = ". " if board.turn == chess.WHITE else "... " if interrupted else ""
            number = f"{board.fullmove_number}{dots}" if dots else ""
            try:
                words.append(number + board.san_and_push(board.parse_uci(name)))
            except ValueError:
                raise BadInput(f"{records.quoted(name)} is not a legal move; use jsonl") from None
            if interrupted := bool(comment):
                words += ["{ " + comment[0], *comment[1:]]
                words[-1] += " }"
        lines = [""]
        for word in [*words, outcome]:
            if lines[-1] and len(lines[-1]) + len(word) >= _WIDTH:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".lstrip()
        return "\n".join(lines)


def _meant(board: chess.Board, word: str) -> chess.Move:
    plain = word.translate(_PLAIN)
    try:
        if move := board.parse_san(plain.capitalize() if plain[:1] in "kqrn" else plain):
            return move
        why = "is not a move"
    except chess.AmbiguousMoveError:
        why = "is ambiguous: more than one piece can make it"
    except chess.IllegalMoveError:
        why = "is illegal" if any(board.legal_moves) else "comes after the end of the game"
    except ValueError:
        why = "is not a move like e4, Nf3 or O-O"
    raise records.bad_move(board.fullmove_number, SIDES[not board.turn], word, why)
