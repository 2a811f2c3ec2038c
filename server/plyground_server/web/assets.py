"""What pages are dressed with: static files, the theme's colours, covers and QR codes."""

import hashlib
import io
import re
from pathlib import Path

import msgspec
import segno

from plyground.errors import Refused
from plyground.theme import THEMES
from plyground_server.web.visit import Response, Visit

_STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows believes whatever the registry says of `.js`.
_KINDS = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_FILE = re.compile(r"([a-z0-9_-]{1,40}/){0,3}[a-z0-9_-]{1,40}\.[a-z]+")
_OWN_PATH = re.compile(r"/(?!/)[\w.~%/?&=+#:-]{0,300}", re.ASCII)


async def static(visit: Visit, name: str) -> Response:
    path = _STATIC / name
    if not (_FILE.fullmatch(name) and path.suffix in _KINDS and path.is_file()):
        raise Refused("not_found", "there is no such file")
    return _cached(path.read_bytes(), _KINDS[path.suffix])


async def theme(visit: Visit) -> Response:
    light, dark = (
        f"color-scheme: {name}; " + " ".join(f"--{role}: {c};" for role, c in THEMES[name].items())
        for name in ("light", "dark")
    )
    rules = [
        f":root {{ {light} }}",
        f"@media (prefers-color-scheme: dark) {{ :root:not([data-theme=light]) {{ {dark} }} }}",
        f":root[data-theme=dark] {{ {dark} }}",
    ]
    return _cached("\n".join(rules).encode(), _KINDS[".css"])


async def cover(visit: Visit, game: str) -> Response:
    scene = await visit.aside(visit.server.catalogue.cover, game)
    return _cached(msgspec.json.encode(scene), "application/json")


async def qr(visit: Visit) -> Response:
    path = visit.query.get("path", "/")
    if not _OWN_PATH.fullmatch(path):
        raise Refused("bad_request", "a QR code is only for a path of this site, such as /history")
    drawn = io.BytesIO()
    code = segno.make_qr(visit.link + path[1:], error="m")
    code.save(drawn, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Response(drawn.getvalue(), _KINDS[".svg"])


def _cached(body: bytes, kind: str) -> Response:
    """A browser keeps it, but asks each time, so that an upgrade never mixes old and new."""
    tag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
    return Response(body, kind, headers={"ETag": tag, "Cache-Control": "no-cache"})
