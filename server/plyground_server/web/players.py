"""A player's page: their record and rating in each game, and their latest matches."""

from typing import Any

from plyground.errors import Refused, brief
from plyground.protocol import History, Ledger, Score, Tally
from plyground_server.ratings import PROVISIONAL
from plyground_server.storage import people
from plyground_server.web.visit import Visit

_LATEST = 10
_PLOTTED = 300


async def player(visit: Visit, name: str | None = None) -> dict[str, Any]:
    """`?name=` is for the names `.` and `..`, which a browser takes out of a path."""
    name = name or visit.query.get("name", "")
    scores = (await visit.ask(Tally, player=name)).games
    account = await visit.server.store.read(people.known_as, name)
    if not (account or scores):  # a name in an imported file has no account
        raise Refused("not_found", f"nobody here is called {brief(name)}")
    scores.sort(key=lambda each: -(each.wins + each.draws + each.losses + each.other))
    return {
        "name": account.name if account else name,
        "bot": bool(account and account.bot),
        "guest": bool(account and account.guest),
        "games": [await _in_game(visit, name, score) for score in scores],
        "matches": (await visit.ask(History, player=name, limit=_LATEST)).matches,
    }


async def _in_game(visit: Visit, name: str, score: Score) -> dict[str, Any]:
    ledger = (await visit.ask(Ledger, player=name, game=score.game, limit=_PLOTTED)).entries
    return {
        "score": score,
        "rating": ledger[0].after if ledger else None,
        "provisional": not ledger or ledger[0].deviation > PROVISIONAL,
        "ledger": ledger,
    }
