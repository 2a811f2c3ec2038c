"""Kills a real server in the middle of many matches."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import pytest

from plyground import Disconnected
from plyground.protocol import Create, Join, Ledger, Move, Ratings, State, Watch
from tests.harness import PATIENCE

NAMES = [f"player{index}" for index in range(10)]
MATCHES = 50


class Crowd:
    """Ten players at fifty rated games of Othello, who note what the server acknowledges."""

    def __init__(self, server):
        self.server, self.rng = server, random.Random(0)
        self.acknowledged, self.unanswered, self.finished = [], [], set()

    def connect(self):
        self.states = states = SimpleQueue()
        self.players = {name: self.server.connect(name, listener=states.put) for name in NAMES}

    def open_matches(self):
        self.matches = []
        for _ in range(MATCHES):
            host, guest = (self.players[name] for name in self.rng.sample(NAMES, 2))
            self.matches.append(host.call(Create("othello", clock=(600, 1), rated=True)).match)
            guest.call(Join(self.matches[-1]))

    def play(self, moves):
        """Keep a move in flight in every match, and return without waiting for the last ones."""
        self.sent = []
        while len(self.sent) < moves and len(self.finished) < MATCHES:
            state = self.states.get(timeout=PATIENCE)
            if isinstance(state, State) and state.result:
                self.finished.add(state.match)
            elif isinstance(state, State) and state.legal:
                move = Move(state.match, state.seq, self.rng.choice(state.legal))
                name = state.players[state.seat]
                self.sent.append((name, state.ply, move, self.players[name].send(move)))

    def tally(self):
        for name, ply, move, reply in self.sent:
            if isinstance(reply.exception(PATIENCE), Disconnected):
                self.unanswered.append(move)
            else:
                self.acknowledged.append((name, ply, move, reply.result().seq))


@pytest.mark.parametrize("kills", [4, pytest.param(25, marks=pytest.mark.slow)])
def test_sigkill_loses_no_acknowledged_move_and_each_result_is_rated_once(server, kills):
    crowd = Crowd(server)
    crowd.connect()
    crowd.open_matches()
    for _ in range(kills):
        crowd.play(MATCHES * 59 // kills)  # the last kill falls among the endings
        server.restart()
        crowd.tally()
        crowd.connect()
        for name, _, move, seq in crowd.acknowledged[-20:]:
            assert crowd.players[name].call(move).seq == seq
    judge = server.connect(listener=crowd.states.put)
    for match in crowd.matches:
        judge.call(Watch(match))
    crowd.play(10_000)
    crowd.tally()

    assert crowd.unanswered, "no kill caught a move in flight"
    records = {match: judge.record(match) for match in crowd.matches}
    assert {record.result.reason for record in records.values()} == {"rules"}
    assert len(crowd.acknowledged) > MATCHES * 30
    for _, ply, move, _ in crowd.acknowledged:
        assert records[move.match].moves[ply].move == move.move
    games = Counter(name for record in records.values() for name in record.players)
    standings = judge.call(Ratings("othello")).ratings
    assert {standing.name: standing.games for standing in standings} == games
    for standing in standings:
        entries = judge.call(Ledger(standing.name, "othello")).entries
        assert len({entry.match for entry in entries}) == len(entries) == standing.games
        gained = sum(entry.after - entry.before for entry in entries)
        assert standing.rating == pytest.approx(1500 + gained)
    if isinstance(server.db, Path):
        with closing(sqlite3.connect(server.db)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
