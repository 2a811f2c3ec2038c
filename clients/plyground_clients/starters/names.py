"""What a new plugin, its distribution, its package and its class are called."""

import builtins
import re
import unicodedata
from importlib.metadata import distributions
from importlib.util import find_spec
from typing import NamedTuple

import plyground
from plyground import BadInput, registry
from plyground.errors import brief

#: The kinds of entry point that each kind of project declares.
_DECLARES = {
    "game": ("game",),
    "agent": ("agent",),
    "solver": ("problem", "solver"),
    "bot": ("agent",),
}
_LONGEST = 24
#: The templates' own classes, and others that a plugin's class must not hide.
_IN_USE = {"Factor", "NamedTuple", "Random", "Row", *dir(plyground), *dir(builtins)}


class Names(NamedTuple):
    #: As on the command line: `connect-four`.
    name: str
    title: str
    cls: str
    #: The prefix keeps a plugin called `numpy` or `random` from replacing the real one.
    distribution: str
    package: str


def names_for(kind: str, typed: str) -> Names:
    """Case, accents and separators are tidied away. A name that is taken is refused."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", typed) if not unicodedata.combining(c))
    words = re.findall(r"[a-z0-9]+", plain.lower())
    name = "-".join(words)
    if not (re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 _-]*", plain) and len(name) <= _LONGEST):
        raise BadInput(
            f"{brief(typed)} cannot be a name: use up to {_LONGEST} of the letters a to z, "
            "digits and dashes, as in connect-four"
        )
    cls = "".join(map(str.capitalize, words))
    if cls in _IN_USE or not cls.isidentifier():
        cls = f"My{cls}"
    title = " ".join(map(str.capitalize, words))
    names = Names(name, title, cls, f"plyground-{name}", "_".join(["plyground", *words]))
    if clash := _clash(kind, names):
        raise BadInput(f"{clash}; choose another name, such as my-{kind}")
    return names


def _clash(kind: str, names: Names) -> str | None:
    for plugin in registry.plugins():
        if plugin.kind in _DECLARES[kind] and plugin.name == names.name:
            return f"{plugin.distribution} already has the {plugin.kind} {names.name!r}"
    if find_spec(names.package) or any(distributions(name=names.distribution)):
        return f"a package called {names.package} is already installed"
    return None
