"""Our dealings with one server: signing in, its games, and the matches that we sit at."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from plyground import Connection, Dropped, PlygroundError
from plyground.address import Address, Local
from plyground.protocol import Abort, GameInfo, Games, Record, State
from plyground_clients import lineup, wording
from plyground_clients.bot.failure import Failure
from plyground_clients.gui.link import Link, News, ignore
from plyground_clients.gui.mailbox import Failed, Mailbox
from plyground_clients.gui.sitting import Sitting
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
        self._mailbox, self._tell = mailbox, hear
        self._links: dict[Connection, Link] = {}
        self._lost: str | None = None
        self._closed = False
        #: The matches whose sittings are being made, each with whoever waits to be shown it.
        self._coming: dict[str, list[Seated]] = {}
        self.link = self._links[sign_in(self._connect, address, name)]
        try:
            self.games = self.link.connection.call(Games()).games
        except PlygroundError:
            self.link.close()
            raise

    def game(self, name: str) -> GameInfo:
        return lineup.find_game(name, self.games)

    def title(self, game: str) -> str:
        """A game's title, even if the server no longer has it."""
        return next((each.title for each in self.games if each.name == game), game)

    @property
    def trouble(self) -> str | None:
        """What is wrong with the connection, if anything."""
        if self._lost:
            return f"Disconnected. {wording.sentence(self._lost)}"
        links = [self.link, *(link for each in self.sittings.values() for link in each.links)]
        return None if all(link.online for link in links) else "Connection lost. Trying again…"

    @property
    def unfinished(self) -> list[State]:
        states = self.link.states.values()
        return [state for state in states if state.seat is not None and not state.result]

    def open_table(self, wishes: Wishes, game: GameInfo, then: Seated, failed: Failed) -> None:
        """Create a match, and seat all who play it from here. `wishes` names every seat."""

        def arrange() -> Sitting:
            party = self._party(wishes)
            match = None
            try:
                lineup.check_agents(wishes, game)
                match = party.me.call(party.table(wishes, game)).match
                party.remember(match)
                party.sit_down(match)
            except BaseException:
                if match:
                    party.me.send(Abort(match))
                self._disband(party)
                raise
            return self._sitting(match, game, party)

        self._mailbox.work(arrange, partial(self._keep, [then]), failed)

    def enter(self, match: str, then: Seated | None, failed: Failed | None = None) -> None:
        """Take up a match that exists, as a player or a spectator, with any company we had."""
        waiting = [then] if then else []
        if match in self.sittings:
            self._keep(waiting, self.sittings[match])
            return
        if match in self._coming:
            self._coming[match] += waiting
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
            if self._coming.pop(match):
                (failed or self._mailbox.complain)(error)

        self._coming[match] = waiting
        self._mailbox.work(gather, lambda got: self._keep(self._coming.pop(match), got), give_up)

    def follow_rematch(self, sitting: Sitting, match: str) -> Sitting:
        """Move everyone on to the match that follows."""
        following, sitting.attended = replace(sitting, match=match), False
        self.sittings.pop(sitting.match, None)
        sitting.party.forget(sitting.match)
        sitting.party.remember(match)
        self._keep([], following)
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

    def _connect(self, name: str | None, _: int = 0) -> Connection:
        link = Link(self._mailbox, self.address, name, self._hear)
        self._links[link.connection] = link
        return link.connection

    def _party(self, wishes: Wishes) -> Party:
        me, friends = self.link.connection, wishes.names[1:]
        return Party(self.address, me, self._connect, friends, wishes.seed, self._report)

    def _sitting(self, match: str, game: GameInfo, party: Party) -> Sitting:
        return Sitting(
            match, game, [self._links[each] for each in party.people], party, None, False
        )

    def _keep(self, waiting: list[Seated], sitting: Sitting) -> None:
        if self._closed:
            self._disband(sitting.party)
            return
        self.sittings[sitting.match] = sitting
        for link in sitting.links:
            link.watch(sitting.match, None if link is self.link else ignore)
        for then in waiting[-1:]:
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

    def _hear(self, link: Link, news: News) -> None:
        if isinstance(news, Dropped) and news.final:
            self._lost = news.reason
        self._tell(link, news)
        if isinstance(news, State) and news.result:
            sitting = self.sittings.get(news.match)
            if sitting and not sitting.attended:
                self.leave(sitting)
