"""Chooses the format that a file is read or written in."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from plyground import BadInput, Source, registry
from plyground._common.jsonl import JsonLines
from plyground.errors import brief, unknown
from plyground.records import Format, Skipped, can_write
from plyground_clients import wording

#: The formats that show matches and cannot be read back, by their endings.
VIEWS = {".csv": "csv", ".txt": "text", ".gif": "gif"}
#: Enough of a file to tell its format by.
START_BYTES = 2**16
#: How many records are read to find out which game a file is of.
_TRIED = 20
#: The first board of a `text` export, and the first move after it.
_BOARDS = re.compile(rb"\n\r?\nStart\r?\n\r?\n.{1,8000}?\n\r?\n1/[0-9]+: ", re.DOTALL)


def of_game(game: str) -> Sequence[Format]:
    """A game's own formats. It has none if its plugin is gone."""
    with suppress(BadInput):
        return registry.load_game(game).formats()
    return ()


def readers(game: str | None, name: str | None) -> list[Format]:
    """The formats that `--game` and `--format` leave open."""
    if game is None:
        own = [each for known in registry.working("game") for each in of_game(known)]
    else:
        own = list(registry.load_game(game).formats())
    formats = [JsonLines(), *own]
    if named := [each for each in formats if name is None or each.name == name.lower()]:
        return named
    raise BadInput(unknown("format", name or "", {each.name for each in formats}))


def recognise(start: Source, formats: Sequence[Format]) -> Format:
    """The format of a file. Its content counts for more than its ending."""
    if _BOARDS.search(start.content):
        raise BadInput(
            "these are exported boards, which cannot be imported; export the matches in the "
            "game's own format, or with --format jsonl"
        )
    ending = Path(start.name).suffix.lower()
    by_content = [each for each in formats if _recognises(each, start)]
    by_ending = [each for each in by_content or formats if ending in each.endings]
    found = by_ending or by_content or formats[: len(formats) == 1]
    if len(found) > 1 and len({each.name for each in found}) == 1:
        return _best_reader(start, found)
    if len(found) == 1:
        return found[0]
    if by_content:
        raise BadInput(f"this could be {_either(found)}; say which with --format or --game")
    raise BadInput(f"this holds no games in a known format ({_either(formats)})")


def writer(games: Collection[str], name: str | None, out: Path | None) -> Format | str:
    """The format to export matches of these games in, or the name of one of the `VIEWS`."""
    own = [each for each in of_game(*games) if can_write(each)] if len(games) == 1 else []
    formats = {each.name: each for each in (*own, JsonLines())}
    name = name.lower() if name else _named_by(out, own)
    if name is None:
        return next(iter(formats.values()))
    if name in formats or name in VIEWS.values():
        return formats.get(name, name)
    names = [*formats, *VIEWS.values()]
    if len(games) == 1 and not registry.usable("game", *games):
        absent = f"the game {brief(min(games))} is not installed here"
        raise BadInput(f"{absent}, so choose from {', '.join(names)}")
    for game in sorted(registry.working("game"), key=lambda game: game not in games):
        for other in (each for each in of_game(game) if each.name == name):
            if not can_write(other):
                raise BadInput(f"{name} can be imported, but not exported")
            advice = f"add --game {game}, or choose" if game in games else "choose"
            raise BadInput(f"{name} holds only {game}; {advice} from {', '.join(names)}")
    raise BadInput(unknown("format", name, names))


def _named_by(out: Path | None, own: Sequence[Format]) -> str | None:
    if out is None or not (ending := out.suffix.lower()):
        return None
    if ending in VIEWS:
        return VIEWS[ending]
    for each in (*own, *readers(None, None)):
        if ending in each.endings:
            return each.name
    raise BadInput(f"no format has the ending {brief(ending)}; name one with --format")


def _recognises(kind: Format, start: Source) -> bool:
    with suppress(BadInput):  # a text format has met a binary file
        return kind.recognises(start)
    return False


def _best_reader(start: Source, namesakes: Sequence[Format]) -> Format:
    """Of the formats that several games call by one name, the one that makes most of the file."""
    counts = [0] * len(namesakes)
    for index, kind in enumerate(namesakes):
        with suppress(BadInput):
            first = islice(kind.read(start, lambda name: None), _TRIED)
            counts[index] = sum(not isinstance(record, Skipped) for record in first)
    if counts.count(max(counts)) > 1:
        raise BadInput(f"it is not clear which game this {namesakes[0].name} holds; add --game")
    return namesakes[counts.index(max(counts))]


def _either(formats: Sequence[Format]) -> str:
    return wording.series(list(dict.fromkeys(each.name for each in formats)), "or")
