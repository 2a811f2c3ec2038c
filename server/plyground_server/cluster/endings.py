"""Tells this node's clients of the ends of matches and tournaments that nobody else has told them.

A state that is lost is made up for by the next, but the last has no next. It may have died with its
node, or been among lost letters, or been sent before the owner had heard of a new connection.
"""

from collections.abc import Callable, Collection
from contextlib import suppress

from plyground.errors import Refused
from plyground.wire import pack
from plyground_server import publisher
from plyground_server.cluster.directory import Directory
from plyground_server.match.match import Match
from plyground_server.match.transcript import Transcript
from plyground_server.server import Server
from plyground_server.storage import contests, nodes
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn
from plyground_server.tournament import reports


class Endings:
    def __init__(self, server: Server, directory: Directory) -> None:
        self._server, self._board, self._directory = server, server.board, directory
        #: The tournaments that are unfinished, as far as this node has heard.
        self.tournaments: dict[str, None] = {}
        self._doubtful: dict[str, None] = {}
        #: What could not be told because the database was failing.
        self._owed: list[tuple[Transcript, Collection[Session] | None]] = []

    def stage(self, tournament: str, over: bool) -> None:
        if over:
            self.tournaments.pop(tournament, None)
        else:
            self.tournaments[tournament] = None

    def doubt(self) -> None:
        """Some news may have been missed."""
        self._doubtful |= self.tournaments

    def make_up(self, match: Transcript, told: Callable[[Session], bool]) -> None:
        """Send a match's last state to those of its audience here whom its owner left out."""
        seated = self._board.here(each.account for each in match.occupants if each)
        audience = *seated, *self._board.watchers(match.id)
        if missed := {each for each in audience if not (each.remote or told(each))}:
            spawn(self._tell(match, missed))

    async def trace(self) -> None:
        """Ask the database about all that may have ended unheard of."""
        store, directory = self._server.store, self._directory
        if orphans := directory.orphans():
            unfinished = await store.read(nodes.still_unfinished, [m.number for m in orphans])
            for match in orphans:
                if match.number not in unfinished and (known := directory.remove(match.id)):
                    self._owed.append((known, None))
        owed, self._owed = self._owed, []
        for match, missed in owed:
            spawn(self._tell(match, missed))
        for name in list(self._doubtful):
            await self._trace_tournament(name)

    async def _tell(self, known: Transcript, missed: Collection[Session] | None) -> None:
        """With nobody in particular `missed`, all have missed it, and the lobby too."""

        def show(match: Match, now: float) -> None:
            if missed is None:
                publisher.send_listing(self._board, match, known.status)
            room.show_again(match, now, lambda s: not s.remote if missed is None else s in missed)

        room = self._server.rooms[known.id]
        try:
            await room.run(show)
        except Refused as refusal:
            if refusal.retry_after is not None:  # or else it has been pruned, or its rules are gone
                self._owed.append((known, missed))

    async def _trace_tournament(self, name: str) -> None:
        del self._doubtful[name]  # first, since a doubt that comes during the read must stand
        try:
            contest = await self._server.store.read(contests.read, name)
        except Refused:
            self._doubtful[name] = None
            raise
        if contest.status == "over":
            with suppress(KeyError):  # the news has come after all
                del self.tournaments[name]
                followers = [each for each in self._board.watchers(name) if not each.remote]
                self._board.tell(followers, reports.scoreboard(contest, ()))
                self._board.announce_here(pack(reports.summary(contest)), contest.members(), False)
