"""The shell around one match: its queue of commands, its commits and its timer."""

import logging
import math
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace
from twisted.internet.base import DelayedCall
from twisted.internet.defer import Deferred

from plyground.errors import Refused
from plyground.protocol import RatingChange, Table
from plyground_server import publisher
from plyground_server.match import deadlines
from plyground_server.match.match import Match
from plyground_server.match.snapshots import listing
from plyground_server.storage.logs import Rated
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn

if TYPE_CHECKING:
    from plyground_server.rooms import Rooms

log = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")

#: If the database cannot take a flag fall, it is tried again after this many seconds.
_RETRY = 1.0
_PLUGIN_FAILED = "the game's plugin failed"


class Room:
    """Commands run one at a time, and each is judged by the moment that it arrived."""

    def __init__(self, rooms: "Rooms", name: str) -> None:
        self._rooms = rooms
        self.id = name
        #: None until the first command has had it read from the database.
        self.match: Match | None = None
        # Not `Locks`: every move passes here, and a flag is far cheaper than its context manager.
        self._busy = False
        self._queue: deque[Deferred[None]] | None = None
        self._due = math.inf
        self._timer: DelayedCall | None = None
        self._alarm = math.inf

    async def run(
        self, command: Callable[Concatenate[Match, float, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a command, commit what it emits, tell everyone, and return what it returned."""
        now = self._rooms.timebase.now()
        if self._busy:
            await self._wait()
        self._busy = True
        try:
            if self.match is None:
                loaded = await self._rooms.load(self.id)
                if self.match is None:  # or else it was adopted meanwhile
                    self.settle(None, loaded)
            while self._due <= now:
                await self._apply(now, deadlines.expire, self._rooms.settings)
            return await self._apply(now, command, *args, **kwargs)
        finally:
            self._release()

    def show(self, match: Match, now: float, session: Session) -> None:
        """A command: send one connection its state or, before the start, the table."""
        if match.status == "open":
            self._rooms.board.tell([session], listing(match, Table))
        else:
            self._send(match, [(session, match.seat_of(session.account.id))], now)

    def show_again(self, match: Match, now: float, missed: Callable[[Session], bool]) -> None:
        """A command: send the state to those who may have missed it."""
        if match.started is not None:
            audience = publisher.audience(self._rooms.board, match)
            self._send(match, [each for each in audience if missed(each[0])], now)

    def abandon(self) -> None:
        self.match, self._due = None, math.inf
        self._set_alarm(math.inf, 0.0)

    def settle(self, before: Match | None, match: Match, *, new: bool = False) -> None:
        """Make a committed match the current one, and publish it unless it was only loaded."""
        rooms, now = self._rooms, self._rooms.timebase.now()
        self.match = match
        match.pending, match.sequel = (), None
        was = before.status if before else None
        moved_on = was != match.status or match.status == "open"
        if moved_on:
            rooms.file(self, before, match)
            if was == "open" and match.status == "live":
                match.gone = {}  # only now is anyone kept waiting
            if match.status != "over":
                deadlines.attend(match, now, rooms.board.is_online)
                deadlines.hold(match, now, rooms.settings)
        match.run_clocks(now)
        self._arm(match, now)
        if before or new:
            if moved_on:
                rooms.publish(match, was)
            if match.status != "open":
                self._send(match, publisher.audience(rooms.board, match), now)

    async def _apply(self, now: float, command: Callable[..., T], *args: Any, **kwargs: Any) -> T:
        before = self.match
        assert before is not None
        draft = before.draft()
        try:
            answer = command(draft, now, *args, **kwargs)
            changes = self._rooms.seal(draft) if draft.pending else None
        except Refused:
            raise
        except Exception:
            log.exception("match %s of %s failed", self.id, before.opened.game)
            if before.status != "over" and command is not _abort:
                await self._apply(now, _abort)
            raise Refused("over", f"the match is over: {_PLUGIN_FAILED}") from None
        if changes is None:
            self.match = draft
            self._arm(draft, now)
            if draft.unlisted != before.unlisted:
                self._rooms.publish(draft, before.status)
            return answer
        sequel = draft.sequel
        rated = await self._rooms.store.commit(*changes)
        if rated:
            self._rate(draft, rated)
        self._rooms.tally.note_change(before, draft)
        self.settle(before, draft)
        if sequel:
            self._rooms.admit(sequel)
        return answer

    def _rate(self, match: Match, rated: Rated) -> None:
        assert rated and match.result
        changes = tuple([RatingChange(old.rating, new.rating) for old, new in rated])
        match.result = replace(match.result, ratings=changes)
        board, game = self._rooms.board, match.opened.game
        for occupant, (_, skill) in zip(filter(None, match.occupants), rated, strict=True):
            board.rate(occupant.account, game, skill)
            board.relay.rated(occupant.account, game, skill)

    def _send(self, match: Match, receivers: list[tuple[Session, int | None]], now: float) -> None:
        if not publisher.send_states(match, receivers, now) and match.status == "live":
            spawn(self.run(_abort))

    def _arm(self, match: Match, now: float) -> None:
        """A timer that is set too early is left alone: most deadlines only ever move later."""
        self._due = deadlines.next_deadline(match, self._rooms.settings).when
        if self._due < self._alarm or match.status == "over":
            self._set_alarm(self._due, now)

    def _set_alarm(self, when: float, now: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._alarm = when
        wait = max(when - now, _RETRY) if self._rooms.timebase.stopped else when - now
        self._timer = None if when == math.inf else self._rooms.timebase.later(wait, self._ring)

    def _ring(self) -> None:
        self._timer, self._alarm = None, math.inf
        spawn(self._check())

    async def _check(self) -> None:
        try:
            await self.run(lambda match, now: None)
        except Exception:
            now = self._rooms.timebase.now()
            self._set_alarm(max(self._due, now + _RETRY), now)
            raise

    def _wait(self) -> Deferred[None]:
        self._queue = self._queue or deque()
        self._queue.append(turn := Deferred[None]())
        return turn

    def _release(self) -> None:
        if self._queue:
            # Not at once: a long queue of quick commands would overflow the stack.
            self._rooms.timebase.later(0, self._queue.popleft().callback, None)
        else:
            self._busy = False
            if self.match is None or self.match.status == "over":
                self._rooms.forget(self)


def _abort(match: Match, now: float) -> None:
    if match.status != "over":
        match.abort(now, _PLUGIN_FAILED)
