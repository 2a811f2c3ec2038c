"""The lobby: seeks and open tables, live matches, who is online, and chat."""

from collections.abc import Sequence
from functools import partial

from plyground import BadInput, protocol
from plyground.protocol import (
    Listing,
    Lobby,
    People,
    Person,
    Presence,
    Seeks,
    Sought,
    Table,
    Tournament,
    Unwatch,
    Who,
)
from plyground.tokens import fold
from plyground_clients import wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.chat import ChatBox
from plyground_clients.gui.link import News, ignore
from plyground_clients.gui.screens.page import Page, notice, titled_panel
from plyground_clients.gui.screens.plan import Meeting
from plyground_clients.gui.screens.seeking import (
    Seeking,
    draw_offer,
    draw_seek,
    matching,
    of_others,
)
from plyground_clients.gui.screens.setup import Setup
from plyground_clients.gui.tournaments.calendar import Calendar
from plyground_clients.gui.ui import Box, Scroll, Ui, badge, button, row_button

_MEETINGS: dict[str, Meeting] = {
    "Quick pairing": "seek",
    "Create a table": "table",
    "Invite a player": "invite",
}
_MOST_ONLINE = 2000
#: Pages of tables are fetched until there are this many. After that, the user asks for each.
_ENOUGH_TABLES = 500
_GAP = 14


class LobbyPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        #: Oldest first, so that an open table stays where it is while the user reaches for it.
        self._tables: dict[str, Listing] = {}
        #: Where the next page of older tables begins, if there is one and it is not on its way.
        self._older: int | None = None
        self._seeks: list[Sought] = []
        self._calendar = Calendar(app, "Tournament")
        self._people: dict[str, Person] = {}
        self._scrolls = {"open": Scroll(), "live": Scroll(), "people": Scroll()}
        self._chat = ChatBox(lambda: app.link, app.complain)

    def load(self) -> None:
        self.app.link.send(Lobby(), self._list_newest, patient=True)
        self.app.link.send(Who(limit=_MOST_ONLINE), self._list_people, patient=True)
        self._calendar.load()

    def take(self, news: News) -> None:
        self._calendar.take(news)
        match news:
            case Table(status="over") | Table(away=True):
                self._tables.pop(news.match, None)
            case Table():
                self._tables[news.match] = news
            case Seeks():
                self._seeks = of_others(news.seeks, self.app.link.name)
            case Presence(online=True):
                self._people[news.name] = news
            case Presence():
                self._people.pop(news.name, None)

    def closed(self) -> None:
        if self.app.session:
            self.app.link.send(Unwatch(), failed=ignore)

    def draw_content(self, ui: Ui, box: Box) -> None:
        side = box.cut_right(max(250, box.w * 0.28), _GAP)
        cells = box.cut_top(40, _GAP).columns(len(_MEETINGS), 10)
        for cell, (label, meeting) in zip(cells, _MEETINGS.items(), strict=True):
            set_up = partial(self._set_up, meeting)
            button(ui, cell, label, set_up, "primary" if meeting == "seek" else "plain")
        if self._older is not None:
            button(ui, box.cut_bottom(32, 8), "Show older tables", self._fetch_older)
        upper = box.cut_top((box.h - _GAP) / 2, _GAP)
        self._draw_tables(ui, upper, "open", "Open tables", "Nobody is waiting. Create a table.")
        self._draw_tables(ui, box, "live", "Live matches", "Nobody is playing just now.")
        self._draw_people(ui, side.cut_top(upper.bottom - side.y, _GAP))
        self._draw_chat(ui, side)

    def _draw_tables(self, ui: Ui, box: Box, status: str, title: str, empty: str) -> None:
        tables = [table for table in self._tables.values() if table.status == status]
        listed: Sequence[Listing | Sought | Tournament] = [
            *self._calendar.having(status),
            *(tables[::-1] if status == "live" else [*self._seeks, *tables]),
        ]
        box = titled_panel(ui, box, title, str(len(listed) or ""))
        if not listed:
            notice(ui, box, empty)
        scroll = self._scrolls[status]
        for each, row in scroll.rows(ui, box, listed, 52):
            if isinstance(each, Tournament):
                self._calendar.draw_row(ui, row, each, scroll)
            elif isinstance(each, Sought):
                accept = partial(self._accept, each)
                draw_seek(ui, row, self.session, each, accept, scroll)
            else:
                verb, game = self._verb(each), self.session.title(each.game)
                go = partial(launch.enter, self.app, each.match, join=verb == "Join")
                row_button(ui, row, f"{verb} {game}", go, key=("table", each.match), group=scroll)
                draw_offer(ui, row, _players(each), self.session.describe(each), verb)

    def _accept(self, sought: Sought) -> None:
        try:
            game = self.app.game(sought.game)
        except BadInput as error:  # the server has gained it since we signed in
            self.app.complain(error)
        else:
            self.app.show(Seeking(self.app, game, matching(sought), self.app.complain))

    def _draw_people(self, ui: Ui, box: Box) -> None:
        people = sorted(self._people.values(), key=lambda person: (person.bot, fold(person.name)))
        box = titled_panel(ui, box, "Online", str(len(people) or ""))
        scroll = self._scrolls["people"]
        for person, row in scroll.rows(ui, box, people, 30):
            is_me = person.name == self.app.link.name
            if not is_me:
                invite = partial(self._set_up, "invite", person.name)
                row_button(ui, row, f"Invite {person.name}", invite, group=scroll)
            line = row.inset(10, 0)
            ui.text(line.cut_right(36, 4), "you" if is_me else "", "muted", size=12, align="right")
            room = line.inset(0)
            room.w -= 40 * person.bot
            line.cut_left(ui.text(room, person.name), 8)
            if person.bot:
                badge(ui, line, "BOT")

    def _draw_chat(self, ui: Ui, box: Box) -> None:
        box = titled_panel(ui, box, "Chat").inset(4)
        self._chat.draw(ui, box, lines := self.session.chat)
        if not lines:
            notice(ui, box, "Everyone here can read this.")

    def _verb(self, table: Listing) -> str:
        name = self.app.link.name
        if name in table.players:
            return "Resume"
        has_room = (None, None) in zip(table.players, table.invited, strict=True)
        return "Join" if table.status == "open" and (has_room or name in table.invited) else "Watch"

    def _list_newest(self, page: protocol.LobbyPage) -> None:
        self._tables, self._seeks = {}, of_others(page.seeks, self.app.link.name)
        self._list_older(page)

    def _list_older(self, page: protocol.LobbyPage) -> None:
        self._tables = {table.match: table for table in reversed(page.matches)} | self._tables
        self._older = page.next
        if len(self._tables) < _ENOUGH_TABLES:
            self._fetch_older()

    def _fetch_older(self) -> None:
        before, self._older = self._older, None
        if before is not None and self.is_open:  # asking also follows the lobby again
            self.app.link.send(Lobby(before=before), self._list_older, patient=True)

    def _list_people(self, people: People) -> None:
        self._people = {person.name: person for person in people.players}

    def _set_up(self, meeting: Meeting, guest: str = "") -> None:
        games = [game for game in self.session.games if len(game.sides) > 1]
        if games:
            game = self.app.preferences.favourite(games)
            self.app.show(Setup(self.app, game, meeting, guest))
        else:
            self.app.toast("This server has no game for more than one player.")


def _players(table: Listing) -> str:
    seated = [wording.player(player, rated=table.rated) for player in table.seats if player]
    empty = [name for player, name in zip(table.seats, table.invited, strict=True) if not player]
    awaited = [name for name in empty if name]
    parts = [
        " vs ".join(seated),
        f"waiting for {wording.series(awaited)}" if awaited else "",
        wording.counted(empty.count(None), "free seat") if None in empty else "",
    ]
    return " · ".join(filter(None, parts))
