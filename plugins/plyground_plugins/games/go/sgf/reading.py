"""One game of an SGF file as a record: its main line, without the variations."""

import re
from collections.abc import Iterable, Sequence

from sgfmill import sgf_grammar
from sgfmill.common import format_vertex
from sgfmill.sgf_properties import Presenter, interpret_go_point

from plyground import BadInput, GameRecord, Played, Result
from plyground_plugins.formats import dates, records
from plyground_plugins.games.go.board import BLACK, COLUMNS, PASS, SIDES, WHITE
from plyground_plugins.games.go.game import MOST_KOMI, Go
from plyground_plugins.games.go.sgf import properties
from plyground_plugins.games.go.sgf.properties import COLOURS, TAGS
from plyground_plugins.games.go.state import State, placements, repetitions

#: What the property GM may say.
GO = "1", "Go", "go", ""

Node = dict[str, list[bytes]]

_SET_UP = {"AB", "AW", "AE"}
_LONGEST_TEXT = 1000
_NUMBER = re.compile(r"[-+]?[0-9]{0,4}[.,]?[0-9]{1,4}")


def record(text: bytes) -> GameRecord:
    try:
        nodes: list[Node] = list(sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(text)))
    except ValueError as error:
        ending = records.quoted(text[-30:].decode(errors="ignore").strip())
        raise BadInput(f"it is not sound SGF ({error}); it ends {ending}") from None
    moves = [at for at, node in enumerate(nodes) if node.keys() & COLOURS]
    if len(moves) > records.MOST_MOVES:
        raise BadInput(f"it has over {records.MOST_MOVES:,} moves")
    first, last = (moves[0], moves[-1]) if moves else (len(nodes), 0)
    about = _about(nodes, first)
    if about.get("GM", "1") not in GO:
        raise BadInput(f"it is of game type {records.quoted(about['GM'])}, and Go is type 1")
    game = Go(size=_size(about.get("SZ", "19")), komi=_komi(about.get("KM", "0")))
    line = _Line(game, start := _start(game, nodes[: first + 1], about))
    for node in nodes[first : last + 1]:
        if line.count and node.keys() & _SET_UP:
            raise BadInput(f"stones are added or removed by hand after move {line.count}")
        for name in node:
            if name in COLOURS:
                line.play(COLOURS.index(name), node[name][0], _text(node, "C"))

    tags = {tag: about[name] for name, tag in TAGS.items() if name in about}
    return GameRecord(
        game="go",
        version=game.version,
        options=game.options | {"superko": line.superko},
        position=None if start == game.start() else game.write_position(start),
        players=records.players(about.get("PB"), about.get("PW")),
        moves=tuple(line.moves),
        result=_result(game, line.states[-1], about.get("RE", "")),
        started=dates.read(about.get("DT", "")),
        tags=tags,
    )


class _Line:
    """Makes a file's moves legal ones, where no stone has to change for that.

    A move out of turn follows a pass, and two passes are dropped if the game goes on after them.
    """

    def __init__(self, game: Go, start: State) -> None:
        self.game, self.states = game, [start]
        self.moves: list[Played] = []
        self.count, self.superko = 0, True

    def play(self, seat: int, written: bytes, comment: str) -> None:
        self.count += 1
        try:
            move = _vertex(interpret_go_point(written.strip().lower(), self.game.size))
        except ValueError:
            raise self._fault(seat, written.decode(), "is off the board") from None
        while self.states[-1].passes == 2 or self.states[-1].turn != seat:
            if self.states[-1].passes < 2:
                self._add(1 - seat, PASS)
            elif move == PASS:
                return
            else:
                del self.states[-2:], self.moves[-2:]
        if move != PASS:
            self._check(seat, move)
        self._add(seat, move, comment)

    def _check(self, seat: int, move: str) -> None:
        board, state = self.game.board, self.states[-1]
        stone = 1 << board.index[move]
        if stone & (state.stones[BLACK] | state.stones[WHITE]):
            raise self._fault(seat, move, "is on a stone")
        if not stone & placements(board, state):
            raise self._fault(seat, move, "is suicide")
        if stone & repetitions(board, state, superko=False):
            raise self._fault(seat, move, "retakes a ko at once")
        self.superko = self.superko and not stone & repetitions(board, state, superko=True)

    def _add(self, seat: int, move: str, comment: str = "") -> None:
        self.states = [*self.states[-3:], self.game.play(self.states[-1], seat, move)]
        self.moves.append(Played(seat, move, thought={"note": comment} if comment else None))

    def _fault(self, seat: int, move: str, why: str) -> BadInput:
        return records.bad_move(self.count, SIDES[seat], move, why)


def _text(node: Node, name: str) -> str:
    return properties.unescape(node[name][0])[:_LONGEST_TEXT] if name in node else ""


def _about(nodes: Sequence[Node], first_move: int) -> dict[str, str]:
    """What describes the game. Some programs write the result in the last node."""
    about: dict[str, str] = {}
    for at, node in enumerate(nodes):
        for name in node.keys() & {*TAGS, "GM", "SZ", "KM", "PB", "PW", "PL"} - about.keys():
            if (at < first_move or name not in ("C", "PL")) and (text := _text(node, name)):
                about[name] = text
    return about


def _size(written: str) -> int:
    size = re.fullmatch(r"([0-9]{1,2})(?: ?[:x] ?\1)?", written)
    if not size or not 2 <= int(size[1]) <= len(COLUMNS):
        raise BadInput(
            f"its size is {records.quoted(written)}; a board is square, from 2 to {len(COLUMNS)}"
        )
    return int(size[1])


def _komi(written: str) -> float:
    """Some servers count in hundredths, and the Chinese way counts in stones of two points."""
    number = _NUMBER.match(written)
    komi = float(number[0].replace(",", ".")) if number else 0.0
    komi /= 100 if abs(komi) > MOST_KOMI else 1
    komi *= 2 if komi % 0.5 == 0.25 else 1
    if not number or komi % 0.5 or abs(komi) > MOST_KOMI:
        raise BadInput(f"its komi, {records.quoted(written)}, is no number of half points")
    return komi


def _start(game: Go, nodes: Sequence[Node], about: dict[str, str]) -> State:
    """The stones that are set up by the first move, and the side that makes it."""
    stones, presenter = [0, 0], Presenter(game.size, "UTF-8")
    for node in nodes:
        for name in "AE", "AB", "AW":
            values = [value.strip().lower() for value in node.get(name, ()) if value.strip()]
            try:
                points = _points(game, presenter.interpret(name, values) if values else ())
            except ValueError:
                raise BadInput(f"its property {name} has a point that is off the board") from None
            stones = [each & ~points for each in stones]
            if name != "AE":
                stones[COLOURS.index(name[1])] |= points
    handicap = int(about["HA"]) if re.fullmatch("[0-9]{1,2}", about.get("HA", "")) else 0
    opener = next((name for name in nodes[-1] if name in COLOURS), about.get("PL", "").upper())
    turn = WHITE if opener in ("W", "2") or (not opener and handicap > 1) else BLACK
    if turn == WHITE and handicap > 1 and not any(stones):
        stones[BLACK] = _points(game, _handicap_points(handicap, game.size))
    return State.set_up(stones[BLACK], stones[WHITE], turn)


def _handicap_points(count: int, size: int) -> list[tuple[int, int]]:
    """GTP's fixed handicap, which old files leave unsaid."""
    if size < 7 or count > (9 if size % 2 and size > 7 else 4):
        raise BadInput(f"it does not say where its {count} handicap stones are")
    near, middle = 3 if size >= 12 else 2, size // 2
    far = size - 1 - near
    points = [(near, near), (far, far), (far, near), (near, far)]
    points += [(middle, near), (middle, far), (near, middle), (far, middle)]
    return [*points[: count - 1], (middle, middle)] if count > 4 and count % 2 else points[:count]


def _vertex(point: tuple[int, int] | None) -> str:
    return str(format_vertex(point))


def _points(game: Go, points: Iterable[tuple[int, int]]) -> int:
    return sum(1 << game.board.index[_vertex(point)] for point in points)


def _result(game: Go, end: State, written: str) -> Result | None:
    """People agree on dead stones instead of capturing them, so our own count may not be theirs."""
    scores = game.scores(end)
    if not game.movers(end) and re.sub(r"\.50+$", ".5", written) == properties.write_result(scores):
        return records.result(None, scores)
    given, reason = properties.read_result(written)
    return records.result(given, None, reason)
