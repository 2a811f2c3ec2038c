"""The syntax that PGN and its offspring share: tags, then moves among comments and variations.

    [Black "Wyllie"] 1. 11-15 {best} 23-19 (22-18 is sound too) 1-0

Nothing here knows what a move looks like. Each character is passed a bounded number of times.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from plyground_plugins.formats.escapes import Escapes

QUOTES = Escapes('"')
MOST_CHARACTERS = 2**18
MOST_NESTING = 100
MOST_TAGS = 100

_TAG = re.compile(
    r"""\[ \s*+ (?:
        (?P<name> \w{1,64}+ ) \s*+ (?:
            " (?P<escaped> (?: [^"\\\n]++ | \\. )*+ ) " \s*+ \]
          | ["“'] (?P<careless> [^\n\[]*? ) ["”'] \s*+ \] )
        # To take one of these for prose would change the game, so they need no quotes.
      | (?P<vital> (?i: FEN | GameType | Variant ) ) \b (?P<bare> [^\n\[\]]*+ ) \] )""",
    re.VERBOSE,
)
_TAG_LINE = r'\n[ \t]*+\[\w{1,64}+[ \t]*+"'
_NEXT_TAG = re.compile(_TAG_LINE)
_HEADER = re.compile(rf"[^\]](?={_TAG_LINE})")
_PROSE = re.compile(r"\[[^\[\]]*+\]")
_BRACE = re.compile(r"[{}]")
_COMMENT_END = re.compile(rf"\}}|{_TAG_LINE}")
_IN_VARIATION = re.compile(rf"[(){{]|{_TAG_LINE}")
#: Books star an only move, so a star ends no game whose line goes on with more moves.
_STAR = r"\*(?![ \t]++(?!1\.)[A-Za-z]?[0-9])"
_USUAL = "Event Site Date Round Black White Result FEN SetUp GameType Variant Termination Time"
_SPELLING = {name.lower(): name for name in _USUAL.split()}
#: No game has two of these, so a second shows that another game has begun.
_SINGLE = ("FEN", "Black", "White", "Result")


@dataclass
class Entry:
    """One game as it is written."""

    pairs: list[tuple[str, str]] = field(default_factory=list)
    #: The stretches of the main line between its comments and variations.
    stretches: list[str] = field(default_factory=list)
    #: The result that ended the moves.
    ending: str | None = None
    #: What is wrong with its syntax.
    fault: str | None = None

    @property
    def line(self) -> str:
        return " ".join(self.stretches)

    def tags(self) -> dict[str, str]:
        """Those with a value. A name's later values are kept as `Event2`, `Event3` and so on."""
        tags: dict[str, str] = {}
        for name, value in dict.fromkeys(self.pairs):
            key, count = name, 1
            while key in tags:
                key = f"{name}{(count := count + 1)}"
            if value.strip():
                tags[key] = value
        return tags


class Syntax:
    """A dialect: a pattern for the results that end a game, and the marks of a line comment."""

    def __init__(self, results: str, line_comments: str) -> None:
        marks = re.escape("[({}" + line_comments)
        end = rf"(?<![^\s.)}}\]])(?P<end>{_STAR}|{results})\.?(?![^\s\[({{])"
        self._next = re.compile(rf"[{marks}]|{end}")

    def entries(self, text: str) -> Iterator[Entry]:
        """Each game, and any loose text between games. One with a fault spoils no other."""
        entry, start, at = Entry(), 0, 0
        while at < len(text):
            mark = self._next.search(text, at)
            stop = mark.start() if mark else len(text)
            if stop - start > MOST_CHARACTERS:
                yield Entry(entry.pairs, fault=f"it is over {MOST_CHARACTERS:,} characters long")
                at = start = _next_game(text, at)
                entry = Entry()
                continue
            if stretch := text[at:stop].strip(" \t\n\ufeff"):  # joined files leave a BOM inside
                entry.stretches.append(stretch)
            done = None
            if mark is None:
                break
            if mark["end"]:
                entry.ending, at = mark["end"], mark.end()
                done, entry = entry, Entry()
            elif tag := _tag_at(text, stop, among_moves=bool(entry.stretches)):
                name, value, at = tag
                done, entry = _with_tag(entry, name, value)
            else:
                at, fault = _past_aside(text, stop)
                entry.fault = entry.fault or fault
                if fault and _NEXT_TAG.match(text, at):
                    done, entry = entry, Entry()
            if done and (done.pairs or done.stretches or done.fault):
                yield done
                start = stop
        if entry.pairs or entry.stretches or entry.fault:
            yield entry


def _tag_at(text: str, at: int, among_moves: bool) -> tuple[str, str, int] | None:
    """The name, value and end of the tag that begins here, if one does."""
    if not (tag := _TAG.match(text, at)):
        return None
    name = tag["name"] or tag["vital"]
    usual = _SPELLING.get(name.lower())
    if among_moves and not usual and text[at - 1] != "\n":
        return None  # prose, like [see "Lees' Guide"]
    if tag["escaped"] is not None:
        value = QUOTES.unescape(tag["escaped"])
    else:
        value = tag["careless"] if tag["name"] else tag["bare"].strip(' \t"')
    return usual or name, value, tag.end()


def _with_tag(entry: Entry, name: str, value: str) -> tuple[Entry | None, Entry]:
    """The game that a tag shows to have ended, if any, and the game that it belongs to."""
    if entry.stretches:
        return entry, Entry([(name, value)])
    pairs = entry.pairs
    if len(pairs) >= MOST_TAGS:
        entry.fault = f"it has over {MOST_TAGS} tags"
    elif pairs[-1:] != [(name, value)]:
        pairs.append((name, value))
        if name in _SINGLE:
            # Problems may follow one another with nothing between; each opens with the same tag.
            names = [name for name, _ in pairs]
            opening = len(names) - 1 - names[::-1].index(names[0])
            if names.index(name) < opening:
                return Entry(pairs[:opening], fault=entry.fault), Entry(pairs[opening:])
    return None, entry


def _past_aside(text: str, at: int) -> tuple[int, str | None]:
    """Where the comment or variation that begins here ends, and what is wrong with it."""
    match text[at]:
        case "{":
            return _past_comment(text, at)
        case "(":
            return _past_variation(text, at)
        case "}":
            return at + 1, "a } closes nothing; comments cannot be nested"
        case "[":
            prose = _PROSE.match(text, at)
            return (prose.end(), None) if prose else (at + 1, "a [ is never closed")
    return text.find("\n", at) + 1 or len(text), None


def _past_comment(text: str, at: int) -> tuple[int, str | None]:
    end = _BRACE.search(text, at + 1)
    if not end or end[0] == "{":  # it may be unclosed, and must not swallow the next game
        end = _COMMENT_END.search(text, at)
    if end and end[0] == "}":
        return end.end(), None
    return end.start() if end else len(text), "a { is never closed"


def _past_variation(text: str, at: int) -> tuple[int, str | None]:
    depth, limit = 0, at + MOST_CHARACTERS
    while (mark := _IN_VARIATION.search(text, at)) and mark[0] in "(){":
        if mark[0] == "{":
            at, _ = _past_comment(text, mark.start())
        else:
            at, depth = mark.end(), depth + (1 if mark[0] == "(" else -1)
        if depth == 0 or at > limit:
            return at, None
        if depth > MOST_NESTING:
            return _next_tag(text, at), f"its variations are nested over {MOST_NESTING} deep"
    return _next_tag(text, at), "a ( is never closed"


def _next_tag(text: str, at: int) -> int:
    tag = _NEXT_TAG.search(text, at)
    return tag.start() if tag else len(text)


def _next_game(text: str, at: int) -> int:
    """The first line of tags that does not directly follow another."""
    header = _HEADER.search(text, at)
    return header.end() if header else len(text)
