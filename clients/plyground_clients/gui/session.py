"""Our dealings with one server: signing in, its games, and the matches that we sit at."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from plyground import BadInput, Connection, Dropped, PlygroundError, Resumed
from plyground._common import nearby
from plyground.address import Address, Local
from plyground.protocol import (
    Abort,
    GameInfo,
    GameList,
    Games,
    Invite,
    Listing,
    Record,
    Said,
    Share,
    Shared,
    Sought,
    State,
    Table,
    Tournament,
)
from plyground_clients import lineup, wording
from plyground_clients.bot.failure import Failure
from plyground_clients.gui.chat import MOST_SAID
from plyground_clients.gui.link import Link, News, ignore
from plyground_clients.gui.mailbox import Failed, Mailbox
from plyground_clients.gui.sitting import Sitting
from plyground_clients.gui.thinker import Thinker
from plyground_clients.lineup import Wishes
from plyground_clients.party import Party, sign_in

Seated = Callable[[Sitting], object]


class Session:
    """Making one blocks, so leave that to `Mailbox.work`. Its methods are for the main thread."""

    def __init__(
        self,
        mailbox: Mailbox,
        address: Address,
        name: str | None,
        hear: Callable[[Link, News], object],
    ) -> None:
        self.address, self.is_local = address, isinstance(address, Local)
        self.sittings: dict[str, Sitting] = {}
        self.thinker = Thinker()
        #: Where others can reach this server, while we host.
        self.shared: list[str] = []
        #: The links to the browser pages, while hosting.
        self.pages: list[str] = []
        self._said: deque[tuple[Link, Said]] = deque(maxlen=MOST_SAID)
        self._invited: dict[tuple[Link, str], Invite | Tournament] = {}
        #: The tournaments whose invitations have been answered, though the server may not know yet.
        self._answered: set[str] = set()
        self._mailbox, self._tell = mailbox, hear
        self._links: dict[Connection, Link] = {}
        self._closed = False
        #: The matches whose sittings are being made, each with whoever waits to be shown it.
        self._coming: dict[str, tuple[Seated | None, Failed | None]] = {}
        self.link = self._links[sign_in(self._connect, address, name)]
        try:
            self._note_games(self.link.connection.call(Games(covers=True)))
        except PlygroundError:
            self.link.close()
            raise

    def game(self, name: str) -> GameInfo:
        return lineup.find_game(name, self._listed)

    @property
    def played(self) -> dict[str, str]:
        """The title of each game that may have matches, even if the server no longer has it."""
        former = {name: name for name in self._listed.former}
        return {game.name: game.title for game in self.games} | former

    def title(self, game: str) -> str:
        """A game's title, even if the server no longer has it."""
        return next((each.title for each in self.games if each.name == game), game)

    def describe(self, table: Listing | Sought | Tournament) -> str:
        """`Checkers · 5 min · Unrated`."""
        usual = next((each.options for each in self.games if each.name == table.game), {})
        return f"{self.title(table.game)} · {wording.conditions(table, usual)}"

    @property
    def chat(self) -> list[Said]:
        """What has lately been said to everyone."""
        return [said for link, said in self._said if link is self.link]

    @property
    def invitations(self) -> list[Invite | Tournament]:
        return [invite for (link, _), invite in self._invited.items() if link is self.link]

    def dismiss(self, invitation: str) -> None:
        """By the id of its match or tournament."""
        if isinstance(self._invited.pop((self.link, invitation), None), Tournament):
            self._answered.add(invitation)

    def share(self, failed: Failed | None = None) -> None:
        """Open the local server to the network."""
        try:
            lan = nearby.lan()
        except BadInput as error:
            (failed or self._mailbox.complain)(error)
        else:
            share = Share(host=lan.host, port=lan.port, web_port=(lan.port + 1) % 65536)
            self.link.send(share, self._note_shared, failed)

    def unshare(self) -> None:
        self.link.send(Share(), self._note_shared)

    @property
    def trouble(self) -> str | None:
        """What is wrong with the connection, if anything."""
        links = [self.link, *(link for each in self.sittings.values() for link in each.links)]
        if reasons := [link.lost for link in links if link.lost]:
            return f"Disconnected. {wording.sentence(reasons[0])}"
        return None if all(link.online for link in links) else "Connection lost. Trying again…"

    @property
    def unfinished(self) -> list[State]:
        states = self.link.states.values()
        return [state for state in states if state.seat is not None and not state.result]

    def find_unfinished(
        self, game: str | None, then: Callable[[str], object], failed: Failed
    ) -> None:
        """Look for the newest match that the user left, of one game or of any."""

        def find() -> str:
            me = self.link.connection
            records = [me.call(Record(match)) for match in me.live]
            if wanted := [record for record in records if game in (None, record.game)]:
                return max(wanted, key=lambda record: record.started or 0).match
            raise BadInput(f"{me.name} has no unfinished match here")

        self._mailbox.work(find, then, failed)

    def recall_company(self) -> None:
        """Bring back our bots at once: now that the user is here, the server will not wait long."""
        for match in self.link.connection.live:
            self.enter(match, None)

    def open_table(self, wishes: Wishes, game: GameInfo, then: Seated, failed: Failed) -> None:
        """Create a match, and seat all who play it from here. `wishes` names every seat."""

        def arrange() -> Sitting:
            party = self._party(wishes)
            match = None
            try:
                lineup.check_agents(wishes, game, self.thinker.load)
                match = party.me.call(party.table(wishes, game)).match
                party.remember(match)
                party.sit_down(match)
            except BaseException:
                if match:
                    party.me.send(Abort(match))
                self._disband(party)
                raise
            return self._sitting(match, game, party)

        self._mailbox.work(arrange, partial(self._keep, then), failed)

    def enter(self, match: str, then: Seated | None, failed: Failed | None = None) -> None:
        """Take up a match that exists, as a player or a spectator, with any company we had."""
        if match in self.sittings:
            self._keep(then, self.sittings[match])
            return
        is_under_way, self._coming[match] = match in self._coming, (then, failed)
        if is_under_way:
            return

        def gather() -> Sitting:
            party = self._party(Wishes())
            try:
                record = party.me.call(Record(match))
                if record.result is None:
                    party.reunite(match)
                return self._sitting(match, self.game(record.game), party)
            except BaseException:
                self._disband(party)
                raise

        def give_up(error: PlygroundError) -> None:
            if tell := self._coming.pop(match)[1]:
                tell(error)

        self._mailbox.work(gather, lambda got: self._keep(self._coming.pop(match)[0], got), give_up)

    def follow_rematch(self, sitting: Sitting, match: str) -> Sitting:
        """Move everyone on to the match that follows."""
        following, sitting.attended = replace(sitting, match=match), False
        self.sittings.pop(sitting.match, None)
        sitting.party.forget(sitting.match)
        sitting.party.remember(match)
        self._keep(None, following)
        following.attended = True
        return following

    def leave(self, sitting: Sitting) -> None:
        """No screen shows this sitting any more. It stays while it has a match to finish."""
        sitting.attended = False
        state = sitting.state
        is_ours = bool(sitting.party.bots) or (state is not None and state.seat is not None)
        if self.sittings.get(sitting.match) is not sitting or (
            state and is_ours and not state.result
        ):
            return
        del self.sittings[sitting.match]
        sitting.party.forget(sitting.match)
        self.link.unwatch(sitting.match)
        self._mailbox.work(partial(self._disband, sitting.party))

    def close(self) -> None:
        self._closed = True
        for link in list(self._links.values()):
            link.close()
        for sitting in self.sittings.values():
            if sitting.state and sitting.state.result:
                sitting.party.forget(sitting.match)
            sitting.party.close()
        self.thinker.close()

    def _connect(self, name: str | None, _: int = 0) -> Connection:
        link = Link(self._mailbox, self.address, name, self._hear)
        self._links[link.connection] = link
        return link.connection

    def _party(self, wishes: Wishes) -> Party:
        me, friends = self.link.connection, wishes.names[1:]
        return Party(
            self.address, me, self._connect, friends, wishes.seed, self._report, self.thinker.load
        )

    def _sitting(self, match: str, game: GameInfo, party: Party) -> Sitting:
        return Sitting(match, game, [self._links[each] for each in party.people], party)

    def _keep(self, then: Seated | None, sitting: Sitting) -> None:
        if self._closed:
            self._disband(sitting.party)
            return
        self.sittings[sitting.match] = sitting
        for link in sitting.links:
            link.watch(sitting.match, None if link is self.link else ignore)
        if then:
            sitting.attended = True
            then(sitting)

    def _disband(self, party: Party) -> None:
        for friend in party.people[1:]:
            with suppress(KeyError):
                self._links.pop(friend).close()
        party.close()

    def _report(self, failure: Failure) -> None:
        failure.show()
        said = PlygroundError(f"the bot {failure.agent} failed, and resigns: {failure.error}")
        self._mailbox.post(partial(self._mailbox.complain, said))

    def _note_games(self, listed: GameList) -> None:
        self._listed = listed
        self.games = sorted(listed.games, key=lambda game: game.title.casefold())

    def _note_shared(self, reply: Shared) -> None:
        self.shared, self.pages = reply.addresses, reply.pages

    def _hear(self, link: Link, news: News) -> None:
        match news:
            case Dropped():  # those that still stand come again
                self._invited = {key: each for key, each in self._invited.items() if key[0] != link}
            case Resumed() if link is self.link:  # the server may have other plugins now
                link.send(Games(covers=True), self._note_games, patient=True)
                if self.shared:
                    self.share()
            case Said(match=None):
                self._said.append((link, news))
            case Invite():
                self._invited[link, news.match] = news
            case Tournament() if (
                link.name in news.invited and news.tournament not in self._answered
            ):
                self._invited[link, news.tournament] = news
            case Tournament():
                self._invited.pop((link, news.tournament), None)
            case Table() if news.status != "open" or link.name in news.players:
                self._invited.pop((link, news.match), None)
            case State():
                self._invited.pop((link, news.match), None)
        self._tell(link, news)
        if isinstance(news, State) and news.result:
            sitting = self.sittings.get(news.match)
            if sitting and not sitting.attended:
                self.leave(sitting)
