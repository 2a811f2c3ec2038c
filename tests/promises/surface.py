"""All that a program can name, a line for each thing, and whether a line keeps an older promise.

plyground.Game.play(state, seat, move)      a signature, in which `*` precedes the keywords
plyground.CHANCE = -1                       anything else, which must stay as it is
"""

import dataclasses
import inspect
import re
from importlib import import_module
from typing import NamedTuple, get_args

import msgspec

from plyground import protocol, registry, theme
from plyground.cli.running import build
from plyground.options import describe_options
from plyground.wire import reply_type
from plyground_server.settings import Settings
from plyground_server.web.routes import ROUTES

MODULES = ("", ".constraints", ".kernel", ".protocol", ".testing")
_SPECIAL = {"__enter__", "__exit__", "__iter__", "__call__"}


def python():
    for module in (import_module(f"plyground{each}") for each in MODULES):
        for name in _messages() if module is protocol else module.__all__:
            yield from _describe(f"{module.__name__}.{name}", getattr(module, name))
    for request in protocol.REQUESTS:
        yield f"plyground.protocol.{request.__name__} gets {reply_type(request).__name__}"
    for role in theme._ROLES:
        yield f"colour {role}"


def commands():
    bundled = [each for each in registry.plugins() if each.distribution == "plyground"]
    for plugin in bundled:
        if plugin.kind == "command":
            yield from _command(f"plyground {plugin.name}", build(plugin.name))
    for plugin in bundled:
        if plugin.kind != "command":
            yield from _options(f"{plugin.kind} {plugin.name}", plugin.load())
    for field in dataclasses.fields(Settings):
        yield f"setting {field.name}"
    for route in ROUTES:
        yield f"route {route.method} {route.path}"


def broken(promised, offered):
    """The promised lines that are not kept."""
    now = {_name(line): line for line in offered}
    return [line for line in promised if not _keeps(line, now.get(_name(line)))]


def _messages():
    classes = inspect.getmembers(protocol, inspect.isclass)
    ours = [name for name, cls in classes if cls.__module__.startswith(protocol.__name__)]
    return [*ours, "DEFAULT_PORT", "Event", "VERSION"]


def _describe(name, thing):
    if inspect.ismodule(thing):
        yield name
    elif inspect.isclass(thing):
        yield from _class(name, thing)
    elif get_args(thing):
        yield name
    elif callable(thing) and inspect.isfunction(function := getattr(thing, "py_func", thing)):
        yield name + _signature(function)
    else:
        yield f"{name} = {thing!r}" if isinstance(thing, int | float) else name


def _class(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("plyground")]
    is_made_here = "__init__" in {key for base in ours for key in vars(base)} or _fields(cls)
    yield name + (_signature(cls) if is_made_here else "")
    for base in cls.__mro__[1:]:
        if not base.__name__.startswith("_") and (base in ours or issubclass(base, Exception)):
            yield f"{name} is {base.__name__}"
    if inspect.isabstract(cls):
        yield f"{name} needs {', '.join(sorted(cls.__abstractmethods__))}"
    if issubclass(cls, msgspec.Struct) and cls.__struct_config__.tag:
        yield f"{name} is sent as {cls.__struct_config__.tag}"
    # Whatever comes from a public base is promised there.
    for base in (cls, *(each for each in ours if each.__name__.startswith("_"))):
        for key in {**inspect.get_annotations(base), **vars(base)}:
            if key in _SPECIAL or not (key.startswith("_") or key in _fields(cls)):
                yield f"{name}.{key}" + _member(getattr(cls, key, ...))


def _member(member):
    if inspect.isfunction(member) or inspect.ismethod(member):
        return _signature(member)
    return f" = {member!r}" if isinstance(member, int | float | None) else " is a value"


def _fields(cls):
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls) if field.init]
    return getattr(cls, "__struct_fields__", getattr(cls, "_fields", ()))


def _signature(function):
    parts = []
    for each in inspect.signature(function).parameters.values():
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        if each.kind is each.KEYWORD_ONLY and not any(part[0] == "*" for part in parts):
            parts.append("*")
        default = "" if each.default is each.empty else f"={_plain(each.default)}"
        if each.name != "self":
            parts.append(stars + each.name + default)
    return f"({', '.join(parts)})"


def _plain(value):
    is_plain = isinstance(value, int | float | str | None) and ", " not in repr(value)
    return repr(value) if is_plain else "..."


def _command(name, command):
    if subcommands := getattr(command, "commands", None):
        for key, each in subcommands.items():
            yield from _command(f"{name} {key}", each)
        return
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    # What a flag or an argument defaults to is the product's to improve; that it may be left out
    # is promised. Arguments have no names to a shell.
    parts = [
        f"{number}{'+' * (each.nargs == -1)}{'' if each.required else '=...'}"
        for number, each in enumerate(arguments, start=1)
    ]
    flags = sorted(
        f"{flag}{'' if each.is_flag else ' X'}{'' if each.required else '=...'}"
        for each in command.params
        if each not in arguments and not each.hidden
        for flag in (*each.opts, *each.secondary_opts)
    )
    yield f"{name}({', '.join([*parts, '*', *flags])})"


def _options(name, cls):
    options = describe_options(cls)
    yield f"{name}({', '.join(['*', *(f'{each.name}=...' for each in options)])})"
    for each in options:
        for choice in each.choices:
            yield f"{name} takes {each.name}={choice}"


class _Signature(NamedTuple):
    positional: list[str]
    keywords: list[str]


def _name(line):
    return line.partition("(")[0]


def _read(line):
    parts = [each for each in line.partition("(")[2][:-1].split(", ") if each]
    star = next((index for index, each in enumerate(parts) if each[0] == "*"), len(parts))
    return _Signature(parts[:star], [each for each in parts[star:] if each != "*"])


def _keeps(old, new):
    if new is None or "(" not in old or "(" not in new:
        return new is not None and "(" not in old
    before, after = _read(old), _read(new)
    added = [*after.positional[len(before.positional) :], *after.keywords]
    kept = len(after.positional) >= len(before.positional) and all(
        map(_accepts, before.positional, after.positional)
    )
    kept &= all(any(_accepts(was, each) for each in added) for was in before.keywords)
    return kept and all(re.search("[=*]", each) or each in before.keywords for each in added)


def _accepts(old, new):
    """A parameter may gain a default, and nothing else about it may change."""
    return new == old or ("=" not in old and new.startswith(f"{old}="))
