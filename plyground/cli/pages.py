"""A command's help. Typer's own would show Python's types, and cut descriptions short."""

from inspect import cleandoc
from textwrap import dedent, indent
from typing import Any

from plyground.cli.usage import summary, tables, wrap


def page(name: str, command: Any, subcommands: dict[str, Any]) -> str:
    """A paragraph of the docstring that begins with `\\b`, as Typer has it, holds examples."""
    prose, examples = [], []
    for paragraph in filter(None, cleandoc(command.help or "").split("\n\n")):
        if paragraph.startswith("\b\n"):
            examples.append(indent(dedent(paragraph.removeprefix("\b\n")), "  "))
        else:
            prose.append(wrap(paragraph))
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    sections = {
        "Arguments": {_metavar(each): _meaning(each) for each in arguments},
        "Commands": {word: summary(each.help) for word, each in subcommands.items()},
    }
    for each in flags_of(command):
        term = ", ".join([*sorted(each.opts, key=len), *each.secondary_opts])
        term += "" if each.is_flag else f" {_metavar(each)}"
        sections.setdefault(each.rich_help_panel or "Flags", {})[term] = _meaning(each)

    forms = [] if hasattr(command, "commands") else [[*map(_in_usage, arguments)]]
    forms += [["COMMAND", "[ARGUMENTS]"]] if subcommands else []
    flags = ["[FLAGS]"] if subcommands or flags_of(command) else []
    usage = "\n       ".join(" ".join([name, *form, *flags]) for form in forms)
    ending = ["\n".join(["Examples:", *examples])] if examples else []
    return "\n\n".join([f"Usage: {usage}", *prose, *tables(sections), *ending])


def flags_of(command: Any) -> list[Any]:
    return [each for each in command.params if each.param_type_name == "option" and not each.hidden]


def _metavar(parameter: Any) -> str:
    return str(parameter.metavar or parameter.name.upper())


def _in_usage(argument: Any) -> str:
    text = _metavar(argument) + "..." * (argument.nargs == -1)
    return text if argument.required else f"[{text}]"


def _meaning(parameter: Any) -> str:
    default = parameter.default
    is_told = type(default) in (int, float, str) and default != ""
    return f"{parameter.help or ''}{f' Default: {default}.' if is_told else ''}"
