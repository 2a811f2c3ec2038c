"""The syntax that PGN and its offspring share: tags, then moves among comments and variations.

    [Black "Wyllie"] 1. 11-15 {best} 23-19 (22-18 is sound too) 1-0

A dialect says what a move looks like. Each character is passed a bounded number of times.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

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
_UNQUOTED = re.compile(r"\[[ \t]*+(\w{1,64}+):?[ \t]++([^\n\[\]]{1,200}+)\]")
#: What prose says of a side, as in `[White to play]`.
_DEED = re.compile(r"(?i:to|is|has|wins|won|loses|draws|moves|plays|resigns)\b")
_FIRST_MOVE = re.compile(r"\s*+1[.)](?![ \t]*+\.)")
_NEXT_BRACKET = re.compile(r"\s*+\[")
_DATED = re.compile(r"[0-9]{1,2}-[0-9]{1,2} +[^\W\d]{3,9}[., ]+[0-9]{4}\b")
_SPACE = re.compile(r"\s*+")
_LOOSE_LINE = re.compile(
    r"[\s\ufeff]*+((?:[^\n\[({}]|\([^\n()\[{]{0,200}+\)){1,300}+)(?=[\n\[{]|\Z)"
)
_WORDY = re.compile(r"[^\W\d_]{3}|^[^\w]*+$")
_TAG_LINE = r'\n[ \t]*+\[\w{1,64}+[ \t]*+"'
_NEXT_TAG = re.compile(_TAG_LINE)
_HEADER = re.compile(rf"[^\]](?={_TAG_LINE})")
_PROSE = re.compile(r"\[[^\[\]]*+\]")
_BRACE = re.compile(r"[{}]")
_COMMENT_END = re.compile(rf"\}}|{_TAG_LINE}")
_IN_VARIATION = re.compile(rf"[(){{]|{_TAG_LINE}")
#: Books star an only move, so a star ends no game whose line goes on with more moves.
_STAR = r"\*(?![ \t]++(?!1\.)[A-Za-z]?[0-9])"
_USUAL = "Event Site Date Round Black White Red Result FEN SetUp GameType Variant Termination Time"
_SIDES = ("Black", "White", "Red")
#: These stand only at the head of a game.
_HEADING = {*_SIDES, "Event", "FEN", "SetUp", "GameType", "Variant"}
_SPELLING = {name.lower(): name for name in _USUAL.split()}
#: No game has two of these, so a second shows that another game has begun.
_SINGLE = ("FEN", "Black", "White", "Result")


@dataclass
class Entry:
    """One game as it is written."""

    pairs: list[tuple[str, str]] = field(default_factory=list)
    #: The tags that stand among its moves.
    later: list[tuple[str, str]] = field(default_factory=list)
    has_moves: bool = False
    #: The stretches of the main line between its comments and variations.
    stretches: list[str] = field(default_factory=list)
    #: Each comment in braces on the main line, after the number of stretches before it.
    comments: list[tuple[int, str]] = field(default_factory=list)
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
        for name, value in dict.fromkeys(self.pairs + self.later):
            key, count = name, 1
            while key in tags:
                key = f"{name}{(count := count + 1)}"
            if value.strip():
                tags[key] = value
        return tags


class Syntax:
    """A dialect: patterns for a game's closing result, its words, and a line comment's mark.

    `words` matches a move in group 1, nonsense in group 2, or else noise.
    """

    def __init__(self, results: str, words: re.Pattern[str], line_comment: str) -> None:
        self._words = words
        end = rf"(?<![^\s.)}}\]])(?P<end>{_STAR}|{results})\.?(?![^\s\[({{])"
        self._next = re.compile(rf"[\[({{}}]|{line_comment}|{end}")

    def entries(self, text: str) -> Iterator[Entry]:
        """Each game, and any loose text between games. One with a fault spoils no other."""
        entry, start, at = Entry(), 0, 0
        while at < len(text):
            if not (entry.pairs or entry.stretches) and (end := self._past_title(text, at)):
                at = start = end
                continue
            mark = self._next.search(text, at)
            stop = mark.start() if mark else len(text)
            if stop - start > MOST_CHARACTERS:
                yield Entry(entry.pairs, fault=f"it is over {MOST_CHARACTERS:,} characters long")
                at = start = _next_game(text, at)
                entry = Entry()
                continue
            if stretch := text[at:stop].strip(" \t\n\ufeff"):  # joined files leave a BOM inside
                entry.stretches.append(stretch)
                entry.has_moves = entry.has_moves or any(
                    word[1] for word in self._words.finditer(stretch)
                )
            done = None
            if mark is None:
                break
            if mark["end"]:
                entry.ending, at = mark["end"], mark.end()
                done, entry = entry, Entry()
            elif entry.has_moves and (later := _later_tags(text, stop, entry)):
                at = later
            elif tag := _tag_at(text, stop, entry):
                name, value, at = tag
                done, entry = _with_tag(entry, name, value)
            else:
                at, fault = _past_aside(text, stop)
                entry.fault = entry.fault or fault
                if text[stop] == "{" and entry.stretches:
                    entry.comments.append((len(entry.stretches), text[stop + 1 : at - 1]))
                if fault and _NEXT_TAG.match(text, at):
                    done, entry = entry, Entry()
            if done and (done.pairs or done.stretches or done.fault):
                yield done
                start = stop
        if entry.pairs or entry.stretches or entry.fault:
            yield entry

    def _past_title(self, text: str, at: int) -> int | None:
        """The end of a line of prose. It may have a date or a score, but no two moves running."""
        if not (line := _LOOSE_LINE.match(text, at)) or not _WORDY.search(line[1]):
            return None
        moves = [bool(word[1]) for word in self._words.finditer(line[1]) if word.lastindex]
        if any(map(all, pairwise(moves))) or (moves[:1] == [True] and not _DATED.match(line[1])):
            return None
        return line.end()


def _later_tags(text: str, at: int, entry: Entry) -> int | None:
    """Give a game the tags that begin here and return their end, unless they head another game."""
    pairs: list[tuple[str, str]] = []
    end = at
    while len(pairs) <= MOST_TAGS and (tag := _tag_at(text, at, entry)):
        pairs.append(tag[:2])
        end = tag[2]
        at = space.end() if (space := _SPACE.match(text, end)) else end
    names, own = {name for name, _ in pairs}, [name for name, _ in entry.pairs]
    repeats = names & {*own[:1], *(name for name in own if name.lower() in _SPELLING)}
    if not pairs or repeats or names & _HEADING or _FIRST_MOVE.match(text, end):
        return None
    if len(own) + len(entry.later) + len(pairs) > MOST_TAGS:
        entry.fault = f"it has over {MOST_TAGS} tags"
    else:
        entry.later += pairs
    return end


def _unquoted_at(text: str, at: int, entry: Entry) -> tuple[str, str, int] | None:
    """A tag like `[Black Smith]`, where its name and place tell it from prose."""
    if not (tag := _UNQUOTED.match(text, at)):
        return None
    usual, value = _SPELLING.get(tag[1].lower()), tag[2].strip(' \t"')
    if usual in _SIDES and _DEED.match(value):
        return None
    if not usual:
        fits = bool(entry.pairs) and not entry.stretches and tag[1][0].isupper()
    elif entry.has_moves:
        heads = _NEXT_BRACKET.match(text, tag.end()) or _FIRST_MOVE.match(text, tag.end())
        is_remark = usual in _SIDES and value[:1].islower() and not heads
        fits = (usual == "Result" or text[at - 1] in "\n]") and not is_remark
    else:
        fits = True
    return (usual or tag[1], value, tag.end()) if fits else None


def _tag_at(text: str, at: int, entry: Entry) -> tuple[str, str, int] | None:
    """The name, value and end of the tag that begins here, if one does."""
    if not (tag := _TAG.match(text, at)):
        return _unquoted_at(text, at, entry)
    name = tag["name"] or tag["vital"]
    usual = _SPELLING.get(name.lower())
    if entry.stretches and not usual and text[at - 1] != "\n":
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
