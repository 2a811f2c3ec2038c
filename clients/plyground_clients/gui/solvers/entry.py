"""The input of a problem: its example, typed text, or a file."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from os.path import expanduser

import pygame

from plyground import BadInput, Source
from plyground_clients.gui.screens.rows import Row, choice_row
from plyground_clients.gui.ui import Box, TextField, Ui
from plyground_clients.gui.ui.controls import ENTER
from plyground_clients.sources import Input, read_file

_NEW_LINE = "⏎"
_LONGEST, _PREVIEW_LINES, _LINE = 4000, 9, 18


class _Lines(TextField):
    """Several lines in one, with a sign for each break. Shift and Enter make one."""

    def _insert(self, typed: str) -> None:
        super()._insert(re.sub(r"\r\n?|\n", _NEW_LINE, typed))

    def _key(self, event: pygame.Event) -> bool:
        if event.key in ENTER and event.mod & pygame.KMOD_SHIFT:
            self._insert("\n")
            return True
        return super()._key(event)


class Entry:
    def __init__(self, example: str, submit: Callable[[], object]) -> None:
        self._example = example
        self._ways = ["Example"] * bool(example) + ["Typed", "File"]
        self._way = self._ways[0]
        start = example.strip().replace("\n", _NEW_LINE) if len(example) < _LONGEST else ""
        self._typed = _Lines("Text", start, longest=_LONGEST, on_submit=submit)
        self._path = TextField("Path", longest=1000, on_submit=submit)

    def rows(self) -> Iterator[Row]:
        ways = {way: way for way in self._ways}
        yield choice_row("Input", ways, self._way, partial(setattr, self, "_way"))
        if self._way == "Typed":
            yield Row("", self._typed.draw, "Type or paste it. Shift+Enter begins a new line.")
        elif self._way == "File":
            yield Row("", self._path.draw, "Type its path, or drop the file on this window.")
        else:
            lines = self._example.strip().splitlines()
            if len(lines) > _PREVIEW_LINES:
                lines[_PREVIEW_LINES - 1 :] = ["…"]
            yield Row("", partial(_draw_preview, lines), below=_LINE * (len(lines) - 1))

    def take_file(self, path: str) -> None:
        self._way, self._path.text = "File", path

    def read(self, most_bytes: int) -> Input:
        if self._way == "Example":
            return Input(Source(self._example.encode()), "the example")
        if self._way == "Typed":
            text = self._typed.text.replace(_NEW_LINE, "\n")
            return Input(Source(text.encode(errors="replace")), "the text")
        if not (path := self._path.text.strip().strip("\"'")):  # a copied path may come in quotes
            raise BadInput("type the path of a file, or drop one on this window")
        return read_file(expanduser(path), most_bytes)  # noqa: PTH111 (which raises for `~nobody`)


def _draw_preview(lines: list[str], ui: Ui, box: Box) -> None:
    box.h += _LINE * (len(lines) - 1)
    ui.fill(box, "background", 6)
    box = box.inset(10, 8)
    for line in lines:
        ui.text(box.cut_top(_LINE), line.expandtabs()[:200], size=13, mono=True)
