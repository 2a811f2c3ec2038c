"""Random clients, with disconnections, repeats, restarts and a failing disk, on fake time."""

import logging
from collections import Counter
from random import Random

import pytest

from plyground_server.storage import logs

NAMES = ["ann", "bob", "cat", "dan"]
TERMS = [
    {"game": "tictactoe", "rated": True, "clock": [4, 1]},
    {"game": "tictactoe"},
    {"game": "pig", "options": {"seats": 3}, "clock": [6, 0]},
    {"game": "rps", "rated": True},
    {"game": "kuhn", "options": {"hands": 2}},
    {"game": "set", "options": {"seats": 3}, "clock": [8, 0]},
    {"game": "minesweeper"},
]
GESTURES = [
    "draw",
    "takeback",
    "takeback",
    "rematch",
    "decline",
    "resign",
    "abort",
    "watch",
    "record",
]


class Simulation:
    def __init__(self, rig, seed):
        self.rig, self.rng = rig, Random(seed)
        self.online, self.everyone, self.asked, self.moves = {}, [], [], []
        self.acknowledged = []

    def post(self, client, t, **fields):
        self.asked.append((client, client.post(t, **fields), t, fields))

    def act(self, client):
        rng, dice = self.rng, self.rng.random()
        states = list({state["match"]: state for state in client.events("state")}.values())
        turns = [state for state in states if state["legal"]]
        tables = client.events("table")[-4:] + client.events("invite")[-2:]
        if dice < 0.06:
            self.post(client, rng.choice(["create", "seek"]), **rng.choice(TERMS))
        elif dice < 0.08:
            self.post(client, "create", game="tictactoe", seats=["me", "@" + rng.choice(NAMES)])
        elif dice < 0.25 and tables:
            request = rng.choice(["join"] * 6 + ["decline", "abort"])
            self.post(client, request, match=rng.choice(tables)["match"])
        elif dice < 0.38 and states:
            self.post(client, rng.choice(GESTURES), match=rng.choice(states[-4:])["match"])
        elif dice < 0.42 and self.moves:
            self.post(client, "move", **rng.choice(self.moves[-10:]))
        elif turns:
            state = rng.choice(turns)
            move = {
                "match": state["match"],
                "seq": state["seq"],
                "move": rng.choice(state["legal"]),
            }
            self.moves.append(move)
            self.post(client, "move", **move)

    def step(self):
        rig, rng, name = self.rig, self.rng, self.rng.choice(NAMES)
        dice = rng.random()
        if dice < 0.004:
            rig.restart()
            self.collect(crashed=True)
            self.online.clear()
        elif name not in self.online:
            rig.store.broken = False
            self.online[name] = rig.client(name)
            self.online[name].ask("lobby")
            self.everyone.append(self.online[name])
        elif dice < 0.02:
            self.online.pop(name).conversation.end()
        elif dice < 0.04:
            rig.store.broken = dice < 0.024
        elif dice < 0.12:
            rig.wait(rng.choice([0.125, 0.5, 2]))
        elif dice < 0.45:
            rig.settle()
            self.collect()
        else:
            self.act(self.online[name])

    def collect(self, crashed=False):
        for client, number, t, fields in self.asked:
            replies = [message for message in client.inbox if message.get("id") == number]
            assert len(replies) == 1 or (crashed and not replies)
            if t == "move" and replies and replies[0]["t"] == "ok":
                self.acknowledged.append((fields, replies[0]["seq"]))
        self.asked.clear()


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 8))]
)
def test_the_invariants_hold_whatever_happens(make_rig, caplog, seed):
    rig = make_rig(grace=3, table_wait=7, deserted=10, first_move=6, casual_first_move=8)
    simulation = Simulation(rig, seed)
    for name in NAMES:
        rig.client(name).leave()
    for _ in range(2500):
        simulation.step()
    rig.store.broken = False
    rig.settle()
    simulation.collect()

    errors = [r.exc_info[1] for r in caplog.records if r.levelno >= logging.ERROR]
    assert [error for error in errors if not isinstance(error, OSError)] == []
    with rig.engine.connect() as connection:
        stored = {
            name: logs.read(connection, name) for (name,) in rig.rows("SELECT id FROM matches")
        }
    replayed = {name: rig.server.rooms.restore(log) for name, log in stored.items()}
    for match in rig.server.rooms.unfinished():
        for field in ("seq", "state", "turns", "offers", "line", "occupants"):
            assert getattr(match, field) == getattr(replayed[match.id], field)
        assert match.clock.left == replayed[match.id].clock.left
    assert len(simulation.acknowledged) > 100
    for move, seq in simulation.acknowledged:
        assert stored[move["match"]].entries[seq - 1].events[0].move == move["move"]
    for client in simulation.everyone:
        newest = {}
        for state in client.events("state"):
            assert state["seq"] >= newest.get(state["match"], 0)
            newest[state["match"]] = state["seq"]
            if state["result"]:
                assert tuple(state["result"]["scores"]) == replayed[state["match"]].result.scores

    played = [match for match in replayed.values() if match.result and match.started]
    assert len(rig.rows("SELECT * FROM results")) == len(played) > 10
    rated = [match for match in played if match.opened.rated and match.result.reason != "aborted"]
    games = Counter(
        (each.account, match.opened.game) for match in rated for each in match.occupants
    )
    assert {(a, g): n for a, g, n in rig.rows("SELECT account, game, games FROM ratings")} == games
    for rating, gained in rig.rows(
        "SELECT ratings.rating, SUM(after - before) FROM ratings JOIN ledger USING (account)"
        " JOIN results ON serial = result AND results.game = ratings.game"
        " GROUP BY account, ratings.game, ratings.rating"
    ):
        assert rating == pytest.approx(1500 + gained)

    for client in simulation.online.values():
        client.leave()
    rig.wait(30)
    assert rig.rows("SELECT * FROM unfinished") == []
