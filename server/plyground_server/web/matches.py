"""One match: its page, its record as data, and its download."""

from typing import Any

from plyground.errors import Refused
from plyground.protocol import Annotations
from plyground_server.web.visit import Visit


async def page(visit: Visit, match: str) -> dict[str, Any]:
    """The page holds only the id, so one who may not look yet can still take an open seat."""
    try:
        await visit.ask(Annotations, match=match)
    except Refused as refusal:
        if refusal.code != "forbidden":
            raise
    return {"match": match}
