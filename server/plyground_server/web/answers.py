"""Finds the answer to an HTTP request: who asks, for which page, and what if it is refused."""

import logging
import math
from collections.abc import Callable
from urllib.parse import parse_qsl

import msgspec
from twisted.web import http

from plyground.errors import BadInput, Refused
from plyground_server.ports.tcp import Door
from plyground_server.server import Server
from plyground_server.web import cookies, socket
from plyground_server.web.origins import Origins
from plyground_server.web.routes import ROUTES, Route
from plyground_server.web.templating import render
from plyground_server.web.visit import Response, Visit

log = logging.getLogger(__name__)

#: The status and heading for each of the protocol's error codes.
_ERRORS = {
    "bad_request": (400, "That cannot be done"),
    "auth": (401, "Sign in"),
    "forbidden": (403, "That is not allowed"),
    "not_found": (404, "Nothing is here"),
    "rate_limited": (429, "Not so fast"),
    "unavailable": (503, "Something went wrong"),
}
_HEADINGS = dict(_ERRORS.values())


def header(request: http.Request, name: str) -> str | None:
    value = request.getHeader(name.encode())
    return None if value is None else value.decode("latin-1")


async def answer(door: Door, origins: Origins, request: http.Request) -> Response | None:
    """The response, or None if the connection has become a WebSocket."""
    assert request.content is not None
    path, _, query = request.uri.decode("latin-1").partition("?")
    host, origin = header(request, "Host") or "", header(request, "Origin")
    certificate = door.server.certificate
    is_secure = certificate is not None or (origin or "").startswith("https:")
    visit = Visit(door.server, path, {}, request.content.read(), origins.links[0], is_secure)
    try:
        origins.check_host(host, certificate.names if certificate else ())
    except Refused as refusal:  # in plain text, since its style sheets would be refused too
        return plain(_ERRORS[refusal.code][0], refusal.message)
    try:
        if path == "/ws" or request.method not in (b"GET", b"HEAD"):
            origins.check_origin(origin, host)
        if path == "/ws" and request.method == b"GET":
            raw = request.requestHeaders.getAllRawHeaders()
            socket.upgrade(door, request.transport, [(k, v) for k, each in raw for v in each])
            return None
        visit.link, visit.query = origins.link(host), _fields(query)
        return await _follow(visit, request)
    except Refused as refusal:
        return _error(visit, refusal)
    except BadInput as error:
        return _error(visit, Refused("bad_request", str(error)))
    except Exception:
        log.exception("cannot serve a page")
        return _error(visit, Refused("unavailable", "the server could not do that; try again"))


def plain(status: int, message: str) -> Response:
    return Response(f"{message}\n".encode(), "text/plain; charset=utf-8", status)


def too_busy(request: http.Request, refusal: Refused) -> Response:
    """With no page around it, since a refusal must cost little."""
    return _refuse(request.uri.decode("latin-1"), refusal, plain)


async def _follow(visit: Visit, request: http.Request) -> Response:
    routes = _routes(visit.path)
    method = "GET" if request.method == b"HEAD" else request.method.decode("latin-1")
    if routes and method not in routes:
        response = _error(visit, Refused("bad_request", "this address takes no such request"))
        response.status = 405
        response.headers["Allow"] = ", ".join(routes).replace("GET", "GET, HEAD")
        return response
    if not (routes and routes[method][0].public):
        await _identify(visit, visit.server, request)
    if not routes:
        raise Refused("not_found", "there is no page at this address")
    route, parts = routes[method]
    found = await route.view(visit, *parts)
    if isinstance(found, Response):
        return found
    return render(visit, route.template, found) if route.template else _json(found)


async def _identify(visit: Visit, server: Server, request: http.Request) -> None:
    cookie = request.getCookie(cookies.name(server).encode()) or b""
    visit.account = await cookies.viewer(server, cookie.decode("latin-1"))
    if visit.account is None and cookies.needs_name(server):
        raise Refused("auth", "sign in with a name to see this")


def _routes(path: str) -> dict[str, tuple[Route, list[str]]]:
    """By method, the first route that has this path."""
    try:
        found = [(route, route.parts(path)) for route in reversed(ROUTES)]
    except UnicodeError:
        raise Refused("bad_request", "this address is malformed") from None
    return {route.method: (route, parts) for route, parts in found if parts is not None}


def _fields(query: str) -> dict[str, str]:
    try:
        pairs = parse_qsl(query, errors="strict", max_num_fields=100)
    except ValueError:
        raise Refused("bad_request", "this address is malformed") from None
    return {key: value.strip() for key, value in pairs if value.strip()}


def _json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), "application/json", status)


def _error(visit: Visit, refusal: Refused) -> Response:
    def page(status: int, message: str) -> Response:
        template = "sign_in.html" if refusal.code == "auth" else "error.html"
        try:
            return render(
                visit, template, {"heading": _HEADINGS[status], "message": message}, status
            )
        except Exception:
            log.exception("cannot draw an error page")
            return plain(status, message)

    return _refuse(visit.path, refusal, page)


def _refuse(path: str, refusal: Refused, page: Callable[[int, str], Response]) -> Response:
    """A program is given the fields of the protocol's `error`, and a person the `page`."""
    status, _ = _ERRORS.get(refusal.code, _ERRORS["bad_request"])
    wait = refusal.retry_after
    if path.startswith(("/api/", "/session")):
        fields = {"code": refusal.code, "message": refusal.message}
        response = _json(fields if wait is None else {**fields, "retry_after": wait}, status)
    else:
        response = page(status, refusal.message)
    if wait is not None:
        response.headers["Retry-After"] = str(math.ceil(wait))
    return response
