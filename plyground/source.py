"""The input of a problem: content, and never a path, so that a server can solve it too."""

import codecs
from dataclasses import dataclass
from functools import cached_property

from plyground.errors import BadInput


@dataclass(frozen=True)
class Source:
    """What a file held, or what was typed: `Source(b"SEND+MORE=MONEY")`."""

    content: bytes
    #: The file's name without its folder, whose suffix may tell the format. Empty if it had none.
    name: str = ""

    @cached_property
    def text(self) -> str:
        """The content however an editor or spreadsheet encoded it, with `\\n` ending its lines."""
        text = _decode(self.content)
        if "\0" in text:
            raise BadInput("this is not text; save it as plain text or CSV")
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _decode(content: bytes) -> str:
    # UTF-32's mark begins with UTF-16's, so it is looked for first.
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8"):
        if content.startswith(codecs.encode("\ufeff", encoding)):
            return content.decode(encoding, errors="replace")
    if 0 in content[:2]:  # UTF-16 without a mark
        return content.decode("utf-16-le" if content[0] else "utf-16-be", errors="replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")  # Latin-1, as Windows extends it
