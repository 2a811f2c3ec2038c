"""What is said at a table."""

from collections import deque
from collections.abc import Callable

from plyground.protocol import Said
from plyground_clients.gui.ui import Box, Scroll, TextField, Ui

_MOST_KEPT = 100


class Talk:
    def __init__(self, say: Callable[[str], object]) -> None:
        self.lines: deque[Said] = deque(maxlen=_MOST_KEPT)
        self.unread = False
        self.field = TextField("Message", hint="Say something", longest=500, on_submit=self._submit)
        self._say, self._scroll = say, Scroll("Chat", follow=True)

    def add(self, said: Said, is_own: bool) -> None:
        self.lines.append(said)
        self.unread = not is_own

    def draw(self, ui: Ui, box: Box) -> None:
        self.unread = False
        self.field.draw(ui, box.cut_bottom(32, 6))
        width = box.w - 24
        heights = [ui.height(said.text, width, 13) for said in self.lines]
        with self._scroll.view(ui, box, sum(heights) + 22 * len(heights)) as content:
            for said, height in zip(self.lines, heights, strict=True):
                entry = content.cut_top(height + 22)
                if entry.colliderect(box):
                    entry = Box(entry.x + 6, entry.y, width, entry.h)
                    ui.text(entry.cut_top(18), said.name, "muted", size=12, bold=True)
                    ui.paragraph(entry, said.text, size=13)

    def _submit(self) -> None:
        if text := self.field.text.strip():
            self._say(text)
        self.field.text = ""
