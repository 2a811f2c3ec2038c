"""Puts shows where a command's flags ask: in the window, in the terminal, or only in a GIF."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TextIO

from plyground import BadInput
from plyground_clients.watching import terminal
from plyground_clients.watching.player import USUAL_PACE
from plyground_clients.watching.reel import Frame
from plyground_clients.watching.show import Show


class Staging(NamedTuple):
    watch: bool
    terminal: bool
    pace: int | None
    gif: Path | None

    @property
    def is_live(self) -> bool:
        """`--terminal` can only mean that someone wants to watch, and so can a lone `--pace`."""
        return self.watch or self.terminal or (self.pace is not None and not self.gif)

    def present(self, show_of: Callable[[int], Show], count: int, stream: TextIO) -> None:
        """Play shows by their index. The GIF is of the first, and the terminal's go to `stream`."""
        pace = USUAL_PACE if self.pace is None else self.pace
        if self.gif:
            _check_place(self.gif)
        if not self.is_live:
            show = show_of(0)
            self._save(show, terminal.record(show), pace)
        elif not self.terminal and _has_display():
            from plyground_clients.gui.solvers.watch import watch_in_window

            show, frames = watch_in_window(show_of, count, pace)
            self._save(show, frames, pace)
        else:
            for index in range(count):
                show = show_of(index)
                frames, goes_on = terminal.play(show, stream, pace)
                if index == 0:
                    self._save(show, frames, pace)
                if not goes_on:
                    break

    def _save(self, show: Show, frames: list[Frame], pace: int) -> None:
        if self.gif and frames:
            from plyground_clients.watching import gif

            gif.save(gif.animation(show.title, frames, pace), self.gif)
            print(f"Saved {self.gif}.", file=sys.stderr)


def _check_place(gif: Path) -> None:
    """Before the search, which may be long."""
    try:
        if gif.is_dir() or not gif.parent.is_dir():
            raise BadInput(f"cannot write {gif}: name a file in a folder that exists")
    except OSError as error:
        raise BadInput(f"cannot write {gif}: {error.strerror}") from None


def _has_display() -> bool:
    from plyground_clients.gui.window import has_display

    return has_display()
