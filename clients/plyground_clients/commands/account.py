"""`plyground account`."""

import sys
from typing import Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands.counter import Counter, group

account, _command = group(
    """Sign in on this machine, set a password, and see to your tokens.

    \b
      plyground account login --server games.example.org --name ada
    """
)


@_command
def login(counter: Counter) -> None:
    """Sign in with your password, or with a token that you were given.

    It asks for that, or reads it from standard input. This machine then has a token, and uses your
    name on that server unless you give another.

    \b
      plyground account login --server games.example.org --name ada
    """
    from plyground_clients.accounts.login import log_in

    name = log_in(counter.address, counter.name, _secret(counter, "Password or token"))
    counter.say({"name": name}, f"You are signed in as {name}.")


@_command
def logout(counter: Counter) -> None:
    """Revoke this machine's token, as on a computer that others use.

    \b
      plyground account logout --server games.example.org
    """
    from plyground import Refused
    from plyground.protocol import Revoke, Tokens
    from plyground_clients.accounts.login import forget, usual_name

    usual = usual_name(counter.address)
    try:
        name = _sign_in(counter)
    except Refused as refusal:
        if refusal.code != "auth" or usual is None or usual != counter.name:
            raise
        name = usual  # its token is revoked already
    else:
        for token in counter.ask(Tokens()).tokens:
            if token.current:
                counter.ask(Revoke(token.id))
    if usual in (name, counter.name):
        forget(counter.address)
    counter.say({"name": name}, f"{name} is signed out on this machine.")


@_command
def password(
    counter: Counter,
    clear: Annotated[bool, typer.Option("--clear", help="Do without a password.")] = False,
) -> None:
    """Set a password, with which you can sign in on other machines.

    It asks for the password, or reads it from standard input.

    \b
      plyground account password --server games.example.org --name ada
    """
    from plyground.protocol import Password

    name = _sign_in(counter)
    counter.ask(Password(None if clear else _secret(counter, "New password", twice=True)))
    words = f"{name} has no password now." if clear else f"The password of {name} is set."
    counter.say({"name": name, "password": not clear}, words)


@_command
def tokens(counter: Counter) -> None:
    """List the tokens that open your account. The tokens themselves are never shown.

    \b
      plyground account tokens --server games.example.org --name ada
    """
    from plyground.protocol import Tokens

    _sign_in(counter)
    counter.show_tokens(counter.ask(Tokens()))


@_command
def revoke(
    counter: Counter,
    token: Annotated[str, typer.Argument(metavar="ID", help="As `tokens` lists it.")],
) -> None:
    """End one of your tokens. Whoever is connected with it is sent away.

    \b
      plyground account revoke 3fa9c2d1 --server games.example.org --name ada
    """
    from plyground.protocol import Revoke

    _sign_in(counter)
    counter.ask(Revoke(token))
    counter.say({"revoked": token}, f"Token {token} is revoked.")


def _sign_in(counter: Counter) -> str:
    from plyground_clients.accounts.login import usual_name

    counter.name = counter.name or usual_name(counter.address)
    if counter.name is None:
        raise BadInput("say whose account it is, with --name")
    return counter.server.name


def _secret(counter: Counter, prompt: str, twice: bool = False) -> str:
    """Never from an argument, which the shell's history and other users could see."""
    from plyground.address import Remote, is_loopback

    at = counter.address
    if isinstance(at, Remote) and not (at.tls or at.host == "localhost" or is_loopback(at.host)):
        print("warning: without tls://, others on the network can read it", file=sys.stderr)
    try:
        if sys.stdin and sys.stdin.isatty():
            return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True))
        if line := sys.stdin and sys.stdin.readline().rstrip("\r\n"):
            return line
    except UnicodeError:
        pass
    raise BadInput(f"give the {prompt.lower()} on standard input, as one line of text")
