"""`plyground new`."""

from pathlib import Path
from typing import Annotated

import typer

from plyground.errors import BadInput, unknown

_KINDS = "game", "agent", "solver", "bot"


def new(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="game, agent, solver or bot.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name, and its new folder's.")],
) -> None:
    """Start a plugin: a small project that works, with its tests.

    A bot is one function that chooses moves. An agent is the same as a class, with options.

    \b
      plyground new game nim
    """
    from plyground.extras import install_command, program
    from plyground_clients.starters.names import names_for
    from plyground_clients.starters.project import trial, write_project

    if kind not in _KINDS:
        raise BadInput(unknown("kind", kind, _KINDS))
    names = names_for(kind, name)
    write_project(kind, names, Path(names.name))
    folder = f"./{names.name}"  # without the dot, an installer would look the name up
    print(f"Made the {kind} {names.name} in {folder}. Install it, test it and try it:\n")
    print(f"    {install_command(f'-e {folder} pytest')}")
    print(f"    {program('pytest')} {folder}")
    print(f"    {program('plyground')} {trial(kind, names)}")
    print(f"\nThen make {folder}/src/{names.package}/{kind}.py your own.")
