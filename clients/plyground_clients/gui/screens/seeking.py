"""Finding an opponent: at a table that is waiting, or else through a seek."""

from plyground import PlygroundError, Resumed
from plyground.protocol import GameInfo, Join, Lobby, LobbyPage, Paired, Seek, Unseek
from plyground_clients import lineup, wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import Link, News, ignore
from plyground_clients.gui.mailbox import Failed
from plyground_clients.gui.screen import Dialog
from plyground_clients.gui.ui import Box, Ui


class Seeking(Dialog):
    def __init__(self, app: App, game: GameInfo, seek: Seek, failed: Failed) -> None:
        super().__init__(app)
        self._game, self._seek, self._failed, self._link = game, seek, failed, app.link
        self._earlier = set(self._link.states)
        self._link.send(Lobby(game.name), self._look_around, self._fail)

    def size(self, ui: Ui) -> tuple[float, float]:
        return launch.WAIT_SIZE

    def draw(self, ui: Ui, box: Box) -> None:
        terms = wording.offer(self._seek.clock, self._seek.rated)
        launch.draw_wait(ui, box, "Looking for an opponent…", f"{self._game.title} · {terms}", self)

    def hear(self, link: Link, news: News) -> None:
        if link is not self._link:
            return
        if isinstance(news, Paired):
            self._enter(news.match)
        elif isinstance(news, Resumed):
            if paired_meanwhile := set(news.live) - self._earlier:
                self._enter(paired_meanwhile.pop())
            else:
                self._ask()

    def closed(self) -> None:
        self._link.send(Unseek(), failed=ignore)

    def _look_around(self, page: LobbyPage) -> None:
        name = self._link.name
        tables = [t.match for t in page.matches if lineup.suits(t, name, self._game, self._seek)]
        if tables and self in self.app.screens:
            oldest = tables[-1]
            self._link.send(Join(oldest), lambda _: self._enter(oldest), lambda _: self._ask())
        else:
            self._ask()

    def _ask(self) -> None:
        if self in self.app.screens:
            self._link.send(self._seek, failed=self._fail)

    def _enter(self, match: str) -> None:
        self.app.close(self)
        launch.enter(self.app, match)

    def _fail(self, error: PlygroundError) -> None:
        self.app.close(self)
        self._failed(error)
