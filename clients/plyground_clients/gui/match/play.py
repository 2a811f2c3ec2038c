"""A live match as this keyboard has it: whose view is up, the moves so far, and the clocks."""

import time
from collections.abc import Callable
from functools import partial

from plyground import PlygroundError, Resumed
from plyground.protocol import Played, Record, RecordPage, State
from plyground_clients.gui.link import Link, News
from plyground_clients.gui.match.hand import Hand
from plyground_clients.gui.match.players import time_left
from plyground_clients.gui.match.reel import Reel
from plyground_clients.gui.sitting import Sitting

#: Seconds for which a player sees their own move before the screen is covered for the next.
_GLIMPSE = 0.9


class Play:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.game = sitting, sitting.game
        #: Whose view is up.
        self.link = self._mover() or sitting.links[0]
        #: The state on show, which may be a few moves behind the `newest`.
        self.shown = self.newest
        #: Whether the screen is hidden until the person on `link` has it to themselves.
        self.covered = self._needs_cover and not self.shown.result
        is_paced_here = self.game.tick is not None and bool(self.seated)
        self._reel = Reel(self.seated, self.game.race or is_paced_here, self.game.tick)
        self._reel.add(self.shown)
        self._logs = {link: _Log(link, sitting.match) for link in sitting.links}
        self._hands = {link: Hand(link) for link in sitting.links}
        self._shown_at = 0.0

    @property
    def newest(self) -> State:
        return self.link.states.get(self.sitting.match) or self.shown

    @property
    def moves(self) -> list[Played]:
        """Those that led to the state on show, as far as its seat may know them."""
        return self._logs[self.link].moves[: self.shown.ply]

    @property
    def seated(self) -> dict[int, Link]:
        """The seats of the people at this keyboard."""
        states = ((link.states.get(self.sitting.match), link) for link in self.sitting.links)
        return {state.seat: link for state, link in states if state and state.seat is not None}

    @property
    def is_answered(self) -> bool:
        """Whether the state on show has all the moves of the person whose view is up."""
        return self._hands[self.link].is_answered(self.shown)

    @property
    def shown_until(self) -> float:
        return self._reel.until

    def clock(self, seat: int) -> float:
        now = time.monotonic()
        since = now - self.link.arrived.get(self.sitting.match, now) if self.link.online else 0
        return time_left(self.newest, seat, since)

    def hear(self, link: Link, news: News) -> None:
        if link not in self._logs:
            return
        if isinstance(news, Resumed):  # moves may have been taken back meanwhile
            self._logs[link].fetch()
        elif isinstance(news, State) and news.match == self.sitting.match:
            self._logs[link].hear(news)
            if news.result and self.game.secret:  # the record now tells all
                self._logs[link].fetch()
            if self._needs_cover:
                if link is self.link:
                    self._reel.add(news)
            elif self._in_step():
                self.link = self._mover(self.link) or self.link
                self._reel.add(self.newest)

    def advance(self, now: float) -> bool:
        """Go on to the next state if it is time, and tell whether that was so."""
        if self._hand_over_in(now) == 0 and (link := self._mover()):
            self.switch(link)
        if self.covered and self.newest.result:
            self.covered = False
        if (state := self._reel.take(now)) is None:
            return False
        self.shown, self._shown_at = state, now
        return True

    def wait(self, now: float) -> float | None:
        """Seconds until `advance` has something to do, if that is known."""
        return self._reel.wait(now) if self._reel.behind else self._hand_over_in(now)

    def skip(self) -> None:
        self._reel.skip()

    def switch(self, link: Link) -> None:
        """Give the keyboard to another of the people here."""
        if link is not self.link:
            self.link, self.covered = link, self._needs_cover
            self._reel.add(self.newest)
            self._reel.skip()

    def move(self, move: str, refused: Callable[[str], object]) -> None:
        self._hands[self.link].play(move, self.shown, refused)

    @property
    def _needs_cover(self) -> bool:
        return self.game.secret and len(self.sitting.links) > 1

    def _in_step(self) -> bool:
        states = (link.states.get(self.sitting.match) for link in self.sitting.links)
        return len({state and state.seq for state in states}) == 1

    def _mover(self, *preferred: Link) -> Link | None:
        for link in *preferred, *self.sitting.links:
            if (state := link.states.get(self.sitting.match)) and state.legal:
                return link
        return None

    def _hand_over_in(self, now: float) -> float | None:
        if not self._needs_cover or self._reel.behind or self.newest.legal:
            return None
        if not (self._in_step() and self._mover()):
            return None
        return max(0.0, self._shown_at + _GLIMPSE - now)


class _Log:
    """The moves that one link has been told of. States bring them, and the record fills gaps."""

    def __init__(self, link: Link, match: str) -> None:
        self._link, self._match = link, match
        self.moves: list[Played] = []
        self._fetching = False
        self.hear(link.states[match])

    def hear(self, state: State) -> None:
        first = state.ply - len(state.last)
        if first <= len(self.moves):
            self.moves[first:] = state.last
        elif not self._fetching:
            self.fetch()

    def fetch(self, earlier: tuple[Played, ...] = ()) -> None:
        self._fetching = True
        request = Record(self._match, len(earlier))
        self._link.send(request, partial(self._take, earlier), self._fail, patient=True)

    def _fail(self, error: PlygroundError) -> None:
        self._fetching = False  # so that the next state asks again

    def _take(self, earlier: tuple[Played, ...], page: RecordPage) -> None:
        if page.next is not None:
            self.fetch((*earlier, *page.moves))
            return
        self._fetching, self.moves = False, [*earlier, *page.moves]
        if state := self._link.states.get(self._match):
            self.hear(state)
