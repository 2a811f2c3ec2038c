"""A match as an animated GIF, drawn by the window's renderer with no window."""

from itertools import pairwise
from typing import BinaryIO

from plyground import BadInput, Connection
from plyground.protocol import Games, RecordPage, Replay
from plyground_clients import wording
from plyground_clients.gui.board.animation import Animation, Page, spread
from plyground_clients.lineup import find_game
from plyground_clients.terminal import narration
from plyground_clients.terminal.visitor import fetch

#: A longer match is shown at evenly spaced moves.
MOST_FRAMES = 200
_SIDE = 480
_STEP_MS, _QUICKEST_MS, _WHOLE_MS = 800, 40, 60_000


def write_gif(connection: Connection, record: RecordPage, seat: int | None, out: BinaryIO) -> None:
    """`connection` must have asked for scenes."""
    plies = spread(len(record.moves) + 1, MOST_FRAMES)
    states = [fetch(connection, Replay(record.match, ply, seat)).state for ply in plies]
    scenes = [state.scene for state in states if state.scene]
    if len(scenes) < len(states):
        raise BadInput(f"the server cannot draw {record.game}")
    title = narration.opponents(states[0]) or record.game
    tick = find_game(record.game, connection.call(Games())).tick
    pace, longest = 1000 * tick if tick else _STEP_MS, _WHOLE_MS // len(scenes)
    pauses = [max(_QUICKEST_MS, min(longest, round(pace * (b - a)))) for a, b in pairwise(plies)]
    pages = [
        Page(title, scene, _caption(record, state.ply), ms)
        for scene, state, ms in zip(scenes, states, [*pauses, 0], strict=True)
    ]
    Animation(pages, _SIDE, "light", seat or 0).write(out)


def _caption(record: RecordPage, ply: int) -> str:
    if ply == len(record.moves) and record.result:
        return wording.outcome(record.players, record.result)
    if ply == 0:
        return "Start"
    return f"{ply}/{len(record.moves)}: {narration.move(record.players, record.moves[ply - 1])}"
