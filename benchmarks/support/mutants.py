"""Makes frames for the fuzzer: requests of every type, drawn from their declarations and spoilt."""

import json
import math
from collections import deque
from random import Random
from typing import Any, NamedTuple

import msgpack
from msgspec import inspect as types

from plyground.protocol import MAX_FRAME, REQUESTS

KINDS = {str(kind.__struct_config__.tag): types.type_info(kind) for kind in REQUESTS}

NUMBERS = [
    *(0, 1, -1, 2, 3, 7, 64, 1000, 2**15, 2**31 - 1, 2**31, -(2**31) - 1, 2**53, 2**53 + 1),
    *(2**63 - 1, 2**63, -(2**63), 2**64 - 1, 0.0, -0.0, 0.001, 1.5, 5e-324, 1e12, -1e12, 1e308),
    *(math.nan, math.inf, -math.inf),
]
TEXTS = [
    *("", " ", "\0", "a\0b", "\ud800", "x\udfffy", "\uffff", "\u202eevil", "🎲" * 50, "İß", "\n"),
    *("%", "_", "\\", "'; --", "%s %(x)s {0}", "../..", "@", "@@", "house:", "@house:", "me"),
    *("guest-", "-1", "1e999", "²", "9" * 200, "a" * 200, "a" * 201, "<b>", "\x1b[2J", "a:b=c"),
]
ODDITIES = [
    *(None, True, False, b"", b"\xff\0", [], {}, [[]], [None], {"": {}}, {1: 2}, {(1, 2): 3}),
    *(msgpack.ExtType(5, b"x"), msgpack.Timestamp(2**40), msgpack.Timestamp(0)),
]
POSITIONS = [
    "B:W18,24,27,28,K10,K15:B12,16,20,K22,K25,K29",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "-" * 27 + "OX------XO" + "-" * 27 + " X",
    "1 2 3 4 5 6 7 0 8",
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
]
RECORD = {
    "game": "tictactoe",
    "version": 1,
    "players": [{"name": "a", "agent": "x"}, {"name": "b", "rating": 1500}],
    "moves": [{"seat": 0, "move": "b2", "ms": 5, "thought": {"depth": 1}}],
    "result": {"scores": [1, 0], "reason": "resign"},
    "ended": 1e9,
    "tags": {"Event": "e"},
}
#: Stands for a value that is nested more deeply than Python's encoders can go.
_ABYSS = "the abyss"


class Frame(NamedTuple):
    body: bytes
    #: The id that its reply must have, or None if the frame may have no readable one.
    id: int | None
    kind: str


class Mutants:
    """It learns matches, moves and the like from the server's messages, so as to get further in."""

    def __init__(self, rng: Random, games: list[dict[str, Any]], names: list[str]) -> None:
        self._rng, self._names, self._count = rng, names, 0
        self._games = {game["name"]: game["options"] for game in games}
        self._game = ""
        self.known: dict[str, deque[Any]] = {
            name: deque(["none"], 12) for name in ("match", "tournament", "job")
        }
        self._turn: dict[str, Any] = {}

    def learn(self, message: dict[str, Any]) -> None:
        for name, values in self.known.items():
            if isinstance(value := message.get(name), str) and value not in values:
                values.append(value)
        if message.get("legal"):
            self._turn = message

    def frame(self, kinds: list[str], as_json: bool) -> Frame:
        rng, kind = self._rng, self._rng.choice(kinds)
        if rng.random() < 0.05:
            return Frame(rng.randbytes(rng.choice([0, 1, 3, 20, 200])), None, "noise")
        self._count += 1
        self._game = rng.choice(list(self._games))
        request = {"id": self._count, "t": kind, **self._value(KINDS[kind], "")}
        if kind == "move" and self._turn and rng.random() < 0.7:
            turn = self._turn
            request |= {"match": turn["match"], "seq": turn["seq"]}
            request["move"] = rng.choice(turn["legal"])
        elif kind == "solve" and rng.random() < 0.5:
            request |= {"problem": "queens", "solvers": [], "more": True}
        elif kind in ("feed", "cancel"):
            request |= {"job": self.known["job"][-1], "more": rng.random() < 0.95}
        for _ in range(rng.choice([0, 0, 1, 1, 2])):
            self._spoil(request, keep=("id", "t"))
        number = self._count
        if rng.random() < 0.02:
            request[rng.choice(["id", "t"])], number = self._hostile(), None
        body = self._encode(request, as_json)
        if len(body) > MAX_FRAME:
            body, number = body[:MAX_FRAME], None
        if rng.random() < 0.08:
            body, number = self._garble(body), None
        return Frame(body, number, kind)

    # Sound values

    def _value(self, kind: Any, name: str) -> Any:
        rng = self._rng
        match kind:
            case types.StructType(fields=fields):
                wanted = [
                    f for f in fields if f.name != "id" and (f.required or rng.random() < 0.3)
                ]
                return {field.name: self._value(field.type, field.name) for field in wanted}
            case types.UnionType(types=members):
                return self._value(members[0], name)
            case types.ListType(item_type=item) | types.VarTupleType(item_type=item):
                return [self._value(item, name) for _ in range(rng.choice([0, 1, 2, 2, 2, 3]))]
            case types.TupleType(item_types=items):
                return [self._value(item, name) for item in items]
            case types.LiteralType(values=values):
                return rng.choice(values)
            case types.DictType():
                usual = self._games[self._game].items()
                return {
                    key: rng.choice([value, self._hostile()])
                    for key, value in usual
                    if rng.random() < 0.5
                }
            case types.BoolType():
                return rng.random() < 0.4
            case types.IntType() | types.FloatType():
                return 1 if name == "v" else rng.choice([1, 1, 2, 5, 60, rng.choice(NUMBERS)])
            case types.BytesType():
                record = json.loads(json.dumps(RECORD))
                self._spoil(record)
                return self._encode([[record, 0]], as_json=True)
            case types.StrType():
                return self._text(name)
        return self._hostile()

    def _text(self, name: str) -> str:
        rng = self._rng
        if name in self.known:
            return str(rng.choice(self.known[name]))
        if name == "game":
            return self._game
        if name in ("seats", "entrants"):
            return rng.choice(["me", "open", "@" + rng.choice(self._names)])
        if name in ("position", "openings"):
            position = rng.choice(POSITIONS)
            cut = rng.randrange(len(position))
            return rng.choice([position, position[:cut] + rng.choice(TEXTS) + position[cut + 1 :]])
        if name == "problem" and rng.random() < 0.02:  # seldom, since each starts a process
            return "queens"
        if name in ("name", "player", "opponent", "to") and rng.random() < 0.8:
            return rng.choice(self._names)
        return rng.choice([rng.choice(TEXTS), "b2", f"{rng.getrandbits(80):x}"])

    # Spoiling them

    def _spoil(self, value: Any, keep: tuple[str, ...] = ()) -> None:
        """Replace, remove or add one thing, at any depth."""
        rng = self._rng
        keys = [*range(len(value))] if isinstance(value, list) else [*value, "extra"]
        key = rng.choice([each for each in keys if each not in keep])
        inner = value[key] if isinstance(value, list) else value.get(key)
        if isinstance(inner, list | dict) and inner and rng.random() < 0.6:
            value[key] = inner = inner.copy()
            self._spoil(inner)
        elif inner is not None and rng.random() < 0.15:
            del value[key]
        else:
            value[key] = self._hostile()

    def _hostile(self) -> Any:
        rng, chance = self._rng, self._rng.random()
        if chance < 0.01:
            size = rng.choice([5000, 20_000, 20_000, 500_000])
            return rng.choice(["x", b"x", [0], [[]], ["me"]]) * size
        if chance < 0.03:
            return _ABYSS
        if chance < 0.08:
            value: Any = 1
            for _ in range(rng.choice([7, 9, 17, 100])):
                value = [value] if chance < 0.06 else {"a": value}
            return value
        return rng.choice(rng.choice([NUMBERS, TEXTS, ODDITIES]))

    def _encode(self, value: Any, as_json: bool) -> bytes:
        depth = self._rng.choice([300, 900, 990, 5000, 100_000])
        if as_json:
            text = json.dumps(value, skipkeys=True, default=repr)
            return text.replace(f'"{_ABYSS}"', "[" * depth + "]" * depth).encode()
        body: bytes = msgpack.packb(value, unicode_errors="surrogatepass")
        return body.replace(msgpack.packb(_ABYSS), b"\x91" * depth + b"\xc0")

    def _garble(self, body: bytes) -> bytes:
        rng = self._rng
        at = rng.randrange(len(body))
        middle = rng.choice([b"", rng.randbytes(1), b"\xdd\xff\xff\xff\xff", b"\xc6\x7f\0\0\0"])
        return (body[:at] + middle + rng.choice([b"", body[at + 1 :], body[at:]]))[:MAX_FRAME]
