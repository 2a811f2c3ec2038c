"""Where settings come from: the file, then the environment, then the flags."""

import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from plyground.errors import BadInput, unknown
from plyground.options import check_option, describe_options
from plyground_server.settings import Settings

_PREFIX = "PLYGROUND_"
#: Variables that other parts of Plyground read.
_OTHER_VARIABLES = ("HOME", "CACHE", "LAN", "TOKEN")
_LONGEST_FILE = 1 << 20


def read_settings(
    path: Path | None, environment: Mapping[str, str] = {}, flags: Mapping[str, Any] = {}
) -> Settings:
    """A flag that is None was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    return Settings(**(_from_file(path) if path else {}) | _from_environment(environment) | given)


def _defaults() -> dict[str, Any]:
    return {info.name: info.default for info in describe_options(Settings)}


def _from_file(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(_LONGEST_FILE + 1)
        if len(content) > _LONGEST_FILE:
            raise BadInput("it is too long to be a file of settings")
        values = tomllib.loads(content.decode("utf-8-sig"))
        for name, value in values.items():
            if name not in _defaults():
                raise BadInput(unknown("setting", _flattened(name, value), _defaults()))
            check_option(Settings, name, value)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise BadInput(f"{path}: TOML is text in UTF-8, and this is not") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {error}") from None
    return values


def _flattened(name: str, value: object) -> str:
    """`cert` under `[tls]` is probably meant for `tls_cert`."""
    return f"{name}.{next(iter(value))}" if isinstance(value, dict) and value else name


def _from_environment(environment: Mapping[str, str]) -> dict[str, Any]:
    defaults, values = _defaults(), {}
    keys = {_PREFIX + name.upper(): name for name in defaults}
    others = [_PREFIX + name for name in _OTHER_VARIABLES]
    for variable, text in environment.items():
        if name := keys.get(variable):
            try:
                values[name] = _read(name, text) if text else defaults[name]
            except BadInput as error:
                raise BadInput(f"{variable}: {error}") from None
        elif variable.startswith(_PREFIX) and variable not in others:
            raise BadInput(_unknown_variable(variable, [*keys, *others]))
    return values


def _read(name: str, text: str) -> object:
    """Text stands for itself where a setting takes text. Anything else is written as in TOML."""
    try:
        return check_option(Settings, name, text)
    except BadInput:
        if isinstance(_defaults()[name], bool):
            text = {"1": "true", "0": "false"}.get(text, text.lower())
    try:
        (value,) = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        value = text
    return check_option(Settings, name, value)


def _unknown_variable(variable: str, known: list[str]) -> str:
    """They are compared without the prefix, which would make any two of them look alike."""
    endings = {each.removeprefix(_PREFIX).lower(): each for each in known}
    start = f"unknown environment variable {variable!r}"
    if nearest := get_close_matches(variable.removeprefix(_PREFIX).lower(), endings, n=1):
        return f"{start}; did you mean {endings[nearest[0]]!r}?"
    return f"{start}; a setting's variable is {_PREFIX} and its key in capitals"
