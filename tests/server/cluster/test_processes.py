"""Real nodes on real PostgreSQL and Redis, which are killed, frozen and restarted."""

import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import Empty, SimpleQueue

import pytest

from plyground import Refused
from plyground.protocol import Create, Join, Ledger, Move, Ratings, State
from tests.harness import PATIENCE, ServerProcess, eventually, json_lines, next_event, refusal
from tests.server.cluster.balancer import BEHIND, balancer


class Nodes(list):
    def __init__(self, folder, url, redis, exits):
        self.folder, self.url, self.redis, self.exits = folder, url, redis, exits

    def add(self, settings=""):
        settings = f'redis = "{self.redis}"\nlease = 2\n{settings}'
        node = ServerProcess(self.folder / f"node{len(self)}", settings, url=self.url)
        self.append(self.exits.enter_context(node))
        return node


@pytest.fixture
def nodes(postgres, redis, tmp_path):
    with ExitStack() as exits:
        exits.callback(postgres.start)
        exits.callback(redis.start)
        yield (started := Nodes(tmp_path, postgres.new_database(), redis.url, exits))
    for node in started:
        assert "Traceback" not in node.log.read_text(), node.log.read_text()


def token(name):
    return f"the-long-token-of-{name}"


class Crowd:
    """Players who answer every state, try again when refused, and note what is acknowledged."""

    def __init__(self, homes):
        self.rng, self.news = random.Random(0), SimpleQueue()
        self.players, self.acknowledged, self.finished, self.matches = {}, [], set(), []
        for index in range(6):
            self.connect(f"player{index}", homes[index % len(homes)])

    def connect(self, name, node):
        self.players[name] = node.connect(name, token=token(name), listener=self.news.put)

    def open(self, count):
        for _ in range(count):
            host, guest = self.rng.sample(list(self.players.values()), 2)
            self.matches.append(host.call(Create("othello", clock=(600, 1), rated=True)).match)
            guest.call(Join(self.matches[-1]))

    def play(self, moves=None):
        goal = moves and len(self.acknowledged) + moves
        while len(self.acknowledged) != goal and len(self.finished) < len(self.matches):
            try:
                item = self.news.get(timeout=PATIENCE)
            except Empty:
                pytest.fail(f"stuck: {set(self.matches) - self.finished}")
            if isinstance(item, State) and item.result:
                self.finished.add(item.match)
            elif isinstance(item, State) and item.legal:
                self._send(item, Move(item.match, item.seq, self.rng.choice(item.legal)))
            elif isinstance(item, tuple):
                state, move, error = item
                if error is None:
                    self.acknowledged.append((state.ply, move))
                elif isinstance(error, Refused) and error.code == "unavailable":
                    time.sleep(0.05)
                    self._send(state, move)

    def _send(self, state, move):
        reply = self.players[state.players[state.seat]].send(move)
        reply.add_done_callback(lambda done: self.news.put((state, move, done.exception())))

    def audit(self):
        judge = self.players["player0"]
        records = {match: judge.record(match) for match in self.matches}
        assert {record.result.reason for record in records.values()} == {"rules"}
        assert len(self.acknowledged) > 40 * len(records)
        for ply, move in self.acknowledged:
            assert records[move.match].moves[ply].move == move.move
        standings = judge.call(Ratings("othello")).ratings
        games = Counter(name for record in records.values() for name in record.players)
        assert {each.name: each.games for each in standings} == games
        for standing in standings:
            entries = judge.call(Ledger(standing.name, "othello")).entries[::-1]
            befores = [entry.before for entry in entries]
            assert [*befores, standing.rating] == [1500, *(entry.after for entry in entries)]


@pytest.mark.slow
def test_when_a_node_is_killed_its_matches_go_on_with_nothing_lost(nodes):
    crowd = Crowd([nodes.add(), nodes.add()])
    crowd.open(12)
    crowd.play(300)
    nodes[0].kill()
    for name in list(crowd.players)[::2]:
        crowd.connect(name, nodes[1])
    crowd.play()
    crowd.audit()


@pytest.mark.slow
@pytest.mark.parametrize("how", ["stop", "kill"])
@pytest.mark.parametrize("which", ["postgres", "redis"])
def test_restarting_a_service_loses_nothing_and_evicts_nobody(nodes, postgres, request, which, how):
    service, crowd = request.getfixturevalue(which), Crowd([nodes.add(), nodes.add()])
    crowd.open(12)
    for _ in range(3):
        crowd.play(200)
        getattr(service, how)()
        service.start()
    crowd.play()
    crowd.audit()
    assert postgres.execute("SELECT status FROM nodes", nodes.url) == [("alive",)] * 2


@pytest.mark.slow
def test_a_frozen_node_wakes_to_write_nothing_and_joins_again(nodes, postgres):
    crowd = Crowd([nodes.add(), nodes.add()])
    crowd.open(12)
    crowd.play(200)
    nodes[0].process.send_signal(signal.SIGSTOP)
    try:
        owners = "SELECT DISTINCT slot FROM unfinished JOIN nodes ON node = id"
        eventually(lambda: postgres.execute(owners, nodes.url) == [(2,)])
    finally:
        nodes[0].process.send_signal(signal.SIGCONT)
    crowd.play()
    crowd.audit()
    statuses = postgres.execute("SELECT status FROM nodes ORDER BY status", nodes.url)
    assert statuses == [("alive",), ("alive",), ("settled",)]


@pytest.mark.slow
def test_a_house_bot_follows_the_stewardship(nodes):
    steward, other = nodes.add(), nodes.add()
    ann = other.connect("ann")
    match = ann.call(Create("othello", seats=["me", "house:random"])).match
    while not (state := next_event(ann, where=lambda s: s.legal or s.result)).result:
        ann.send(Move(match, state.seq, state.legal[0]))
        if state.ply == 10:
            steward.process.terminate()
    assert state.result.reason == "rules" and steward.process.wait(PATIENCE) == 0


@pytest.mark.slow
def test_bots_behind_a_balancer_finish_a_tournament_though_a_node_is_killed(nodes, postgres):
    with balancer(nodes.folder, [nodes.add(BEHIND), nodes.add(BEHIND)]) as address:
        command = "tournament", "othello", "random", "greedy", "alphabeta:depth=1", "--rounds", 6
        with ThreadPoolExecutor() as pool:
            lines = pool.submit(json_lines, *command, "--server", address)
            eventually(lambda: lines.done() or postgres.execute("SELECT 1 FROM results", nodes.url))
            assert not lines.done(), lines.result()
            nodes[0].kill()
            lines.result()
    fixtures = postgres.execute("SELECT count(*) FROM fixtures", nodes.url)[0][0]
    reasons = postgres.execute("SELECT reason FROM results", nodes.url)
    assert fixtures >= 30 and reasons == [("rules",)] * fixtures


def test_a_cluster_needs_postgresql_and_a_redis_that_answers(postgres, redis, tmp_path):
    said = refusal("serve", "--port", 0, "--db", tmp_path / "a.db", "--redis", redis.url)
    assert "postgresql://" in said and not (tmp_path / "a.db").exists()
    wrong = redis.url.replace("//", "//nobody:hunter2@")
    said = refusal("serve", "--port", 0, "--db", postgres.new_database(), "--redis", wrong)
    assert "cannot use Redis" in said and "hunter2" not in said
