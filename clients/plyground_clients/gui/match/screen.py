"""A match, played or watched."""

from plyground.protocol import State
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import Link, News
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.sitting import Sitting
from plyground_clients.gui.ui import Box, Ui, button


class MatchScreen(Screen):
    """It is shown once every link of the sitting has a state, and has the whole window."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting = sitting

    def draw(self, ui: Ui, box: Box) -> None:
        bar = box.inset(12).cut_top(36)
        button(ui, bar.cut_left(80, 12), "Back", self.back)
        ui.text(bar, self.sitting.game.title, size=18, bold=True)

    def hear(self, link: Link, news: News) -> None:
        is_ours = isinstance(news, State) and news.match == self.sitting.match
        if is_ours and isinstance(news, State) and news.rematch and self.sitting.attended:
            launch.follow_rematch(self.app, self.sitting, news.rematch)

    def closed(self) -> None:
        assert self.app.session is not None
        self.app.session.leave(self.sitting)
