"""Taking up a position of a finished match against a bot."""

from functools import partial

from plyground import BadInput, load_game
from plyground.protocol import GameInfo, RecordPage
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import Form, choice, labelled
from plyground_clients.gui.screens.plan import Plan, bots_for
from plyground_clients.gui.ui import Box, Ui, button
from plyground_clients.lineup import Wishes

_WIDTH = 380


def can_play_on(record: RecordPage) -> bool:
    """It takes the rules, a written form for positions, and no rated match that is under way."""
    try:
        game = load_game(record.game, record.options)
    except BadInput:
        return False
    is_live_and_rated = record.rated and record.result is None
    return game.seats > 1 and game.supplies("write_position") and not is_live_and_rated


class PlayOn(Form):
    """`seat` is the side that is offered first."""

    def __init__(
        self, app: App, game: GameInfo, record: RecordPage, position: str, seat: int
    ) -> None:
        super().__init__(app)
        self._game, self._options, self._position = game, record.options, position
        self._sides = load_game(record.game, record.options).sides
        self._side = self._sides[seat]
        self._bots = bots_for(game, is_installed=True)
        level = Plan.recall(app.preferences.setups.get(game.name), game).level
        self._bot = self._bots.get(level, self._bots[Plan().level])

    def size(self, ui: Ui) -> tuple[float, float]:
        return _WIDTH, 184 + self.problem_height(ui, _WIDTH)

    def draw(self, ui: Ui, box: Box) -> None:
        self.draw_heading(ui, box, "Play on from here")
        if ui.focus is None:
            ui.set_focus("Play")
        button(ui, box.cut_bottom(40, 12), "Play", self._go, "primary")
        self.draw_problem(ui, box)
        sides = {side: side for side in self._sides}
        for label, name, choices in (
            ("Your side", "_side", sides),
            ("Bot level", "_bot", self._bots),
        ):
            pick = partial(setattr, self, name)
            choice(ui, labelled(ui, box, label), label, choices, getattr(self, name), pick)

    def _go(self) -> None:
        wishes = Wishes(
            game=self._game.name,
            opponents=[self._bot] * (len(self._sides) - 1),
            options=self._options,
            position=self._position,
            side=self._side,
        )
        launch.start(self.app, wishes, self._game, self.fail)
