"""The Generic Game Format of the GGS server: `(;GM[Othello]PB[Ann]RE[+2]B[f5/0.5/3.1];)`."""

import re
from collections.abc import Callable, Iterator, Sequence

from plyground import BadInput, Format, GameRecord, Played, Skipped, Source, Thought
from plyground_plugins.formats import dates, records
from plyground_plugins.formats.escapes import Escapes
from plyground_plugins.formats.movetext import MOST_CHARACTERS, MOST_TAGS
from plyground_plugins.games.othello import obf
from plyground_plugins.games.othello.board import PASS, START, State
from plyground_plugins.games.othello.formats import line

_ESCAPES = Escapes("];")
#: `(;)` begins no game: it is a wink in a name or a comment.
_GAME = re.compile(r"\(;(?!\))((?:[^(]++|\((?!;)|\(;\))*+)")
_PROPERTY = re.compile(r"([A-Za-z]{1,64}+)\s*+\[((?:[^\]\\]++|\\.)*+)\]", re.DOTALL)
_PROPERTIES = re.compile(rf"(?:[\s;]*+{_PROPERTY.pattern})*+\s*+", re.DOTALL)
_OTHELLO = re.compile(r"\bGM\s*+\[\s*+(?:othello|reversi)\s*+\]", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,3}(?:\.[0-9]*+)?")
_SPAN = re.compile(r"(?:(?:([0-9]{1,3}):)?([0-9]{1,4}):)?([0-9]{1,7}(?:\.[0-9]*+)?)")
_SEATS = {"B": 0, "W": 1}
#: The properties that other formats know by a name. The rest keep their two letters.
_TAGS = {"PC": "Site", "DT": "Date", "RB": "BlackRating", "RW": "WhiteRating"}
_FLAGS = {"resign": "r", "timeout": "t", "agreement": "s"}
_REASONS = {flag: reason for reason, flag in _FLAGS.items()}
_DATE = "%Y.%m.%d_%H:%M:%S.UTC"


class Ggf(Format):
    name = "ggf"
    endings = (".ggf",)

    def recognises(self, source: Source) -> bool:
        before, _, games = records.head(source).partition("(;")
        return "[" not in before and bool(_OTHELLO.search(games))  # not inside another format's tag

    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        games = (game[1] for game in _GAME.finditer(source.text))
        return records.each(games, _record, "(;GM[Othello] ... ;)")

    def write(self, record: GameRecord) -> str:
        records.moves_to_write(record, line.GAME, line.NAME, self.name)
        tags, start = record.tags, obf.read(record.position) if record.position else START
        letters = obf.write(start).replace("X", "*")
        rows = [letters[at : at + 8] for at in range(0, 64, 8)]
        header = {
            "GM": "Othello",
            "PC": tags.get("Site"),
            "DT": None if record.started is None else dates.write(record.started, _DATE),
            "PB": record.players[0].name,
            "PW": record.players[1].name,
            "RB": tags.get("BlackRating"),
            "RW": tags.get("WhiteRating"),
            "TI": tags.get("TI") or (record.clock and "/".join(map(_span, record.clock)) + "/"),
            **{name: tags.get(name) for name in ("TB", "TW")},
            "TY": tags.get("TY", "8"),
            **{name: tags.get(name) for name in ("KB", "KW", "KM")},
            "RE": _write_result(record),
            "BO": f"8 {' '.join(rows)} {letters[-1]}",
        }
        told = [f"{name}[{_ESCAPES.escape(value)}]" for name, value in header.items() if value]
        return "".join(["(;", *told, *map(_write_move, record.moves), ";)\n"])


def _record(written: str) -> GameRecord:
    found, moves = _parse(written)
    if not _OTHELLO.fullmatch(f"GM[{(game := found.pop('GM', 'Othello'))}]"):
        raise BadInput(f"this is the game {records.quoted(game)}, not Othello in GGF")
    kind = found.get("TY", "8").strip().lower()
    if (size := re.search("[0-9]{1,3}", kind)) and size[0] != "8":
        raise line.other_board(_shape(size[0]))
    if "a" in kind.replace("rand", ""):
        raise BadInput("this is anti-Othello, in which fewer discs win")
    played = line.Line(_read_board(found.pop("BO")) if "BO" in found else START)
    for seat, text in moves:
        move, _, rest = text.partition("/")
        score, _, time = rest.partition("/")
        thought = {"score": float(score)} if score and _NUMBER.fullmatch(score.strip()) else None
        played.play(move.strip(), seat, round(1000 * _seconds(time)) if time else 0, thought)
    margin, _, flag = found.get("RE", "").replace(" ", "").partition(":")
    scores = None
    if _NUMBER.fullmatch(margin):
        del found["RE"]
        scores = line.discs(float(margin))
    if kind == "8":
        found.pop("TY", None)
    base, increment, *_ = *map(_seconds, found.get("TI", "").split("/", 2)), 0.0
    date = found.get("DT", "").strip()
    return played.record(
        (found.pop("PB", None), found.pop("PW", None)),
        scores,
        _REASONS.get(flag.lower()),
        float(date) if re.fullmatch("[0-9]{9,10}", date) else dates.read(date),
        clock=(base, increment) if 0.001 <= base <= 30 * 86400 and increment <= 86400 else None,
        tags={_TAGS.get(name, name): value for name, value in found.items()},
    )


def _parse(written: str) -> tuple[dict[str, str], list[tuple[int, str]]]:
    """The properties that describe a game, and its moves by seat."""
    if len(written) > MOST_CHARACTERS:
        raise BadInput(f"it is over {MOST_CHARACTERS:,} characters long")
    body = _PROPERTIES.match(written)
    end = body.end() if body else 0
    if not (rest := written[end:]).startswith((";)", ")")):
        where = f"at {records.quoted(rest)}" if rest.strip() else "before its closing ;)"
        raise BadInput(f"it breaks off {where}")
    found, moves = {}, []
    for name, value in _PROPERTY.findall(written, 0, end):
        if name in _SEATS:
            moves.append((_SEATS[name], value))
        elif value.strip() and name not in found:
            found[name] = _ESCAPES.unescape(value)
    if len(found) > MOST_TAGS or len(moves) > records.MOST_MOVES:
        raise BadInput(f"it has over {MOST_TAGS} properties or {records.MOST_MOVES:,} moves")
    return found, moves


def _shape(size: str) -> str:
    return "an octagon" if size == "88" else f"{size}x{size}"


def _read_board(written: str) -> State:
    size, *rows = written.split() or [""]
    if size != "8" and re.fullmatch("[0-9]{1,3}", size):
        raise line.other_board(_shape(size))
    letters = "".join(rows).replace("*", "X")
    try:
        return obf.read(f"{letters[:-1]} {letters[-1:]}")
    except BadInput as error:
        raise BadInput(f"its board is wrong: {error}") from None


def _seconds(written: str) -> float:
    if not (span := _SPAN.fullmatch(written.strip())):
        return 0.0
    hours, minutes, seconds = span.groups(0)
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds)


def _span(seconds: float) -> str:
    minutes, rest = divmod(round(seconds * 1000), 60_000)
    hours = f"{minutes // 60:02}:" if minutes >= 60 else ""
    return f"{hours}{minutes % 60:02}:{rest / 1000:06.3f}".removesuffix(".000")


def _margin(scores: Sequence[float]) -> float:
    """Black's lead in discs. A win known only in points, as by resignation, takes the board."""
    lead = scores[0] - scores[1]
    return 64 * ((lead > 0) - (lead < 0)) if sum(scores) <= 2 else lead


def _write_result(record: GameRecord) -> str:
    if not (record.result and (scores := records.decided(record))):
        return "?"
    if not any(scores):
        raise BadInput("ggf cannot hold a game that both sides lost; use pgn")
    flag = _FLAGS.get(record.result.reason)
    return f"{_margin(scores):+.3f}" + (f":{flag}" if flag else "")


def _write_move(played: Played) -> str:
    score = Thought.read(played.thought).score if played.thought else None
    parts = (
        "pa" if played.move == PASS else played.move,
        f"{score:.2f}" if score is not None and abs(score) <= 64 else "",
        f"{played.ms / 1000:.3f}" if played.ms else "",
    )
    return f"{'BW'[played.seat]}[{'/'.join(map(str, parts)).rstrip('/')}]"
