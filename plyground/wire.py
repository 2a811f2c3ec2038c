"""Frames and their decoding, with no I/O. The server and the clients share it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Union, cast, get_args

import msgspec

from plyground.errors import Disconnected, Refused, unknown
from plyground.protocol import MAX_FRAME as MAX_FRAME
from plyground.protocol import MAX_THOUGHT, REQUESTS, Error, Event, Ok, Request

#: For each field that may hold anything: its most bytes as msgpack, and its deepest nesting.
LOOSE = {"thought": (MAX_THOUGHT, 16), "options": (16_384, 8)}
#: A frame beyond this size may hold a million lists, which take most of a second to build.
LARGE = 16_384

_encode = msgspec.msgpack.Encoder().encode
_decode_request = msgspec.msgpack.Decoder(cast(Any, Union)[REQUESTS]).decode
_REQUESTS: dict[str, type[Request[Any]]] = {
    str(kind.__struct_config__.tag): kind for kind in REQUESTS
}
_EVENTS = {kind.__struct_config__.tag: kind for kind in get_args(Event)}
# An unhashable key raises TypeError; broken UTF-8 and absurd timestamps, the other two.
UNREADABLE = (msgspec.DecodeError, RecursionError, TypeError, ValueError, OverflowError)


class Oversized(Exception):
    """A frame is over the limit, so the stream cannot be trusted any further."""

    def __init__(self, size: int) -> None:
        super().__init__(f"a frame of {size} bytes is over the limit of {MAX_FRAME}")
        self.size = size


class BadRequest(Refused):
    """A frame that is no valid request, with its `id` if that much could be read."""

    def __init__(self, message: str, request_id: int | None = None) -> None:
        super().__init__("bad_request", message)
        self.request_id = request_id


def pack(message: object) -> bytes:
    """A message as the body of a frame."""
    body = _encode(message)
    if len(body) > MAX_FRAME:
        raise Oversized(len(body))
    return body


def frame(message: object) -> bytes:
    body = pack(message)
    return len(body).to_bytes(4) + body


class Frames:
    """Cuts a stream of bytes into frame bodies."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def take(self) -> bytearray | None:
        """The next whole body, or None until more has arrived."""
        buffer = self._buffer
        if len(buffer) < 4:
            return None
        size = int.from_bytes(buffer[:4])
        if size > MAX_FRAME:
            raise Oversized(size)
        if len(buffer) < size + 4:
            return None
        body = buffer[4 : size + 4]
        del buffer[: size + 4]
        return body

    def __len__(self) -> int:
        """The bytes that have not been taken."""
        return len(self._buffer)

    def __iter__(self) -> Iterator[bytearray]:
        return iter(self.take, None)


def read_request(body: bytes | bytearray) -> Request[Any]:
    """Decode and validate a request, or raise `BadRequest` with what is wrong with it."""
    if len(body) > LARGE:
        return _read_large(body)
    try:
        request: Request[Any] = _decode_request(body)
    except UNREADABLE:
        return _read_carefully(body)
    return request if request.id is not None else _read_carefully(body)


def _read_large(body: bytes | bytearray) -> Request[Any]:
    """Build no value until its field is known, and its type has a bound."""
    number = _id_in(body)
    try:
        fields = msgspec.msgpack.decode(body, type=dict[str, msgspec.Raw])
        name = msgspec.msgpack.decode(fields["t"], type=str)
    except (*UNREADABLE, KeyError):
        raise BadRequest("the frame is not one readable msgpack map with a `t`", number) from None
    if number is None:
        raise BadRequest("a request needs a whole number as its `id`")
    if name not in _REQUESTS:
        raise BadRequest(unknown("request", name, _REQUESTS), number)
    known = ("t", *_REQUESTS[name].__struct_fields__)
    given = {key: fields[key] for key in known if key in fields and bytes(fields[key]) != b"\xc0"}
    for key in given.keys() & LOOSE:
        if (size := len(given[key])) > LARGE:
            fault = f"it is {size} bytes, and the limit is {LOOSE[key][0]}"
            raise BadRequest(f"the {key} cannot be used: {fault}", number)
    try:
        return cast(Request[Any], _decode_request(_encode(given)))
    except UNREADABLE as error:
        raise BadRequest(f"{name}: {str(error)[:200].replace('$.', '')}", number) from None


def _read_carefully(body: bytes | bytearray) -> Request[Any]:
    """The slow road: it treats nil as absent, and words the error well."""
    try:
        fields = msgspec.msgpack.decode(body)
    except UNREADABLE:
        raise BadRequest("the frame is not one readable msgpack value", _id_in(body)) from None
    if not isinstance(fields, dict):
        raise BadRequest("a frame must hold a map")
    if b"t" in fields and "t" not in fields:
        raise BadRequest("keys and text must be msgpack's str, and these are bin")
    number, name = fields.get("id"), fields.get("t")
    if type(number) is not int:
        raise BadRequest("a request needs a whole number as its `id`")
    if not isinstance(name, str):
        raise BadRequest("a request needs its name as `t`", number)
    if name not in _REQUESTS:
        raise BadRequest(unknown("request", name, _REQUESTS), number)
    given = {key: value for key, value in fields.items() if type(key) is str and value is not None}
    try:
        return cast(Request[Any], msgspec.convert(given, _REQUESTS[name]))
    except UNREADABLE as error:
        raise BadRequest(f"{name}: {str(error)[:200].replace('$.', '')}", number) from None


class _Numbered(msgspec.Struct):
    id: int


def _id_in(body: bytes | bytearray) -> int | None:
    """The `id` of a request whose other fields are beyond reading, such as broken UTF-8."""
    try:
        return msgspec.msgpack.decode(body, type=_Numbered).id
    except RecursionError:
        return _leading_id(body)
    except UNREADABLE:
        return None


def _leading_id(body: bytes | bytearray) -> int | None:
    """An `id` that comes before a field that is nested too deeply even to skip."""
    import msgpack

    reader = msgpack.Unpacker(raw=True)
    reader.feed(body)
    with suppress(*UNREADABLE, msgpack.UnpackException):
        for _ in range(reader.read_map_header()):
            if reader.unpack() == b"id":
                return number if type(number := reader.unpack()) is int else None
            reader.skip()
    return None


def read_message(body: bytes | bytearray) -> Event | Error | dict[str, Any] | None:
    """Decode what a server sent: an event, an error, the fields of an `ok`, or None if unknown."""
    try:
        fields = msgspec.msgpack.decode(body)
        name = fields["t"]
        if name == "ok":
            return cast(dict[str, Any], fields)
        kind = Error if name == "error" else _EVENTS.get(name)
        return None if kind is None else msgspec.convert(fields, kind)
    except (*UNREADABLE, KeyError) as error:
        raise Disconnected(f"the server sent something unreadable: {error}") from None


@cache
def reply_type(request: type) -> type[Ok]:
    """The class of the `ok` that answers a class of request."""
    bases = (base for cls in request.__mro__ for base in vars(cls).get("__orig_bases__", ()))
    return cast(type[Ok], get_args(next(bases))[0])
