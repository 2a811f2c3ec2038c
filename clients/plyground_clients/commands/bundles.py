"""Lets a command take several shared flags as one thing."""

import functools
import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

Command = Callable[..., None]


def bundle(name: str, read: Callable[..., Any]) -> Callable[[Command], Command]:
    """A decorator. A command gets the flags of `read`, and its parameter `name` gets the result.

    A result that is a context manager is entered for as long as the command runs. A parameter of
    the command's own, such as `game`, stands in for the flag of its name.
    """
    every = inspect.signature(read).parameters

    def decorate(command: Command) -> Command:
        own = {key: p for key, p in inspect.signature(command).parameters.items() if key != name}
        both = own | {key: flag for key, flag in every.items() if key not in own}
        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in both.values()]

        @functools.wraps(command)
        def with_flags(**given: Any) -> None:
            made = read(**{key: given[key] for key in every})
            with made if isinstance(made, AbstractContextManager) else nullcontext(made) as thing:
                command(**{key: given[key] for key in own}, **{name: thing})

        with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_flags

    return decorate
