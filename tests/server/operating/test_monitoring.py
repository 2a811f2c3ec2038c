import json
import logging
import os
import sqlite3
import sys
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from plyground import Refused
from plyground.protocol import Join
from plyground_server.operating import journal
from plyground_server.operating.health import Health
from plyground_server.timebase import Timebase
from tests.harness import ServerProcess, eventually
from tests.server.web.visitors import Socket, Visitor, member, play, serving, start, token


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("monitoring")
    with serving(folder, 'web_sign_in = true\nlog_level = "debug"') as server:
        yield server


def scrape(link):
    families = text_string_to_metric_families(Visitor(link).read("/metrics"))
    return {
        " ".join([sample.name.removeprefix("plyground_"), *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


def events(server, message):
    lines = map(json.loads, server.log.read_text().splitlines())
    return [line for line in lines if line["message"] == message]


def test_machines_need_neither_a_name_nor_the_right_host(site):
    for path in ("/healthz", "/metrics"):
        assert Visitor(site.pages).ask(path, Host="balancer.example.org").status == 200
    assert Visitor(site.pages).ask("/history").status == 401


def test_the_metrics_count_what_happened(site):
    before = scrape(site.pages)
    ada, bob = member(site, "ada"), member(site, "bob")
    play(ada, bob)
    start(ada, bob)
    with pytest.raises(Refused):
        ada.call(Join("nothing"))
    with Socket(site.pages) as web:
        web.call("ping")
        after = scrape(site.pages)
    expected = {
        "connections tcp": 2,
        "connections websocket": 1,
        "matches live": 1,
        "matches_ended_total resign": 1,
        "moves_total": 2,
        "requests_total join": 3,
        "errors_total not_found": 1,
    }
    assert {name: after[name] - before.get(name, 0) for name in expected} == expected
    commits = after["commit_seconds_count"]
    assert 7 <= commits == after["commit_batch_size_bucket +Inf"] <= after["commit_batch_size_sum"]
    assert after["commit_seconds_sum"] > 0
    assert sys.platform != "linux" or after["process_resident_memory_bytes"] > 1e7
    eventually(lambda: scrape(site.pages)["reactor_lag_seconds_count"])


def test_the_log_tells_of_players_and_results_and_keeps_their_secrets(site):
    cat, dan = member(site, "cat"), member(site, "dan")
    Visitor(site.pages, "cat")
    private, public = play(cat, dan, private=True), play(cat, dan)
    eventually(lambda: public in site.log.read_text())
    ended = events(site, "match ended")[-1]
    assert (ended["players"], ended["scores"], ended["moves"]) == (["cat", "dan"], [1, 0], 2)
    arrival = events(site, "signed in")[-1]
    assert (arrival["level"], arrival["player"], arrival["address"]) == ("info", "dan", "127.0.0.1")
    assert private not in site.log.read_text()
    assert token("cat") not in site.log.read_text()


@pytest.mark.slow
def test_health_follows_the_database(site):
    def verdict():
        response = Visitor(site.pages).ask("/healthz")
        return response.status, json.loads(response.body)["checks"]["database"]

    with closing(sqlite3.connect(site.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        eventually(lambda: verdict() in ((503, "slow"), (503, "failing")))
    eventually(lambda: verdict() == (200, "ok"))


@pytest.mark.slow
def test_a_monitoring_port_has_no_pages_and_takes_the_metrics_from_the_public(tmp_path):
    with serving(tmp_path, "monitor_port = 0") as server:
        paths = ("/healthz", "/metrics", "/")
        assert [Visitor(server.pages).ask(path).status for path in paths] == [200, 404, 200]
        assert [Visitor(server.metrics).ask(path).status for path in paths] == [200, 200, 404]
        assert Visitor(server.metrics).ask("/ws").status == 404
    with ServerProcess(tmp_path / "b.db", "monitor_port = 0") as server:
        assert scrape(server.metrics)["database_up"] == 1


def test_all_who_ask_share_one_probe_even_if_it_hangs():
    clock, probes, answers = Clock(), [], []
    health = Health(Timebase(clock), clock.seconds)
    health.add("relay", lambda: probes.append(Deferred()) or probes[-1])

    def ask():
        Deferred.fromCoroutine(health.verdicts()).addCallback(
            lambda it: answers.append(it["relay"])
        )

    ask(), ask()
    clock.advance(60)
    ask()
    assert (answers, len(probes)) == (["slow"] * 3, 1)
    for outcome in (OSError(), False, None):
        (probes[-1].errback if outcome else probes[-1].callback)(outcome)
        ask()
        clock.advance(1.5)
        ask()
    assert answers[3:] == ["failing", "failing", "failing", "ok", "ok"]


def record(message, **fields):
    return logging.makeLogRecord({"name": "a", "msg": message, "levelno": 20, **fields})


@pytest.mark.parametrize("render", [journal.as_json, journal.as_text])
def test_no_text_can_forge_a_line_or_give_a_secret_away(render):
    forged = 'x\n{"level":"error"}\r\x1b[2J\x9b\u2028\ud800 redis://:hunter2@cache'
    try:
        raise ValueError(f"{forged}\n[parameters: ('hunter2',)]")
    except ValueError:
        failed = record(forged, name_given=forged, token="hunter2", exc_info=sys.exc_info())
        failed.levelname = "ERROR"
    first, *rest = render(journal.entry(failed)).splitlines()
    assert all(line.startswith("    ") for line in rest)
    assert (whole := "".join([first, *rest])).isprintable()
    assert "hunter2" not in whole
    assert "ValueError" in whole
    if render is journal.as_json:
        assert json.loads(first)["name_given"].startswith('x\n{"level":"error"}\r\x1b[2J\x9b')


def test_a_log_that_nobody_reads_holds_nobody_up_and_owns_up_to_its_gap():
    reading, writing = os.pipe()
    outlet = journal.Outlet(writing, journal.as_json)
    for number in range(25_000):
        outlet.handle(record("busy", levelname="INFO", number=number))
    with os.fdopen(reading) as lines:
        kept = [json.loads(next(lines)) for _ in range(10_000)]
        outlet.flush()
        while (last := kept[-1])["message"] != "last":
            outlet.handle(record("last", levelname="INFO"))
            kept.append(json.loads(next(lines)))
        lost = sum(line.get("lines_lost", 0) for line in kept)
        assert lost >= 25_000 - (len(kept) - 1) > 0, last
    outlet.flush()
    os.close(writing)
