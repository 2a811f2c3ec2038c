"""The `plyground` command. Each subcommand is a plugin: a function for Typer, or a `Typer`."""

import os
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import typer

from plyground import registry
from plyground.errors import PlygroundError, conceal

_ABOUT = "Host matches, connect bots and review games. Try: plyground play tictactoe"


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a name must not crash an ASCII terminal
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except PlygroundError as error:
        print(f"error: {conceal(str(error))}", file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _run(arguments: list[str]) -> None:
    name = arguments[0] if arguments else "--help"
    if name == "--version":
        print("plyground", version("plyground"))
    elif name.startswith("-") or name == "help":
        app = _application(registry.working("command"))
        app.callback(help=_ABOUT)(lambda: None)
        app([*arguments[1:2], "--help"] if name == "help" else [name], prog_name="plyground")
    else:
        command = registry.load("command", name)
        if isinstance(command, typer.Typer):
            _application({name: command})(arguments, prog_name="plyground")
        else:
            _application({name: command})(arguments[1:], prog_name=f"plyground {name}")


def _application(commands: dict[str, Callable[..., Any]]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, function in commands.items():
        if isinstance(function, typer.Typer):
            app.add_typer(function, name=name)
        else:
            app.command(name)(function)
    return app
