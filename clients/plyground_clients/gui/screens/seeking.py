"""Finding an opponent: at a table that is waiting, or else through a seek."""

from collections.abc import Callable
from functools import partial

from plyground import PlygroundError, Resumed
from plyground.protocol import GameInfo, Join, Lobby, LobbyPage, Paired, Seek, Seeks, Sought, Unseek
from plyground_clients import lineup, wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import Link, News, ignore
from plyground_clients.gui.mailbox import Failed
from plyground_clients.gui.screen import Dialog
from plyground_clients.gui.session import Session
from plyground_clients.gui.ui import Box, Scroll, Ui, row_button

_ROW, _MOST_OTHERS = 52, 3


def of_others(seeks: list[Sought], name: str) -> list[Sought]:
    return [each for each in seeks if any(player.name != name for player in each.players)]


def matching(sought: Sought) -> Seek:
    return Seek(sought.game, options=sought.options, clock=sought.clock, rated=sought.rated)


def draw_offer(ui: Ui, row: Box, who: str, terms: str, verb: str) -> None:
    inner = row.inset(10, 6)
    ui.text(inner.cut_right(64, 8), verb, "accent", bold=True, align="right")
    ui.text(inner.cut_top(21), who)
    ui.text(inner, terms, "muted", size=12.5)


def draw_seek(
    ui: Ui, row: Box, session: Session, sought: Sought, accept: Callable[[], object], group: Scroll
) -> None:
    terms = session.describe(sought)
    names = wording.series([wording.player(each, rated=sought.rated) for each in sought.players])
    row_button(ui, row, f"Play {terms}", accept, group=group)
    draw_offer(ui, row, f"{names} · quick pairing", terms, "Play")


class Seeking(Dialog):
    """It shows who seeks on other terms, or two friends could wait for each other for ever."""

    def __init__(self, app: App, game: GameInfo, seek: Seek, failed: Failed) -> None:
        super().__init__(app)
        self._game, self._seek, self._failed, self._link = game, seek, failed, app.link
        self._earlier = set(self._link.states)
        self._seeks: list[Sought] = []
        self._scroll = Scroll("Other seeks")
        self._begin()

    def size(self, ui: Ui) -> tuple[float, float]:
        (width, height), rows = launch.WAIT_SIZE, min(len(self._others), _MOST_OTHERS)
        return width, height + (48 + rows * _ROW if rows else 0)

    def draw(self, ui: Ui, box: Box) -> None:
        if (others := self._others) and (session := self.app.session):
            below = box.cut_bottom(box.h - launch.WAIT_SIZE[1] - 16, 16)
            ui.rule(below.cut_top(1, 7))
            ui.text(below.cut_top(24).inset(10, 0), "Waiting on other terms", "muted", size=13)
            for each, row in self._scroll.rows(ui, below, others, _ROW):
                draw_seek(ui, row, session, each, partial(self._switch, each), self._scroll)
        terms = wording.offer(self._seek.clock, self._seek.rated)
        launch.draw_wait(ui, box, "Looking for an opponent…", f"{self._game.title} · {terms}", self)

    def hear(self, link: Link, news: News) -> None:
        if link is not self._link:
            return
        if isinstance(news, Paired):
            self._enter(news.match)
        elif isinstance(news, Seeks):
            self._seeks = news.seeks
        elif isinstance(news, Resumed):
            if paired_meanwhile := set(news.live) - self._earlier:
                self._enter(paired_meanwhile.pop())
            else:
                self._begin()

    def closed(self) -> None:
        self._link.send(Unseek(), failed=ignore)

    @property
    def _others(self) -> list[Sought]:
        game, seek = self._game, self._seek
        ours = game.options | seek.options, seek.clock, seek.rated
        return [
            each
            for each in of_others(self._seeks, self._link.name)
            if each.game == game.name and (each.options, each.clock, each.rated) != ours
        ]

    def _begin(self) -> None:
        self._link.send(Lobby(game=self._game.name), self._look_around, self._fail)

    def _switch(self, sought: Sought) -> None:
        self._seek = matching(sought)
        self._link.send(Unseek(), lambda _: self._ask(), ignore)

    def _look_around(self, page: LobbyPage) -> None:
        name, self._seeks = self._link.name, page.seeks
        tables = [t.match for t in page.matches if lineup.suits(t, name, self._game, self._seek)]
        if tables and self.is_open:
            oldest = tables[-1]
            self._link.send(Join(oldest), lambda _: self._enter(oldest), lambda _: self._ask())
        else:
            self._ask()

    def _ask(self) -> None:
        if self.is_open:
            self._link.send(self._seek, failed=self._fail)

    def _enter(self, match: str) -> None:
        self.app.close(self)
        launch.enter(self.app, match)

    def _fail(self, error: PlygroundError) -> None:
        self.app.close(self)
        self._failed(error)
