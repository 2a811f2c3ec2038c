"""What a server writes to a solver's process. The answer is a stream of the protocol's frames."""

from typing import IO, Self

import msgspec

from plyground.protocol import Solve


class Order(msgspec.Struct, frozen=True):
    job: str
    request: Solve
    #: All of the input, which may be more than a request can hold.
    content: bytes
    seconds: float
    megabytes: int

    def encode(self) -> bytes:
        body = msgspec.msgpack.encode(self)
        return len(body).to_bytes(4) + body

    @classmethod
    def read(cls, stream: IO[bytes]) -> Self:
        return msgspec.msgpack.decode(stream.read(int.from_bytes(stream.read(4))), type=cls)
