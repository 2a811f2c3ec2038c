"""Hands a command line to Typer, and words its complaints as all others are."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import typer

from plyground import registry
from plyground.cli.pages import flags_of, page
from plyground.cli.usage import HELP_FLAGS, Misuse
from plyground.errors import BadInput, unknown

_WORDING = {
    "Input should be a valid integer": "it must be a whole number",
    "Input should be a valid number": "it must be a number",
    "Input should be greater than or equal to": "it must be at least",
    "Input should be less than or equal to": "it must be at most",
    ", unable to parse string as an integer": "",
    ", unable to parse string as a number": "",
    "Value error, ": "",
    "Got unexpected extra argument(s)": "there are too many arguments",
    "requires an argument": "needs a value",
    "Option ": "flag ",
}


class Target(NamedTuple):
    """The command or subcommand that a line is for."""

    #: As it is typed: `plyground admin ban`.
    name: str
    command: Any
    #: Those that its help lists.
    subcommands: dict[str, Any]
    #: What follows its name.
    own: list[str]
    #: What Typer is to read: the same, after any subcommand's name.
    arguments: list[str]


def run(name: str, arguments: list[str]) -> int:
    """Return the exit status."""
    command = build(name)
    target = find(name, command, arguments)
    flags = target.own[: target.own.index("--")] if "--" in target.own else target.own
    if set(flags) & set(HELP_FLAGS) or (target.subcommands and not target.own):
        print(page(target.name, target.command, target.subcommands))
        return 0
    try:
        with _plain_complaints(target), command.make_context(name, [*target.arguments]) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.Abort:  # Ctrl-C or the end of input, at a question
        return 130
    return 0


def build(name: str) -> Any:
    """An installed command, as Typer runs it."""
    installed = {plugin.name for plugin in registry.plugins("command")}
    if name not in installed:
        raise Misuse(unknown("command", name, installed))
    app, loaded = typer.Typer(add_completion=False), registry.load("command", name)
    if isinstance(loaded, typer.Typer):
        app.add_typer(loaded, name=name)
        return typer.main.get_group(app).commands[name]
    app.command(name)(loaded)
    return typer.main.get_command(app)


def find(name: str, command: Any, arguments: list[str]) -> Target:
    """Follow the names of subcommands. One that has its group's name need not be typed."""
    words, own = [name], arguments
    while subcommands := dict(getattr(command, "commands", {})):
        usual = subcommands.pop(words[-1], None)
        if own and own[0] in subcommands:
            command, words, own = subcommands[own[0]], [*words, own[0]], own[1:]
        elif usual:
            arguments = [*words[1:], words[-1], *own]
            return Target(" ".join(["plyground", *words]), usual, subcommands, own, arguments)
        elif own and not own[0].startswith("-"):
            raise Misuse(unknown("command", own[0], subcommands))
        else:
            break
    return Target(" ".join(["plyground", *words]), command, subcommands, own, arguments)


@contextmanager
def _plain_complaints(target: Target) -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        if getattr(error, "ctx", None) is None and error.exit_code == 1:
            raise BadInput(error.format_message()) from None
        if hasattr(error, "possibilities"):
            raise Misuse(_unknown_flag(error, target)) from None
        said = error.format_message().rstrip(".")
        for theirs, ours in _WORDING.items():
            said = said.replace(theirs, ours)
        raise Misuse(f"{said[:1].lower()}{said[1:]}; see {target.name} --help") from None


def _unknown_flag(error: Any, target: Target) -> str:
    known = [
        flag for each in flags_of(error.ctx.command) for flag in each.opts + each.secondary_opts
    ]
    if not known and hasattr(error.ctx.command, "commands"):
        return f"name the command before its flags; see {target.name} --help"
    # Of a word with one dash, Typer names only a letter.
    typed = error.option_name
    if len(typed) == 2:
        typed = next((word for word in target.own if word.startswith(typed)), typed)
    return unknown("flag", typed.partition("=")[0], [*known, "--help"])
