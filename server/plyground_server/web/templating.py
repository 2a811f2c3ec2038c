"""Fills the templates in. Whatever goes into one is escaped."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from plyground._common import phrases, standings
from plyground._common.filters import ENDINGS
from plyground_server.web.plot import rating_plot
from plyground_server.web.visit import Response, Visit


def _player_path(name: str) -> str:
    return f"/players?name={name}" if name in (".", "..") else f"/players/{quote(name, safe='')}"


def _typed(option: object) -> str:
    return option if isinstance(option, str) else json.dumps(option)


def _labelled(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in values]


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    phrases=phrases, standings=standings, endings=_labelled(ENDINGS), rating_plot=rating_plot
)
_TEMPLATES.filters.update(
    clean=phrases.clean, player_path=_player_path, typed=_typed, labelled=_labelled
)


def render(visit: Visit, template: str, data: dict[str, Any], status: int = 200) -> Response:
    usual = visit.server.catalogue.usual
    titles = {name: name for name in visit.server.catalogue.former}
    titles |= {name: game.title for name, game in usual.items()}
    context = {
        "viewer": visit.account.name if visit.account else None,
        "by_invitation": visit.server.settings.by_invitation,
        "query": visit.query,
        "link": visit.link,
        "now": visit.server.timebase.wall(),
        "installed": usual,
        "titles": sorted(titles.items(), key=lambda each: each[1]),
    }
    text = _TEMPLATES.get_template(template).render(context | data)
    return Response(text.encode(errors="replace"), "text/html; charset=utf-8", status)
