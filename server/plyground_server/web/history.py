"""The searchable list of finished matches."""

from typing import Any

from plyground._common.filters import span
from plyground.errors import PlygroundError, Refused
from plyground.protocol import History, Search, Tally
from plyground_server.web.templating import render
from plyground_server.web.visit import Response, Visit

_PAGE = 30


async def page(visit: Visit) -> dict[str, Any] | Response:
    """A slip in the form is said beside it, so that the rest need not be typed again."""
    try:
        return await search(visit) | {"problem": None}
    except PlygroundError as error:
        if isinstance(error, Refused) and error.code in ("unavailable", "rate_limited"):
            raise
        return render(visit, "history.html", {"problem": str(error)}, 400)


async def search(visit: Visit) -> dict[str, Any]:
    """The query has the fields of `history`, except that dates are written out."""
    query = visit.query
    filters: dict[str, Any] = {key: query[key] for key in query if key in Search.__struct_fields__}
    filters.pop("id", None)
    filters["since"], filters["until"] = span(query.get("since"), query.get("until"))
    found = await visit.ask(
        History, **filters, limit=query.get("limit", _PAGE), before=query.get("before")
    )
    scores = (await visit.ask(Tally, **filters)).games if "player" in query else None
    return {"matches": found.matches, "next": found.next, "scores": scores}
