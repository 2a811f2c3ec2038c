"""`/healthz` and `/metrics`. Machines ask for them, by any name and without signing in."""

from typing import Any

import msgspec

from plyground_server.operating import metrics
from plyground_server.server import Server
from plyground_server.web.visit import Response

_LAG_BEAT = 0.25


class Monitor:
    def __init__(self, reactor: Any, server: Server) -> None:
        self._reactor, self._server = reactor, server
        self._metrics = metrics.Metrics(server)
        self._beat_later()

    async def answer(self, path: str, is_public: bool) -> Response | None:
        """None if the path is not one of ours, on this port."""
        if path == "/healthz":
            checks = await self._server.health.verdicts()
            is_well = all(verdict == "ok" for verdict in checks.values())
            body = msgspec.json.encode({"status": "ok" if is_well else "failing", "checks": checks})
            return Response(body + b"\n", "application/json", 200 if is_well else 503)
        if path == "/metrics" and not (
            is_public and self._server.settings.monitor_port is not None
        ):
            return Response(self._metrics.text(), metrics.KIND)
        return None

    def _beat_later(self) -> None:
        self._reactor.callLater(_LAG_BEAT, self._beat, self._reactor.seconds() + _LAG_BEAT)

    def _beat(self, due: float) -> None:
        self._server.tally.lag.add(max(0.0, self._reactor.seconds() - due))
        self._beat_later()
