"""What `plyground account` and `plyground admin` share: their server, and their way to answer."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Self, TypeVar

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.commands.bundles import Command, bundle
from plyground_clients.printing import print_json

if TYPE_CHECKING:
    from plyground import Connection
    from plyground.protocol import Ok, Request, TokenList

R = TypeVar("R", bound="Ok")

_Name = Annotated[
    str | None,
    typer.Option(
        "--name", metavar="NAME", help="Your own name, if not the one you logged in with."
    ),
]


class Counter:
    """It connects when it is first asked something."""

    def __init__(
        self,
        name: _Name = None,
        as_json: flags.Json = False,
        server: flags.Server = None,
        db: flags.Database = None,
    ) -> None:
        from plyground.address import locate

        self.name, self.as_json, self.address = name, as_json, locate(server, db)
        self._opened = ExitStack()

    @cached_property
    def server(self) -> "Connection":
        from plyground.address import Local
        from plyground_clients.terminal.visitor import visit

        # A slip would otherwise make a database, and hand out tokens that open nothing else.
        if isinstance(at := self.address, Local) and not (at.url or at.database.exists()):
            raise BadInput(f"there is no database at {at}; give --server, or the server's --db")
        return self._opened.enter_context(visit(self.address, self.name))

    def ask(self, request: "Request[R]") -> R:
        return self.server.call(request)

    def say(self, data: object, words: str) -> None:
        from plyground_clients.wording import clean

        if self.as_json:
            print_json(data)
        else:
            print("\n".join(map(clean, words.split("\n"))))

    def show_tokens(self, listed: "TokenList") -> None:
        from plyground_clients.terminal.tables import align
        from plyground_clients.wording import when

        if self.as_json:
            for token in listed.tokens:
                print_json(token)
            return
        rows = [
            [each.id, when(each.created), each.label or "first sign-in", "this one" * each.current]
            for each in listed.tokens
        ]
        print(align(["Token", "Made", "From", ""], rows))
        print("There is a password too." if listed.password else "There is no password.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()


def group(about: str) -> tuple[typer.Typer, Callable[[Command], None]]:
    """A command with subcommands, and their decorator. Each takes a `Counter` first."""
    app = typer.Typer(help=about)
    app.__doc__ = about

    def add(command: Command) -> None:
        app.command(command.__name__.rstrip("_"))(bundle("counter", Counter)(command))

    return app, add
