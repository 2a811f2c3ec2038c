import math
import tracemalloc

import msgpack
import pytest
from msgspec import inspect as types

from plyground.protocol import REQUESTS
from plyground.wire import LOOSE, BadRequest, read_request


def unbounded(kind, path):
    """The places in a declaration that would take a value of any size."""
    match kind:
        case types.StructType(fields=fields):
            for field in fields:
                at_top = "." not in path
                # An `id` is only sent back, and msgpack has no integer of over 64 bits.
                if not (at_top and field.name in ("id", *LOOSE)):
                    yield from unbounded(field.type, f"{path}.{field.name}")
        case types.UnionType(types=members) | types.TupleType(item_types=members):
            for member in members:
                yield from unbounded(member, path)
        case types.ListType() | types.VarTupleType() if kind.max_length is not None:
            yield from unbounded(kind.item_type, f"{path}.item")
        case types.StrType() | types.BytesType() if kind.max_length is not None:
            pass
        case types.IntType() if kind.ge is not None and kind.le is not None:
            pass
        case types.FloatType() | types.BoolType() | types.NoneType() | types.LiteralType():
            pass
        case _:
            yield path


@pytest.mark.parametrize("request_type", REQUESTS, ids=lambda kind: kind.__name__)
def test_every_field_of_every_request_is_bounded(request_type):
    assert list(unbounded(types.type_info(request_type), request_type.__name__)) == []


@pytest.mark.parametrize(
    "loose", [str, int, bytes, list[bool], dict[str, bool], object, str | None]
)
def test_the_walk_finds_what_is_unbounded(loose):
    assert list(unbounded(types.type_info(tuple[bool, loose]), "field")) == ["field"]


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize("field", ["options", "seats", "game", "t", "unknown"])
def test_a_frame_of_a_million_lists_is_refused_without_building_them(field):
    body = msgpack.packb({"id": 3, "t": "create", "clock": 1, field: {"a": [[]] * 1_000_000}})
    tracemalloc.start()
    try:
        with pytest.raises(BadRequest) as refusal:
            read_request(body)
        assert tracemalloc.get_traced_memory()[1] < 5 * len(body)
    finally:
        tracemalloc.stop()
    assert refusal.value.request_id == 3


def test_a_large_frame_is_read_as_a_small_one_is():
    fields = {"t": "create", "id": 3, "game": "pig", "options": {"seats": 3}, "rated": None}
    small, large = (msgpack.packb(fields | {"padding": "x" * size}) for size in (0, 100_000))
    assert read_request(large) == read_request(small)


@pytest.mark.sqlite
def test_what_no_declaration_can_bound_is_refused_at_the_door(rig, ann):
    verdict = {"ply": 1, "score": 0, "best_score": 0, "line": [], "chance": math.nan}
    for t, fields, words in [
        ("chat", {"text": "a\0b"}, "NUL"),
        ("history", {"player": "\0"}, "NUL"),
        ("create", {"game": "pig", "seats": ["me", "@\0"]}, "NUL"),
        ("create", {"game": "pig", "options": {"\0": 1}}, "NUL"),
        ("create", {"game": "pig", "seed": 2**63}, "seed"),
        ("seek", {"game": "pig", "options": {"seats": [math.inf]}}, "finite"),
        ("seek", {"game": "pig", "options": {"seats": nested(8)}}, "more than 8 deep"),
        ("ratings", {"game": "pig", "options": {"seats": "x" * 16_384}}, "limit is 16384"),
        ("move", {"match": "m", "seq": 1, "move": "a", "thought": nested(17)}, "16 deep"),
        ("annotate", {"match": "m", "analysis": {"agent": "", "verdicts": [verdict]}}, "finite"),
    ]:
        assert ann.refused(t, **fields) == "bad_request"
        assert words in ann.complaint
    assert rig.stranger().refused("hello", v=1, name="a", token="\0" * 20) == "bad_request"


def test_a_library_that_packs_text_as_bytes_is_told_so():
    with pytest.raises(BadRequest, match="str, and these are bin"):
        read_request(msgpack.packb({b"t": b"hello", b"id": 1, b"v": 1}))
