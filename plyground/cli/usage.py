"""What the list of commands and each command's help have in common."""

from collections.abc import Mapping
from shutil import get_terminal_size
from textwrap import TextWrapper

from plyground.errors import BadInput

HELP_FLAGS = ("-h", "--help")
_NARROWEST, _WIDEST = 60, 100


class Misuse(BadInput):
    """The command line cannot be read, so nothing has run."""


def wrap(text: str, first: str = "") -> str:
    """A paragraph, whose later lines are indented as far as what begins its `first`."""
    width = min(max(get_terminal_size().columns, _NARROWEST), _WIDEST)
    wrapper = TextWrapper(width, first, " " * len(first), break_on_hyphens=False)
    return wrapper.fill(" ".join(text.split())) or first.rstrip()


def tables(sections: Mapping[str, Mapping[str, str]]) -> list[str]:
    """Under each heading that has any, terms and their meanings. The meanings all line up."""
    width = max((len(term) for rows in sections.values() for term in rows), default=0)
    return [
        "\n".join([f"{heading}:", *(wrap(rows[term], f"  {term:{width}}  ") for term in rows)])
        for heading, rows in sections.items()
        if rows
    ]


def summary(docstring: str | None) -> str:
    """The first sentence."""
    paragraph = " ".join((docstring or "").strip().partition("\n\n")[0].split())
    sentence, stop, _ = paragraph.partition(". ")
    return sentence + stop.strip()
