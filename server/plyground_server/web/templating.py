"""Fills the templates in. Whatever goes into one is escaped."""

from pathlib import Path
from typing import Any

import jinja2

from plyground_server.web.visit import Response, Visit

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(visit: Visit, template: str, data: dict[str, Any], status: int = 200) -> Response:
    text = _TEMPLATES.get_template(template).render(
        viewer=visit.account.name if visit.account else None,
        sign_in=visit.server.settings.web_sign_in,
        path=visit.path,
        query=visit.query,
        link=visit.link,
        installed=visit.server.catalogue.usual,
        **data,
    )
    return Response(text.encode(errors="replace"), "text/html; charset=utf-8", status)
