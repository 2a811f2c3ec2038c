"""A show in the terminal: animated where it can be, and a line a step where output is piped."""

import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import TextIO

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from plyground_clients.solving.saving import stopping_gently
from plyground_clients.watching.keyboard import has_keyboard, keyboard
from plyground_clients.watching.player import Player, pace_in_words, take_frame
from plyground_clients.watching.reel import Frame, Reel
from plyground_clients.watching.show import Show, Tone
from plyground_clients.wording import clean

_COLOURS = {"good": "green", "bad": "red", "warn": "yellow", "accent": "cyan", "ink": "default"}
_KEYS = "space pause · → step · + - speed · f flat out · r restart · n next · q quit"
_POLL, _WIDEST = 0.02, 400
_WORD = re.compile(r"\w+|\S")
#: Piped output has a line for each of the first steps, and then 90 for each tenfold.
_EVERY_STEP = 1000


def tally(steps: int, counters: Mapping[str, int]) -> str:
    return " · ".join(f"{name} {n:,}" for name, n in {"step": steps, **counters}.items())


def play(show: Show, stream: TextIO, pace: int) -> tuple[list[Frame], bool]:
    """Play, and leave the last picture. Returns the animation, and whether to go on."""
    console = Console(file=stream, highlight=False)
    if not stream.isatty() or console.is_dumb_terminal:
        return record(show, stream), True
    viewer = _Viewer(console, show, pace)
    try:
        viewer.watch()
    except KeyboardInterrupt:
        if not viewer.player.show.is_kept:
            raise
    finally:
        viewer.player.leave()
    player, frame = viewer.player, viewer.player.frame
    if player.failure:
        raise player.failure
    if frame and not (frame.ending and frame.text.strip() in frame.ending.text):
        console.print(_picture(frame, frame), "", sep="\n")
    if frame and frame.ending:
        player.show.tell()
    return player.reel.up_to(frame) if frame else [], viewer.left_by != "q"


def record(show: Show, log: TextIO | None = None) -> list[Frame]:
    """Run flat out, perhaps telling of the steps, and return the animation."""
    reel, steps = Reel(), 0

    def stepped(tone: Tone) -> None:
        nonlocal steps
        steps += 1
        reel.offer(steps, lambda: take_frame(show, steps, tone))
        if log and (steps < _EVERY_STEP or steps % 10 ** (len(str(steps)) - 2) == 0):
            print(f"{steps:>6}  {clean(show.scene().caption)}", file=log, flush=True)

    show.prepare()
    reel.offer(0, lambda: take_frame(show, 0))
    with stopping_gently(show.cancelled) if show.is_kept else nullcontext():
        ending = show.run(stepped)
    if log and show.text().strip() not in ending.text:
        print("", *map(clean, show.text().splitlines()), "", sep="\n", file=log, flush=True)
    show.tell()
    return reel.up_to(take_frame(show, steps, ending=ending))


class _Viewer:
    def __init__(self, console: Console, show: Show, pace: int) -> None:
        self._console = console
        self.player = Player(show, lambda: None, pace, with_text=True)
        #: The key that ended it early.
        self.left_by = ""
        self._frame: Frame | None = None
        self._picture = Text()

    def watch(self) -> None:
        shown: object = None
        live = Live(console=self._console, screen=True, auto_refresh=False, redirect_stdout=False)
        with keyboard() as keys, live:
            while not (self.player.is_over or self.left_by):
                player = self.player
                now = id(player.frame), player.pace, player.paused, player.show.counters()
                if (now, self._console.size) != shown:
                    live.update(self._page(), refresh=True)
                    shown = now, self._console.size
                for key in keys(_POLL):
                    self._obey(key.lower())

    def _obey(self, key: str) -> None:
        player = self.player
        actions: dict[str, Callable[[], object]] = {
            " p": player.toggle,
            ">.s\n\r": player.step,
            "+=": player.faster,
            "-_": player.slower,
            "f": lambda: player.set_pace(0),
        }
        for keys, action in actions.items():
            if key in keys:
                action()
        if key == "r":
            self.player = player.replaced_by(player.show.again())
        elif key in "nq\x1b":
            self.left_by = "n" if key == "n" else "q"

    def _page(self) -> Group:
        player, frame = self.player, self.player.frame
        title = Text(clean(player.show.title), "bold")
        if frame is None:
            return Group(title, Text("Getting ready…", "dim"))
        if frame is not self._frame:
            self._picture, self._frame = _picture(frame, self._frame or frame), frame
        state = "paused" if player.paused else pace_in_words(player.pace)
        foot = [
            Text(clean(frame.scene.caption), f"bold {_COLOURS[frame.tone]}"),
            Text(f"{tally(frame.steps, player.show.counters())} · {state}"),
            Text(_KEYS * has_keyboard(), "dim"),
        ]
        rows, room = [*self._picture.split(allow_blank=True)], max(1, self._console.height - 5)
        if len(rows) > room:
            rows[room - 1 :] = [Text(f"… {len(rows) - room + 1} more lines", "dim")]
        lines = [title, *rows, Text(), *foot]
        for line in lines:
            line.no_wrap, line.overflow = True, "ellipsis"
        return Group(*lines)


def _picture(frame: Frame, before: Frame) -> Text:
    """The words that a step has changed are in its colour."""
    old, picture = before.text.splitlines(), Text(no_wrap=True, overflow="ellipsis")
    style = f"bold {_COLOURS[frame.tone]}"
    for row, line in enumerate(frame.text.splitlines()):
        text, was = Text(clean(line)), old[row] if row < len(old) else ""
        if line != was:
            for word in _WORD.finditer(line[:_WIDEST]):
                if word[0] != was[word.start() : word.end()]:
                    text.stylize(style, *word.span())
        picture.append_text(Text("\n") + text if row else text)
    return picture
