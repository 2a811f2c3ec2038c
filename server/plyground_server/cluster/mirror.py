"""This node's picture of the other nodes' sessions, seeks and matches, and theirs of its own."""

import itertools
import secrets
from contextlib import suppress

from plyground.errors import Refused
from plyground.protocol import VERSION, Hello
from plyground_server import publisher
from plyground_server.catalogue import Terms
from plyground_server.cluster import letters
from plyground_server.cluster.directory import Directory, listed, outline
from plyground_server.cluster.endings import Endings
from plyground_server.cluster.letters import Entered, Everything, Letter, Listed, Wish
from plyground_server.cluster.post import Neighbour
from plyground_server.match.transcript import Transcript
from plyground_server.revision import revise
from plyground_server.server import Server
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn


class _Line:
    """The link to a client of another node, which sees to it if the client falls behind."""

    __slots__ = ("_key", "home")
    congested = False

    def __init__(self, home: Neighbour, key: int) -> None:
        self.home, self._key = home, key

    def send(self, body: bytes) -> None:
        self.home.deliver(self._key, body)

    def close(self) -> None:
        self.home.deliver(self._key, None)


def home_of(session: Session) -> Neighbour | None:
    return session.link.home if isinstance(session.link, _Line) else None


def wish_for(terms: Terms) -> Wish:
    return Wish(terms.name, terms.game.options, terms.clock, terms.rated)


class Mirror:
    def __init__(self, server: Server) -> None:
        self._server, self._board = server, server.board
        self.directory = Directory()
        self.endings = Endings(server, self.directory)
        #: Every session of every node.
        self.sessions: dict[int, Session] = {}
        self.keys: dict[Session, int] = {}
        self._fresh_keys = itertools.count(secrets.randbits(62))

    # This node's own

    def add(self, session: Session, key: int | None = None) -> None:
        self.keys[session] = key = key or next(self._fresh_keys)
        self.sessions[key] = session

    def remove(self, session: Session) -> int:
        key = self.keys.pop(session)
        del self.sessions[key]
        return key

    def describe(self, session: Session) -> Entered:
        hello = Hello(
            v=VERSION,
            bot=session.bot,
            scenes=session.scenes,
            text=session.text,
            agent=session.agent,
            sleeps=session.sleeps,
        )
        key, watching = self.keys[session], list(session.watching)
        return Entered(key, session.account, hello, session.operator, watching)

    def everything(self) -> Everything:
        own = {session: self.describe(session) for session in self.keys if not session.remote}
        for session, terms in self._server.matchmaker.waiting():
            if session in own:
                own[session].seeks.append(wish_for(terms))
        matches = [*map(listed, self._server.rooms.unfinished())]
        return Everything([*own.values()], matches, [*self._server.circuit.directors])

    def repeat_for(self, neighbour: Neighbour) -> None:
        """States are whole, so whatever its clients have missed, the newest makes up for it."""
        rooms = self._server.rooms

        def missed(session: Session) -> bool:
            return home_of(session) is neighbour

        for match in list(rooms.unfinished()):
            spawn(rooms[match.id].run(rooms[match.id].show_again, missed))
        for session in filter(missed, list(self.keys)):
            self._server.circuit.greet(session)

    def seek_again(self, neighbour: Neighbour) -> None:
        """It may have paired some of our seeks, and so dropped them, in letters that were lost."""
        for session, terms in self._server.matchmaker.waiting():
            if not session.remote:
                neighbour.send(letters.Sought(self.keys[session], wish_for(terms), True))

    # The others'

    def read(self, sender: Neighbour, letter: Letter) -> None:
        server, board, known = self._server, self._board, self.sessions
        match letter:
            case letters.Delivery(body, keys):
                for session in filter(None, map(known.get, keys)):
                    session.link.close() if body is None else session.link.send(body)
            case Listed():
                self._file(sender, letter)
            case Entered():
                self._enter(sender, letter)
            case letters.Left(key) if key in known:
                server.leave(known[key])
            case letters.Followed(key, name, follows) if key in known:
                board.follow(known[key], name, follows)
            case letters.Concluded(listing, keys):
                told = set(map(known.get, keys))
                self.endings.make_up(self._file(sender, listing), told.__contains__)
            case letters.Staged(tournament, over):
                self.endings.stage(tournament, over)
            case letters.Sought(key, Wish() as wish, True) if key in known:
                self._seek(known[key], wish)
            case letters.Sought(key, wish, False) if key in known:
                server.matchmaker.withdraw(known[key], self._terms(wish) if wish else None)
            case letters.Paired(wish, keys, match):
                server.matchmaker.take(self._terms(wish), [*map(known.get, keys)], match)
            case letters.Unpaired(match):
                server.matchmaker.put_back(match)
            case letters.Rated(account, game, skill):
                board.rate(account, game, skill)
            case letters.Announced(body, accounts, people):
                board.announce_here(body, accounts, people)
            case letters.Revised(accounts):
                spawn(revise(server, accounts))
            case letters.GaveUp(bot) if bot in server.house.residents:
                server.house.residents[bot].give_up()
            case Everything():
                self._replace(sender, letter)

    def part_with(self, neighbour: Neighbour) -> None:
        """Its matches stay listed until they are adopted."""
        self._replace(neighbour, Everything([], []))

    def _replace(self, sender: Neighbour, everything: Everything) -> None:
        self.directory.disown(sender.id)
        for each in everything.matches:
            self._file(sender, each)
        for tournament in everything.tournaments:
            self.endings.stage(tournament, over=False)
        present = {each.session for each in everything.sessions}
        for key, session in list(self.sessions.items()):
            if home_of(session) is sender and key not in present:
                self._server.leave(session)
        for entered in everything.sessions:
            self._enter(sender, entered)

    def _enter(self, sender: Neighbour, letter: Entered) -> None:
        session = self.sessions.get(letter.session)
        if session is None:
            line = _Line(sender, letter.session)
            session = Session(line, letter.account, letter.hello, letter.operator)
            session.remote = True
            self.add(session, letter.session)
            self._server.enter(session)
        else:
            self._server.matchmaker.withdraw(session)
        for name in session.watching.keys() ^ letter.watching:
            self._board.follow(session, name, name not in session.watching)
        for wish in letter.seeks:
            self._seek(session, wish)

    def _seek(self, session: Session, wish: Wish) -> None:
        with suppress(Refused):  # the game is not installed here
            self._server.matchmaker.note(session, self._terms(wish))

    def _terms(self, wish: Wish) -> Terms:
        game = self._server.catalogue.game(wish.game, wish.options)
        return Terms(wish.game, game, wish.clock, wish.rated)

    def _file(self, sender: Neighbour, letter: Listed) -> Transcript:
        match = outline(letter)
        before = self.directory.file(match, sender.id)
        if before is None or listed(before) != letter:
            publisher.send_listing(self._board, match, before.status if before else None)
            self._server.house.notice(match)
            self._server.matchmaker.notice(match)
        return match
