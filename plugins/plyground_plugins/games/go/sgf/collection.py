"""Finds the games in a file, whatever it is encoded in, and goes on past a broken one."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from sgfmill import sgf_grammar

from plyground import Source

_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([\w-]{1,40})\s*+\]")
#: Files that name one of these use the larger set that their system means by it.
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "iso8859-1": "cp1252",
}
_OPENING = re.compile(rb"\(\s*+;")
#: Only the first node of a game has one of these properties.
_ROOT = re.compile(rb"\(\s*+;(?:\s*+[A-Z]{1,2}\[[^\]]{0,200}+\]){0,20}?\s*+(?:FF|GM|SZ)\[[0-9]+\]")


def games(source: Source) -> Iterator[bytes]:
    """Each game's text in UTF-8. One that is not closed would swallow the rest, so it is cut."""
    content = _decode(source).encode(errors="replace")
    for start, end, is_whole in _spans(content):
        if is_whole:
            yield content[start:end]
            continue
        cuts = [start, *(root.start() for root in _ROOT.finditer(content, start + 1)), len(content)]
        for first, last in pairwise(cuts):
            piece = content[first:last]
            for start, end, is_whole in _spans(piece):
                yield piece[start:end]
                if not is_whole:
                    break
        return


def _spans(content: bytes) -> Iterator[tuple[int, int, bool]]:
    """Where each game starts and ends, and whether its brackets match."""
    end = 0
    while opening := _OPENING.search(content, end):
        tokens, end = sgf_grammar.tokenise(content, opening.start())
        yield opening.start(), end, tokens.count(("D", b"(")) == tokens.count(("D", b")"))


def _decode(source: Source) -> str:
    """Each game may name its own encoding. In some, half of a character can look like a `]`."""
    content, cuts, names, searched = source.content, [0], [""], 0
    for charset in _CHARSET.finditer(content):
        if (start := content.rfind(b"(;", searched, charset.start())) >= 0 or len(cuts) == 1:
            cuts.append(max(start, 0))
            names.append(charset[1].decode())
        searched = charset.end()
    pieces = (content[start:end] for start, end in pairwise([*cuts, len(content)]))
    return "".join(map(_decode_as, pieces, names))


def _decode_as(content: bytes, name: str) -> str:
    """Editors save as UTF-8 and leave the name as it was, so whatever is sound UTF-8 is that."""
    try:
        content.decode()
    except UnicodeDecodeError:
        with suppress(LookupError, ValueError):
            if not (codec := codecs.lookup(name).name).startswith(("utf", "ascii")):
                content = content.decode(_SUPERSETS.get(codec, codec), errors="replace").encode()
    return Source(content).text
