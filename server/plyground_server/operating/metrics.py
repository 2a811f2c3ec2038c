"""The server's numbers in Prometheus's format, gathered only when they are asked for."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from plyground_server.operating.tally import Spread
from plyground_server.server import Server

KIND = "text/plain; version=0.0.4; charset=utf-8"


class Metrics(Collector):
    def __init__(self, server: Server) -> None:
        self._server = server
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        server, tally = self._server, self._server.tally
        connections = {"tcp": 0, "websocket": 0}
        for door in server.doors:
            connections[door.kind] += len(door.streams)
        matches = {"open": 0, "live": 0, **Counter(m.status for m in server.rooms.unfinished())}
        requests = {_name(kind): count for kind, count in tally.requests.items()}
        gauge, counter = GaugeMetricFamily, CounterMetricFamily
        yield _split(gauge, "connections", "Open connections", "transport", connections)
        yield _split(gauge, "matches", "Unfinished matches on this node", "status", matches)
        yield _split(counter, "matches_ended", "Matches that ended", "reason", tally.endings)
        yield counter("plyground_moves", "Moves committed", tally.moves)
        yield _split(counter, "requests", "Requests received", "request", requests)
        yield _split(counter, "errors", "Error replies", "code", tally.errors)
        yield _histogram("commit_seconds", "The time of a transaction", tally.commit_seconds)
        yield _histogram("commit_batch_size", "The writes in a transaction", tally.commit_jobs)
        yield _histogram("reactor_lag_seconds", "How late a timer fires", tally.lag)
        is_up = not server.timebase.stopped
        yield gauge("plyground_database_up", "0 from a failed write until one works", is_up)
        if server.certificate:
            expiry = server.certificate.expires.timestamp()
            yield gauge("plyground_certificate_expiry_timestamp_seconds", "In Unix time", expiry)


def _name(request: Any) -> str:
    return str(request.__struct_config__.tag)


def _split(family: Any, name: str, about: str, label: str, values: Mapping[Any, int]) -> Any:
    metric = family(f"plyground_{name}", about, labels=[label])
    for key, value in sorted(values.items()):
        metric.add_metric([key], value)
    return metric


def _histogram(name: str, about: str, spread: Spread) -> Metric:
    bounds = [*(str(float(bound)) for bound in spread.bounds), "+Inf"]
    buckets = list(zip(bounds, accumulate(spread.counts), strict=True))
    return HistogramMetricFamily(f"plyground_{name}", about, buckets, spread.sum)
