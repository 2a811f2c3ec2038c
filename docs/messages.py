"""Writes messages.md from the declarations in `plyground.protocol`."""

import inspect
import re
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import inspect as types

from plyground import protocol, wire

PAGE = Path(__file__).with_suffix(".md")
WORDS = {
    "Any": "any",
    "Bytes": "bytes",
    "Bool": "boolean",
    "Float": "number",
    "Int": "integer",
    "None": "nil",
}


class Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        #: The structures that fields have referred to, in order.
        self.parts: list[type] = []

    def describe(self, kind: Any) -> str:
        match kind:
            case types.StructType(cls=cls):
                if cls not in self.parts:
                    self.parts.append(cls)
                return f"[{cls.__name__}](#{cls.__name__.lower()})"
            case types.UnionType(types=members):
                return " or ".join(map(self.describe, members))
            case types.ListType(item_type=item) | types.VarTupleType(item_type=item):
                inner = self.describe(item)
                most = f"(up to {kind.max_length}) " if kind.max_length else ""
                return f"list {most}of ({inner})" if " or " in inner else f"list {most}of {inner}"
            case types.TupleType(item_types=items):
                return f"[{', '.join(map(self.describe, items))}]"
            case types.DictType(value_type=value):
                return f"map to {self.describe(value)}"
            case types.LiteralType(values=values):
                return " or ".join(f"`{value}`" for value in values)
            case types.StrType(max_length=longest):
                return f"text of up to {longest}" if longest else "text"
        return WORDS[type(kind).__name__.removesuffix("Type")]

    def table(self, cls: type, prefix: str = "") -> list[str]:
        source = "".join(inspect.getsource(base) for base in cls.__mro__ if _is_ours(base))
        rows = []
        for field in types.type_info(cls).fields:
            if field.name == "id" and issubclass(cls, protocol.Request | protocol.Ok):
                continue
            comment = re.search(rf"((?: *#:.*\n)+) *{field.name}:", source)
            note = " ".join(comment[1].replace("#:", "").split()) if comment else ""
            default = field.default
            if default not in (msgspec.NODEFAULT, msgspec.UNSET, None, (), ""):
                note = f"{note} Default `{msgspec.json.encode(default).decode()}`.".strip()
            name = f"{prefix}`{field.name}`{'' if field.required else '?'}"
            rows.append(f"| {name} | {self.describe(field.type)} | {note} |")
        return rows

    def section(self, title: str, cls: type, reply: type | None = None) -> None:
        about = next((b.__doc__ for b in cls.__mro__ if _is_ours(b) and b.__doc__), "")
        rows = self.table(cls) + (self.table(reply, "reply ") if reply else [])
        self.lines += [f"### {title}", ""] + [inspect.cleandoc(about), ""] * bool(about)
        if cls.__struct_config__.array_like:
            self.lines += ["It is sent as a list of these values, in order.", ""]
        if rows:
            self.lines += ["| Field | Type | Notes |", "|---|---|---|", *rows, ""]


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("plyground")


def render() -> str:
    page = Page()
    page.lines += [
        "# Messages",
        "",
        "Every message of [the protocol](protocol.md), as `messages.py` reads its declaration.",
        "A field marked `?` may be left out. A shape's `t` is its name in lower case.",
        "",
        "## Requests",
        "",
    ]
    for request in protocol.REQUESTS:
        page.section(f"`{request.__struct_config__.tag}`", request, wire.reply_type(request))
    page.lines += ["## Events", ""]
    for event in get_args(protocol.Event):
        page.section(f"`{event.__struct_config__.tag}`", event)
    page.lines += ["## Parts", ""]
    for part in page.parts:  # the list grows as the parts name others
        if part is not protocol.State:
            page.section(part.__name__, part)
    return "\n".join(page.lines)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
