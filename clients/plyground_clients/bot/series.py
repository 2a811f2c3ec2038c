"""Plays agents against each other through a server, a match at a time."""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from random import Random
from typing import Self

from msgspec.structs import replace

from plyground import Connection, Disconnected, Dropped, PlygroundError, Refused, Resumed
from plyground.address import Address
from plyground.protocol import Abort, Create, Gesture, Resign, State, Watch
from plyground_clients.bot.console import say
from plyground_clients.bot.local import LocalBot
from plyground_clients.bot.retry import insist

#: How long to wait for each reply while leaving, when the server may be what went wrong.
_LEAVING_SECONDS = 3.0


class Series:
    """A bot for each agent, and a guest who opens their tables and watches."""

    def __init__(
        self,
        address: Address,
        agents: Sequence[str],
        terms: Create,
        *,
        seed: int | None = None,
        token: str | None = None,
    ) -> None:
        self._terms, self._seeded, self._seeds = terms, seed is not None, Random(seed)
        self._played = 0
        self.bots: list[LocalBot] = []
        with ExitStack() as opened:
            self.host = opened.enter_context(Connection(address, reconnect=True))
            for spec in agents:
                bot = LocalBot(address, spec, taken=[bot.name for bot in self.bots], token=token)
                self.bots.append(opened.enter_context(bot))
            self._opened = opened.pop_all()

    @property
    def seeds_chance(self) -> bool:
        """Whether the seed fixes the dice and deals too, which is the operator's privilege."""
        return self._seeded and self.host.operator and not self._terms.rated

    def play(self) -> State:
        """Play a match with everyone one seat further on, and return its last state."""
        shift = -self._played % len(self.bots)
        seated = self.bots[shift:] + self.bots[:shift]
        self._played += 1
        dice, *seeds = (self._seeds.getrandbits(53) for _ in range(1 + len(seated)))
        create = replace(
            self._terms,
            seats=[f"@{bot.name}" for bot in seated],
            key=secrets.token_hex(16),
            seed=dice if self.seeds_chance else None,
        )
        try:
            match = insist(lambda: self.host.call(create)).match
            for bot, seed in zip(seated, seeds, strict=True):
                bot.join(match, seed=seed)
            return self._last_state(match)
        except BaseException:
            self._call_off(create)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _last_state(self, match: str) -> State:
        while True:
            match self.host.event(timeout=1.0):  # on Windows, Ctrl-C cannot end an endless wait
                case State() as state if state.match == match and state.result:
                    return state
                case Dropped(reason, final=True):
                    raise Disconnected(reason)
                case Dropped(reason):
                    say(f"{reason}; reconnecting")
                case Resumed():
                    self.host.send(Watch(match))

    def _call_off(self, create: Create) -> None:
        """Leave nothing live: abort the match while that is allowed, and otherwise resign it."""
        with suppress(PlygroundError, TimeoutError):
            # We may have been stopped before we heard the match's id. Its key finds it.
            match = self.host.send(create).result(_LEAVING_SECONDS).match
            attempts: list[tuple[Connection, Gesture]] = [(self.host, Abort(match))]
            attempts += [(bot.server, end(match)) for end in (Abort, Resign) for bot in self.bots]
            for connection, request in attempts:
                with suppress(Refused):
                    connection.send(request).result(_LEAVING_SECONDS)
