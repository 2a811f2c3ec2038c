"""Carries bytes between nodes by Redis's publish and subscribe: in order, or not at all."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from plyground.errors import BadInput
from plyground.extras import needs_extra

with needs_extra("cluster"):
    import redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

#: A node writes to itself twice a second, so a line that is silent for this long is dead.
_PATIENCE = 3.0
_POLL = 0.1
_FAULTS = (redis.RedisError, OSError)


class RedisBus:
    """One thread publishes and one listens, so that the reactor never waits for Redis."""

    def __init__(self, reactor: Any, url: str) -> None:
        self._reactor = reactor
        try:
            self._redis = redis.Redis.from_url(
                url,
                socket_timeout=_PATIENCE,
                socket_connect_timeout=_PATIENCE,
                retry=Retry(NoBackoff(), 0),
            )
            self._redis.ping()
        except (*_FAULTS, ValueError, TypeError) as error:
            raise BadInput(f"cannot use Redis: {error}") from None
        self._channel = ""
        self._closed = False
        self._outgoing: queue.SimpleQueue[list[tuple[str, bytes]]] = queue.SimpleQueue()
        self._publisher = threading.Thread(target=self._publish, name="publisher", daemon=True)

    def listen(
        self, channel: str, on_message: Callable[[bytes], None], on_fault: Callable[[str], None]
    ) -> None:
        self._on_message, self._on_fault = on_message, on_fault
        is_first, self._channel = not self._channel, channel
        if is_first:
            self._publisher.start()
            threading.Thread(target=self._subscribe, name="subscriber", daemon=True).start()

    def send(self, messages: list[tuple[str, bytes]]) -> None:
        if messages:
            self._outgoing.put(messages)

    def close(self) -> None:
        """Send what is waiting, if that is quick."""
        self._closed = True
        self._outgoing.put([])
        if self._publisher.is_alive():
            self._publisher.join(0.5)

    def _waiting(self) -> list[tuple[str, bytes]]:
        messages = self._outgoing.get()
        while not self._outgoing.empty():
            messages += self._outgoing.get()
        return messages

    def _publish(self) -> None:
        while not (self._closed and self._outgoing.empty()):
            pipeline = self._redis.pipeline(transaction=False)
            for channel, message in self._waiting():
                pipeline.publish(channel, message)
            try:
                pipeline.execute()
            except _FAULTS as error:
                self._reactor.callFromThread(self._on_fault, str(error))

    def _subscribe(self) -> None:
        while not self._closed:
            subscription = self._redis.pubsub(ignore_subscribe_messages=True)
            try:
                self._hear(subscription, self._channel)
            except _FAULTS as error:
                self._reactor.callFromThread(self._on_fault, str(error))
                time.sleep(_POLL)
            finally:
                with suppress(*_FAULTS):
                    subscription.close()

    def _hear(self, subscription: Any, channel: str) -> None:
        subscription.subscribe(channel)
        silence = 0.0
        while channel == self._channel and silence < _PATIENCE and not self._closed:
            if message := subscription.get_message(timeout=_POLL):
                self._reactor.callFromThread(self._on_message, message["data"])
                silence = 0.0
            else:
                silence += _POLL
