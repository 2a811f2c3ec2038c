"""Setting up a match: against whom, on which side, and on what terms."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec
import pygame

from plyground import BadInput
from plyground.protocol import GameInfo, Seek
from plyground_clients import wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.match.hint import is_installed
from plyground_clients.gui.screens.form import Form
from plyground_clients.gui.screens.plan import ANY_SIDE, CLOCKS, Meeting, Plan, bots_for
from plyground_clients.gui.screens.previews import Previews
from plyground_clients.gui.screens.rows import OptionRows, Row, choice_row, draw_rows, toggle_row
from plyground_clients.gui.screens.seeking import Seeking
from plyground_clients.gui.ui import Box, Scroll, TextField, Ui, button
from plyground_clients.gui.ui.controls import ENTER

_MODES = {"Computer": "computer", "Friend here": "friend", "Online": "online", "Two bots": "watch"}
_SOLO_MODES = {"You": "computer", "A bot": "watch"}
_MEETINGS = {"Quick pairing": "seek", "Open table": "table", "Invite": "invite"}
_VERBS = {"seek": "Find an opponent", "table": "Open the table", "invite": "Send the invitation"}
_LEVELS = "From 1, for a beginner, to full strength"


class Setup(Form):
    """With a `meeting` it is for playing online, and the game is one of the choices."""

    def __init__(
        self, app: App, game: GameInfo, meeting: Meeting | None = None, guest: str = ""
    ) -> None:
        super().__init__(app)
        assert app.session is not None
        self._session, self._is_from_lobby = app.session, meeting is not None
        self._guest = TextField("Name", guest, hint="Their name", longest=40, on_submit=self._go)
        self._previews, self._scroll, self._rules = Previews(), Scroll(), Scroll("Rules")
        self._choose_game(game, meeting)

    def size(self, ui: Ui) -> tuple[float, float]:
        return 720, 490

    def key(self, event: pygame.Event) -> bool:
        if event.key in ENTER:
            self._go()
        return event.key in ENTER

    def draw(self, ui: Ui, box: Box) -> None:
        self.draw_heading(ui, box, self._game.title)
        self._draw_about(ui, box.cut_left(236, 28))
        go = box.cut_bottom(42, 12)
        self.draw_problem(ui, box)
        draw_rows(ui, box, self._scroll, list(self._rows()))
        plan = self._plan
        verb = {"watch": "Watch", "online": _VERBS[plan.meeting]}.get(plan.mode, "Play")
        if ui.focus is None and ui.keyboard:
            ui.set_focus((self, "go"))
        button(ui, go, verb, self._go, "primary", key=(self, "go"))

    def _draw_about(self, ui: Ui, box: Box) -> None:
        self._previews.draw(ui, box.cut_top(200, 12), self._game)
        parts = wording.paragraphs(self._game.rules)
        heights = [ui.height(part, box.w - 12, 12.5) for part in parts]
        with self._rules.view(ui, box, sum(heights) + 8 * (len(parts) - 1)) as content:
            content.w = box.w - 12
            for part, height in zip(parts, heights, strict=True):
                ui.paragraph(content.cut_top(height, 8), part, "muted", size=12.5)

    # The rows

    def _rows(self) -> Iterator[Row]:
        plan, game = self._plan, self._game
        plan.options = self._options.values(typed=False)  # the sides are counted from them
        sides, is_solo = plan.sides(game), len(game.sides) == 1
        if self._is_from_lobby:
            games = {each.title: each for each in self._session.games if len(each.sides) > 1}
            yield choice_row("Game", games, game, partial(self._choose_game, meeting=plan.meeting))
        else:
            label, modes = ("Player", _SOLO_MODES) if is_solo else ("Opponent", _MODES)
            yield self._field(label, "mode", modes)
        yield from self._player_rows(sides)
        is_drawn = plan.mode == "online" and plan.meeting == "seek"
        if not (is_solo or game.race or is_drawn or plan.mode == "watch"):
            seats = {side: seat for seat, side in enumerate(sides)}
            yield self._field("Your side", "side", seats | {"Random": ANY_SIDE})
        if game.tick is None:
            yield self._field("Clock", "clock", {wording.pace(c): c for c in CLOCKS})
        if self._can_be_rated:
            note = "A rated match has the usual options, and no hints." if plan.rated else ""
            yield toggle_row("Rated", plan.rated, partial(self._set, "rated"), note)
        if not plan.rated:
            yield from self._options

    def _player_rows(self, sides: list[str]) -> Iterator[Row]:
        plan, is_solo = self._plan, len(sides) == 1
        levels = {caption: caption for caption in self._bots}
        note = _LEVELS if is_installed(self._game.name) else "The server's own bots"
        if plan.mode == "online":
            yield self._field("Meet by", "meeting", _MEETINGS)
            if plan.meeting == "invite":
                yield Row("Name", self._guest.draw)
        elif plan.mode == "friend":
            yield Row("Name", self._guest.draw, "Optional. You take turns at this keyboard.")
        elif levels:
            if plan.mode == "watch":
                yield self._field("Bot level" if is_solo else "First bot", "own_level", levels)
            if not is_solo:
                label = "Bot level" if plan.mode == "computer" else "Other bot"
                yield self._field(label, "level", levels)._replace(note=note)

    def _field(self, label: str, name: str, choices: dict[str, Any]) -> Row:
        return choice_row(label, choices, getattr(self._plan, name), partial(self._set, name))

    # The choices

    @property
    def _can_be_rated(self) -> bool:
        return len(self._game.sides) > 1 and not self._session.link.connection.guest

    def _choose_game(self, game: GameInfo, meeting: Meeting | None) -> None:
        self._game, self._bots = game, bots_for(game, is_installed(game.name))
        self._plan = plan = Plan.recall(self.app.preferences.setups.get(game.name), game)
        if meeting:
            plan.mode, plan.meeting = "online", meeting
        elif plan.mode == "online" and self._session.is_local and not self._session.shared:
            plan.mode = "computer"
        plan.rated &= self._can_be_rated
        self._options = OptionRows(game.option_info, plan.options, self._go)
        for name in ("level", "own_level"):
            if self._bots and getattr(plan, name) not in self._bots:
                setattr(plan, name, next(iter(self._bots)))

    def _set(self, name: str, value: object) -> None:
        setattr(self._plan, name, value)
        self.problem = ""

    def _go(self) -> None:
        app, game = self.app, self._game
        self._plan.options = self._options.values()
        try:
            wishes = self._plan.wishes(game, self._bots, self._guest.text.strip())
        except BadInput as error:
            self.fail(error)
            return
        self.problem = ""
        app.preferences.remember_setup(game.name, msgspec.to_builtins(self._plan))
        if self._plan.mode == "online" and self._plan.meeting == "seek":
            seek = Seek(game.name, options=wishes.options, clock=wishes.clock, rated=wishes.rated)
            app.show(Seeking(app, game, seek, self.fail))
        else:
            launch.start(app, wishes, game, self.fail)
