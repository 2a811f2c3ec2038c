"""A record as one game of an SGF file."""

from sgfmill import sgf
from sgfmill.common import move_from_vertex

from plyground import GameRecord, Thought
from plyground_plugins.formats import dates, records
from plyground_plugins.games.go.board import PASS
from plyground_plugins.games.go.game import Go
from plyground_plugins.games.go.sgf import properties
from plyground_plugins.games.go.sgf.properties import COLOURS, ENDINGS, TAGS


def text(record: GameRecord) -> str:
    moves = records.moves_to_write(record, Go(), "go", "sgf")
    game = Go(**record.options)
    written = sgf.Sgf_game(game.size)
    root = written.get_root()
    root.set("KM", game.komi)
    for name, value in _about(record).items():
        if value:
            root.set_raw(name, properties.escape(value))
    if record.position:
        start = game.read_imported_position(record.position)
        named = map(game.board.named, start.stones)
        root.set_setup_stones(*([move_from_vertex(v, game.size) for v in each] for each in named))
        root.set("PL", COLOURS[start.turn].lower())
    for played, move in zip(record.moves, moves, strict=True):
        node = written.extend_main_sequence()
        if move == PASS:  # sgfmill would write the older `tt`
            node.set_raw(COLOURS[played.seat], b"")
        else:
            node.set(COLOURS[played.seat], move_from_vertex(move, game.size))
        if played.thought and (note := Thought.read(played.thought).note):
            node.set_raw("C", properties.escape(note))
    return str(written.serialise().decode())


def _about(record: GameRecord) -> dict[str, str | None]:
    about = {name: record.tags.get(tag) for name, tag in TAGS.items()}
    if not about["DT"] and record.started is not None:
        about["DT"] = dates.write(record.started, "%Y-%m-%d")
    if not about["TM"] and record.clock:
        base, increment = record.clock
        about["TM"], about["OT"] = f"{base:.10g}", f"{increment:g} fischer" if increment else None
    if not record.tags:  # it was played here
        about["RU"] = "Chinese"
    black, white = (None if player.name == "?" else player.name for player in record.players)
    return about | {"PB": black, "PW": white, "RE": _result(record, about["RE"] or "")}


def _result(record: GameRecord, imported: str) -> str:
    """An imported result is written as it came, since only that has the margin."""
    scores = records.decided(record)
    if properties.read_result(imported)[0] == scores and imported:
        return imported
    if record.result is None:
        return ""
    if scores is None or (not any(scores) and record.result.reason != "rules"):
        return "Void"
    is_counted = record.result.reason in ("rules", "limit")
    return properties.write_result(
        scores, None if is_counted else ENDINGS.get(record.result.reason, "")
    )
