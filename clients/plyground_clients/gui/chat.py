"""What is said in the lobby or at a table, and the field to say something in."""

from collections.abc import Callable, Sequence
from functools import partial

from plyground import PlygroundError
from plyground.protocol import Chat, Said
from plyground_clients.gui.link import Link
from plyground_clients.gui.mailbox import Failed
from plyground_clients.gui.ui import Box, Scroll, TextField, Ui

#: How many lines are kept, of the lobby and of a table.
MOST_SAID = 200
_NAME = 22


class ChatBox:
    """`link` gives the connection of whoever is speaking. With no `match`, everyone hears."""

    def __init__(
        self, link: Callable[[], Link], complain: Failed, match: str | None = None
    ) -> None:
        self.field = TextField("Message", hint="Say something", longest=500, on_submit=self._say)
        self._link, self._complain, self._match = link, complain, match
        self._scroll = Scroll("Chat log", follow=True)

    def draw(self, ui: Ui, box: Box, lines: Sequence[Said]) -> None:
        """Cuts the field off the foot of the box."""
        field = box.cut_bottom(34, 6)
        log = box.inset(6, 0)
        width = log.w - 12
        # A run of lines from one person stands under their name.
        named = [i == 0 or said.name != lines[i - 1].name for i, said in enumerate(lines)]
        heights = [ui.height(said.text, width, 13) for said in lines]
        with self._scroll.view(ui, log, sum(heights) + _NAME * sum(named)) as content:
            content.w = width
            for said, is_named, height in zip(lines, named, heights, strict=True):
                if is_named and (line := content.cut_top(_NAME)).colliderect(log):
                    ui.text(line.cut_bottom(17), said.name, "muted", size=12, bold=True)
                if (room := content.cut_top(height)).colliderect(log):
                    ui.paragraph(room, said.text, size=13)
        self.field.draw(ui, field)

    def _say(self) -> None:
        typed, self.field.text = self.field.text.strip(), ""
        if typed:
            self._link().send(Chat(typed, self._match), failed=partial(self._unsay, typed))

    def _unsay(self, typed: str, error: PlygroundError) -> None:
        self.field.text = self.field.text or typed
        self._complain(error)
