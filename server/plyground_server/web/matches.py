"""One match: its page, its record as data, and its download."""

from typing import Any

from msgspec.structs import asdict, replace

from plyground._common.jsonl import JsonLines
from plyground.errors import BadInput, Refused, unknown
from plyground.protocol import Annotations, Record, RecordPage
from plyground.records import Format, can_write, game_record
from plyground_server.web.visit import Response, Visit


async def page(visit: Visit, match: str) -> dict[str, Any]:
    """The page holds only the id, so one who may not look yet can still take an open seat."""
    try:
        await visit.ask(Annotations, match=match)
    except Refused as refusal:
        if refusal.code != "forbidden":
            raise
    return {"match": match}


async def data(visit: Visit, match: str) -> dict[str, Any]:
    record = await _whole(visit, match)
    analysis = (await visit.ask(Annotations, match=match)).analysis
    formats = list(await _formats(visit, record)) if record.result else []
    fields = {key: value for key, value in asdict(record).items() if key not in ("id", "next")}
    return fields | {"analysis": analysis, "formats": formats}


async def download(visit: Visit, match: str) -> Response:
    record = await _whole(visit, match)
    if record.result is None:
        raise Refused("bad_request", "a match can be downloaded once it is over")
    formats = await _formats(visit, record)
    name = visit.query.get("format", "").lower()
    if name and name not in formats:
        raise Refused("not_found", unknown("format", name, formats))
    kinds = [formats[name]] if name else list(formats.values())
    text, ending = await visit.aside(_written, record, kinds)
    response = Response(text.encode(errors="replace"), "text/plain; charset=utf-8")
    return response.saved_as(f"{record.game}-{record.match}{ending}")


async def _whole(visit: Visit, match: str) -> RecordPage:
    page = await visit.ask(Record, match=match)
    moves = page.moves
    while page.next is not None:
        page = await visit.ask(Record, match=match, after=page.next)
        moves += page.moves
    return replace(page, moves=moves)


async def _formats(visit: Visit, record: RecordPage) -> dict[str, Format]:
    """By name, the game's own first. A game imports its formats when first asked, hence `aside`."""
    usual = visit.server.catalogue.usual.get(record.game)
    own = await visit.aside(usual.formats) if usual and usual.version == record.version else ()
    return {each.name: each for each in (*own, JsonLines()) if can_write(each)}


def _written(page: RecordPage, kinds: list[Format]) -> tuple[str, str]:
    """The text and the file ending, in the first format that can hold this match."""
    first, *others = kinds
    try:
        return first.write(game_record(page)), first.endings[0]
    except BadInput as error:
        if others:
            return _written(page, others)
        raise BadInput(f"{error}; the format jsonl holds any match") from None
