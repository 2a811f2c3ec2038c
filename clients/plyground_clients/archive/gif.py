"""A match as an animated GIF, drawn by the window's renderer with no window."""

from itertools import pairwise
from typing import BinaryIO, NamedTuple

from PIL import Image

from plyground import BadInput, Connection, Scene
from plyground.protocol import Games, RecordPage, Replay
from plyground.theme import resolve
from plyground_clients import wording
from plyground_clients.gui.board.picture import render
from plyground_clients.gui.fonts import font
from plyground_clients.lineup import find_game
from plyground_clients.terminal import narration
from plyground_clients.terminal.visitor import fetch

# isort: split
import pygame  # after the window's package, which keeps its greeting off standard output

#: A longer match is shown at evenly spaced moves.
MOST_FRAMES = 200
_SIDE, _MARGIN, _BAND = 480, 12, 36
_THEME = "light"
_STEP_MS, _QUICKEST_MS, _LAST_MS, _WHOLE_MS = 800, 40, 4000, 60_000
_PALETTE_FRAMES = 8


class _Frame(NamedTuple):
    scene: Scene
    caption: str


def write_gif(connection: Connection, record: RecordPage, seat: int | None, out: BinaryIO) -> None:
    """`connection` must have asked for scenes."""
    plies = spread(len(record.moves) + 1, MOST_FRAMES)
    states = [fetch(connection, Replay(record.match, ply, seat)).state for ply in plies]
    frames = [_Frame(s.scene, _caption(record, s.ply)) for s in states if s.scene]
    if len(frames) < len(states):
        raise BadInput(f"the server cannot draw {record.game}")
    title = narration.opponents(states[0]) or record.game
    height = max(_SIDE * min(1, f.scene.height / max(f.scene.width, 1e-3)) for f in frames)

    def draw(frame: _Frame) -> Image.Image:
        return _draw(frame, title, max(1, round(height)), seat)

    # With one palette nothing flickers, and a frame stores only what has changed.
    palette = _palette([draw(frames[at]) for at in spread(len(frames), _PALETTE_FRAMES)])
    first, *rest = (draw(f).quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    tick = find_game(record.game, connection.call(Games())).tick
    pace, longest = 1000 * tick if tick else _STEP_MS, _WHOLE_MS // len(frames)
    pauses = [max(_QUICKEST_MS, min(longest, round(pace * (b - a)))) for a, b in pairwise(plies)]
    durations = [*pauses, _LAST_MS] if rest else _LAST_MS
    first.save(out, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def spread(count: int, most: int) -> list[int]:
    """At most so many of `range(count)`, evenly spaced, with the first and the last."""
    if count <= most:
        return list(range(count))
    return [index * (count - 1) // (most - 1) for index in range(most)]


def _caption(record: RecordPage, ply: int) -> str:
    if ply == len(record.moves) and record.result:
        return wording.outcome(record.players, record.result)
    if ply == 0:
        return "Start"
    return f"{ply}/{len(record.moves)}: {narration.move(record.players, record.moves[ply - 1])}"


def _draw(frame: _Frame, title: str, height: int, seat: int | None) -> Image.Image:
    page = pygame.Surface((_SIDE + 2 * _MARGIN, height + 2 * _BAND))
    page.fill(resolve("background", _THEME))
    board, whole = render(frame.scene, (_SIDE, height), _THEME, seat or 0), page.get_rect()
    page.blit(board, board.get_rect(center=whole.center))
    for text, y, bold in ((title, _BAND // 2, True), (frame.caption, whole.h - _BAND // 2, False)):
        face, text = font(15, bold), text[:120]
        while face.size(text)[0] > _SIDE:
            text = text[:-2] + "…"
        line = face.render(text, True, resolve("ink", _THEME))
        page.blit(line, line.get_rect(center=(whole.centerx, y)))
    return Image.frombytes("RGB", page.size, pygame.image.tobytes(page, "RGB"))


def _palette(samples: list[Image.Image]) -> Image.Image:
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, height * index))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE)  # one colour is left for "unchanged"
