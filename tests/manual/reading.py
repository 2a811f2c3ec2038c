"""The manual as its tests see it: links, headings, blocks and command lines."""

import re
import shlex
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Line(NamedTuple):
    page: str
    words: tuple[str, ...]
    #: What is piped in, and what the page says that it prints.
    typed: str = ""
    printed: str = ""

    def __str__(self):
        return " ".join(self.words)


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page):
    return [child for token in tokens(page) for child in token.children or ()]


def links(page):
    targets = [each.attrs.get("href") or each.attrs.get("src") for each in spans(page)]
    tags = "".join(each.content for each in tokens(page) if "<img" in each.content)
    return [*filter(None, targets), *re.findall(r'<img src="(.*?)"', tags)]


def anchors(page):
    """As GitHub makes them, which numbers a heading that comes again."""
    found = []
    for opening, title in pairwise(tokens(page)):
        if opening.type == "heading_open":
            text = "".join(each.content for each in title.children).lower()
            found.append(re.sub(r"[^\w -]", "", text).replace(" ", "-"))
    return {f"{a}-{n}" if (n := found[:at].count(a)) else a for at, a in enumerate(found)}


def blocks(language, *pages):
    """Each block as the name of its page and its text. An indented one has no language."""
    return [
        (page.stem, token.content)
        for page in [ROOT / f"docs/{name}.md" for name in pages] or PAGES
        for token in tokens(page)
        if token.type in ("fence", "code_block") and token.info == language
    ]


def lines(*programs):
    """Every use of these programs, in a block or within a sentence."""
    texts = [*blocks(""), *blocks("sh"), *blocks("ini")]
    shown = [(p, line, "") for p, text in texts for line in text.replace("\\\n", "").splitlines()]
    for page, text in blocks("console"):
        shown += [(page, *part.split("\n", 1)) for part in re.split(r"(?m)^\$ ", text)[1:]]
    for page in PAGES:
        shown += [(page.stem, e.content, "") for e in spans(page) if e.type == "code_inline"]
    before = r"printf '(.*)' \| |docker run .* IMAGE |ExecStart=\S*/|\w+=\S+ |\S*bin/"
    pattern = rf"\s*(?:{before})*((?:{'|'.join(map(re.escape, programs))})(?: .*)?)"
    found = {}
    for page, text, printed in shown:
        if use := re.fullmatch(pattern, text):
            words = tuple(shlex.split(use[2], comments=True))
            typed = (use[1] or "").replace(r"\n", "\n")
            found.setdefault((words, printed), Line(page, words, typed, printed))
    return list(found.values())
