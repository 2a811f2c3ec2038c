"""What passes through the pipes to an agent's process, and back."""

from typing import IO, Any

import msgspec
from msgspec import Struct

from plyground import Announced
from plyground.wire import MAX_FRAME

#: A whole history may be longer than any one frame of the protocol.
_LONGEST = 64 * MAX_FRAME


class Setup(Struct, frozen=True):
    """The first message. The process answers `Ready` once it has an agent."""

    agent: str
    #: Whether `agent` is just a path, in which a colon does not begin the options.
    is_path: bool
    game: str
    options: dict[str, Any]
    megabytes: int


class Ask(Struct, frozen=True, array_like=True, tag=True):
    seat: int
    view: Any
    legal: tuple[str, ...]
    history: tuple[Announced, ...]
    time_left: float | None
    increment: float
    seed: int


class Renew(Struct, frozen=True, array_like=True, tag=True):
    """The game is over: close the agent, and get another `Ready`."""


class Ready(Struct, frozen=True, array_like=True, tag=True):
    #: What the agent says of itself.
    instant: bool


class Answer(Struct, frozen=True, array_like=True, tag=True):
    move: str
    thought: Any
    then: tuple[str, ...]
    wait: float
    seconds: float


class Raised(Struct, frozen=True, array_like=True, tag=True):
    """An error, by the name of its class if that matters."""

    kind: str
    report: str


Order = Ask | Renew
Reply = Ready | Answer | Raised


def write(pipe: IO[bytes], message: object) -> None:
    body = msgspec.msgpack.encode(message)
    pipe.write(len(body).to_bytes(4) + body)
    pipe.flush()


def read(pipe: IO[bytes]) -> bytes:
    """The next message, undecoded."""
    size = int.from_bytes(pipe.read(4))
    if not 0 < size <= _LONGEST or len(body := pipe.read(size)) < size:
        raise EOFError
    return body
