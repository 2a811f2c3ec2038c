"""Every address of the site. To add a page, write a view and a template, and name them here."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from plyground_server.web import (
    assets,
    cookies,
    history,
    leaderboards,
    matches,
    players,
    tournaments,
)
from plyground_server.web.visit import Response

#: Takes the `Visit` and the path's `<parts>`. It answers in full, or else returns data: for the
#: route's template or, if it has none, to be sent as JSON.
View = Callable[..., Awaitable[Response | dict[str, Any]]]


@dataclass(frozen=True)
class Route:
    #: `<part>` stands for one segment, and `*` for all the rest.
    path: str
    view: View
    template: str | None = None
    method: str = "GET"
    #: It is served before signing in, whatever the settings.
    public: bool = False

    def parts(self, path: str) -> list[str] | None:
        """What stands for each `<part>`, if the path is this route's."""
        pattern = re.sub(r"<\w+>", "([^/]+)", re.escape(self.path)).replace(r"\*", "(.+)")
        found = re.fullmatch(f"{pattern}/?", path)
        return [unquote(part, errors="strict") for part in found.groups()] if found else None


def _with_json(path: str, view: View, template: str) -> tuple[Route, Route]:
    return Route(path, view, template), Route(f"/api{path}", view)


ROUTES = (
    Route("/", tournaments.unfinished, "lobby.html"),
    Route("/projector", tournaments.projected, "projector.html"),
    Route("/match/<id>", matches.page, "match.html"),
    Route("/api/match/<id>", matches.data),
    Route("/match/<id>/download", matches.download),
    *_with_json("/tournaments", tournaments.every_one, "tournaments.html"),
    Route("/tournament/<id>", tournaments.page),
    Route("/api/tournament/<id>", tournaments.data),
    Route("/tournament/<id>/download", tournaments.download),
    Route("/history", history.page, "history.html"),
    Route("/api/history", history.search),
    *_with_json("/players/<name>", players.player, "player.html"),
    *_with_json("/players", players.player, "player.html"),
    *_with_json("/ratings", leaderboards.every_game, "leaderboards.html"),
    *_with_json("/ratings/<game>", leaderboards.one_game, "leaderboard.html"),
    Route("/api/cover/<game>", assets.cover),
    Route("/qr.svg", assets.qr),
    Route("/theme.css", assets.theme, public=True),
    Route("/static/*", assets.static, public=True),
    Route("/session", cookies.sign_in, method="POST", public=True),
    Route("/session", cookies.sign_out, method="DELETE", public=True),
)
