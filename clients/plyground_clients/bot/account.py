"""A bot's connection, and the seats that it holds."""

import threading
import time
from collections.abc import Callable
from random import Random

from plyground import Agent, Connection, Dropped, Resumed, load_agent
from plyground.address import Address
from plyground.protocol import Decline, Event, Offer, State, Takeback, Watch
from plyground_clients.bot.failure import Failure
from plyground_clients.bot.seat import Load, Seat

News = Event | Dropped | Resumed

#: How long `close` waits for agents to stop thinking and release what they hold.
_CLOSING_SECONDS = 2.0


class BotAccount:
    """Plays the matches that it is told to `sit` at, and leaves which ones to its owner.

    `listener` hears every event, on the reader thread, so it must not wait for anything.
    """

    def __init__(
        self,
        address: Address | str | None,
        name: str,
        spec: str,
        listener: Callable[[News], None],
        *,
        token: str | None = None,
        seed: int | None = None,
        on_failure: Callable[[Failure], None] | None = None,
        load: Load = load_agent,
    ) -> None:
        self.spec, self.load = spec, load
        self._listener = listener
        self._on_failure = on_failure or Failure.show
        self._seeds = Random(seed)
        self._lock = threading.Lock()
        self._seats: dict[str, Seat] = {}  # replaced, never changed, so reading needs no lock
        self.server = Connection(
            address,
            name,
            token=token,
            bot=True,
            agent=spec[:500],
            reconnect=True,
            listener=self._hear,
        )

    def sit(self, match: str, agent: Agent | None = None, seed: int | None = None) -> None:
        """Answer a match's states from now on. The agent, if one is given, is ours to close."""
        with self._lock:
            seats = {key: seat for key, seat in self._seats.items() if seat.thread.is_alive()}
            if match not in seats or seats[match].stopped.is_set():
                seed = self._seeds.getrandbits(64) if seed is None else seed
                seats[match] = Seat(
                    self.server, self.spec, agent, seed, self._on_failure, self.load
                )
            elif agent:
                agent.close()
            self._seats = seats

    def adopt(self, match: str, agent: Agent | None = None) -> None:
        """Sit at a match whose newest state may have gone by already."""
        self.sit(match, agent)
        self.server.send(Watch(match))

    def take_up(self, state: State, seed: int | None = None) -> None:
        """Sit at a match that the listener is just hearing of."""
        self.sit(state.match, seed=seed)
        self._seats[state.match].update(state)

    def leave(self, match: str) -> None:
        if seat := self._seats.get(match):
            seat.stop()

    def close(self) -> None:
        self.server.close()
        self._stop_all()
        deadline = time.monotonic() + _CLOSING_SECONDS
        for seat in self._seats.values():
            if seat.thread is not threading.current_thread():
                seat.thread.join(max(0.0, deadline - time.monotonic()))

    def _hear(self, news: News) -> None:
        match news:
            case State(result=None) if seat := self._seats.get(news.match):
                self._answer_offers(news)  # first, or a quick move would make them lapse
                seat.update(news)
            case State():
                self.leave(news.match)
            case Resumed(live):
                for match, seat in self._seats.items():
                    seat.forget_history()
                    if match not in live and not seat.stopped.is_set():
                        self.server.send(Watch(match))
            case Dropped(final=True):
                self._stop_all()
        self._listener(news)

    def _answer_offers(self, state: State) -> None:
        if is_offered(state, "takeback"):
            self.server.send(Takeback(state.match, state.seq))
        if is_offered(state, "draw"):
            self.server.send(Decline(state.match, offer="draw"))

    def _stop_all(self) -> None:
        for seat in self._seats.values():
            seat.stop()


def is_offered(state: State, offer: Offer) -> bool:
    """Whether an offer awaits the answer of the state's receiver."""
    behind = state.offers.get(offer)
    return bool(behind and state.seat is not None and state.seat not in behind)
