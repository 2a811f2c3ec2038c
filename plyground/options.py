"""Options: the annotated fields of a game, agent or solver, checked when it is made."""

import dataclasses
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgspec

from plyground.errors import BadInput, brief, unknown

T = TypeVar("T")

_WORDS = {int: "a whole number", float: "a number", str: "text", bool: "true or false"}


def option(default: T, help: str, *, least: float | None = None, most: float | None = None) -> T:
    """Declare an option with its help text and, for numbers, its range.

        seats: int = option(2, "Number of players", least=2, most=6)
        first: Literal["X", "O"] = option("X", "The mark that moves first")

    The range of a tuple applies to each number in it.
    """
    details = {"help": help, "least": least, "most": most}
    return dataclasses.field(default=default, metadata=details)


class OptionInfo(msgspec.Struct, frozen=True):
    """What a client needs to offer an option without the plugin."""

    name: str
    default: Any
    help: str
    allowed: str
    choices: tuple[Any, ...] = ()
    least: float | None = None
    most: float | None = None


@dataclasses.dataclass(frozen=True)
class _Declared:
    info: OptionInfo
    data_type: Any
    takes_function: bool

    def check(self, value: object) -> object:
        if self.takes_function and callable(value):
            return value
        found = f", not {brief(value)}"
        try:
            converted = msgspec.convert(value, self.data_type)
        except (msgspec.ValidationError, RecursionError) as error:
            if "field `" in str(error):
                found = f": {error}".replace("`$", f"`{self.info.name}")
        else:
            if self._in_range(converted):
                return converted
        name, allowed = self.info.name, self.info.allowed
        raise BadInput(f"option {name!r} must be {allowed}{found}")

    def _in_range(self, value: object) -> bool:
        if isinstance(value, tuple | list):
            return all(map(self._in_range, value))
        if not isinstance(value, int | float):
            return True
        least = -math.inf if self.info.least is None else self.info.least
        most = math.inf if self.info.most is None else self.info.most
        return least <= value <= most and abs(value) <= 2**53


def _describe(kind: Any, span: str) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return "one of " + ", ".join(map(str, parts))
    if origin in (Union, UnionType):
        return " or ".join(_describe(part, span) for part in parts if part is not NoneType)
    if origin in (tuple, list):
        size = "" if origin is list or parts[-1] is ... else f" of {len(parts)}"
        return f"a list{size}, each {_describe(parts[0], span)}"
    if hasattr(kind, "__struct_fields__"):
        return "a table of " + ", ".join(kind.__struct_fields__)
    word = _WORDS.get(kind, getattr(kind, "__name__", str(kind)))
    return word + span if kind in (int, float) else word


def _span(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f" of at most {most}"
    return f" of at least {least}" if most is None else f" from {least} to {most}"


@cache
def _declared(cls: type) -> dict[str, _Declared]:
    hints = get_type_hints(cls)
    found = {}
    for field in dataclasses.fields(cls):
        if not field.init:
            continue
        if field.default is dataclasses.MISSING:
            raise TypeError(f"option {field.name!r} of {cls.__name__} needs a default")
        hint = hints[field.name]
        members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        data = tuple(member for member in members if get_origin(member) is not Callable)
        kind = cast(Any, Union)[data]
        least, most = field.metadata.get("least"), field.metadata.get("most")
        info = OptionInfo(
            name=field.name,
            default=field.default,
            help=field.metadata.get("help", ""),
            allowed=_describe(kind, _span(least, most)),
            choices=get_args(kind) if get_origin(kind) is Literal else (),
            least=least,
            most=most,
        )
        found[field.name] = _Declared(info, kind, takes_function=len(data) < len(members))
    return found


def declare_options(cls: type, *, frozen: bool = False, eq: bool = True) -> None:
    """Make a plugin's class a dataclass, whose annotated fields are its options."""
    written = cls.__doc__
    dataclasses.dataclass(kw_only=True, frozen=frozen, eq=eq)(cls)
    cls.__doc__ = written  # dataclass would invent one from the signature


def describe_options(cls: type) -> list[OptionInfo]:
    return [declared.info for declared in _declared(cls).values()]


def check_options(instance: object) -> None:
    """Refuse a value of the wrong type or range, and turn lists into the declared tuples."""
    for name, declared in _declared(cast(type, type(instance))).items():
        object.__setattr__(instance, name, declared.check(getattr(instance, name)))


def check_option(cls: type, name: str, value: object) -> object:
    """One option's value as an instance would hold it, or `BadInput`."""
    return _declared(cls)[name].check(value)


def options_of(instance: object) -> dict[str, Any]:
    """Every option of an instance by name, defaults included."""
    return {name: getattr(instance, name) for name in _declared(cast(type, type(instance)))}


def configure(cls: type[T], options: Mapping[str, Any]) -> T:
    """Make an instance from options that a user supplied."""
    declared = _declared(cast(type, cls))
    for name in options:
        if name not in declared:
            raise BadInput(unknown("option", name, declared))
    return cls(**options)


def read_options(pairs: Iterable[str], offered: Iterable[OptionInfo] = ()) -> dict[str, Any]:
    """Read `key=value` pairs as typed on a command line. Values are JSON, or else text.

    Where an `offered` option takes text, `true` or `007` is text too.

    >>> read_options(["seats=3", "auto_draw=False", "first=O"])
    {'seats': 3, 'auto_draw': False, 'first': 'O'}
    """
    options, infos = {}, {info.name: info for info in offered}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise BadInput(f"an option is written key=value, not {brief(pair)}")
        name = key.replace("-", "_")
        options[name] = _meant(value, infos[name]) if name in infos else _literal(value)
    return options


def configure_written(cls: type[T], written: str) -> T:
    """Make an instance from what follows the colon in `NAME:key=value,...`."""
    return configure(cls, read_options(split_options(written), describe_options(cls)))


def split_options(text: str) -> list[str]:
    """Split `a=1,b=[2,3]` at the commas that begin another option."""
    return re.split(r",(?=\s*[A-Za-z_][\w-]*\s*=)", text) if text else []


def _meant(text: str, info: OptionInfo) -> Any:
    value = _literal(text)
    if isinstance(value, str) or (value is None and info.default is None):
        return value
    return text if info.allowed == _WORDS[str] or text in info.choices else value


def _literal(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    for candidate in (text, "0" + text):  # JSON has no `.5`, but people type it
        try:
            return json.loads(candidate, parse_constant=str) if text else text
        except (ValueError, RecursionError):
            continue
    return text
