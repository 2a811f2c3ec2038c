"""Connections that ask for things at random, and note all that they ask and hear."""

from typing import NamedTuple

import msgpack

from tests.server.rig import Client

NAMES = ["ann", "bob", "cat", "dan", "eve"]
OPERATOR = "chief"
TERMS = [
    {"game": "tictactoe", "rated": True, "clock": [20, 1]},
    {"game": "tictactoe"},
    {"game": "pig", "options": {"seats": 3}, "clock": [6, 0]},
    {"game": "rps", "rated": True},
    {"game": "kuhn", "options": {"hands": 2}},
    {"game": "leduc", "options": {"hands": 1}, "rated": True},
    {"game": "set", "options": {"seats": 3}, "clock": [8, 0]},
    {"game": "minesweeper"},
]
GESTURES = ["draw", "takeback", "takeback", "rematch", "rematch", "decline", "resign", "abort"]


def token_of(name):
    return f"the-token-that-opens-{name}"


class Heard(NamedTuple):
    tick: int
    body: bytes
    message: dict


class Asked(NamedTuple):
    tick: int
    t: str
    fields: dict
    replies: list


class Visitor(Client):
    def __init__(self, host, name, crowd):
        super().__init__(host)
        self.name, self.crowd, self.world, self.rng = name, crowd, host.farm, host.farm.rng
        self.heard, self.asked, self.welcome = [], {}, None
        #: The newest word of each match and each tournament, and the seq that was last moved at.
        self.states, self.tables, self.tournaments, self.answered = {}, {}, {}, {}
        operator = host.server.operator_token if name == OPERATOR else None
        self.post("hello", v=1, name=name, token=token_of(name), operator=operator)

    @property
    def is_connected(self):
        return not self.closed and self.rig in self.world.machines

    def post(self, t, **fields):
        number = len(self.asked) + 1
        self.asked[number] = Asked(self.world.tick(), t, fields, [])
        super().post(t, **fields)

    def send(self, body):
        if self.closed:
            return
        message = msgpack.unpackb(body)
        self.heard.append(Heard(self.world.tick(), body, message))
        match message["t"]:
            case "ok" | "error":
                self.asked[message["id"]].replies.append(message)
                if message["id"] == 1:
                    self.welcome = message if message["t"] == "ok" else self.close()
                elif self.asked[message["id"]].t == "lobby" and message["t"] == "ok":
                    self.tables |= {table["match"]: table for table in message["matches"]}
                elif message["t"] == "error":
                    self.answered.pop(self.asked[message["id"]].fields.get("match"), None)
            case "state":
                self.states[message["match"]] = message
                self.crowd.matches[message["match"]] = None
            case "table" | "invite":
                self.tables[message["match"]] = message
            case "tournament":
                self.tournaments[message["tournament"]] = message
                self.crowd.tournaments[message["tournament"]] = message["status"]

    def turns(self):
        states = self.states.values()
        return [s for s in states if s["legal"] and self.answered.get(s["match"]) != s["seq"]]

    def play(self, state):
        self.answered[state["match"]], move = state["seq"], self.rng.choice(state["legal"])
        self.post("move", match=state["match"], seq=state["seq"], move=move, thought=self._mark())

    def act(self):
        if len(self.asked) == 1 and self.rng.random() < 0.8:
            deeds = {self._look: 1}
        elif self.name == OPERATOR:
            deeds = {self._govern: 3, self._pry: 1}
        else:
            deeds = {self._open: 7, self._sit: 14, self._gesture: 7, self._pry: 8}
            deeds |= {self._repeat: 5, self._compete: 10, self._move: 60}
        self.rng.choices(list(deeds), list(deeds.values()))[0]()

    def _mark(self):
        """A word that is found in the database only if this very request has been stored."""
        return f"<{self.name} {self.world.tick()}>"

    def _recent(self, things, count=6):
        return self.rng.choice(list(things)[-count:] or ["unheard-of"])

    def _look(self):
        self.post("lobby")

    def _move(self):
        for state in self.turns():
            if self.rng.random() < 0.7:
                self.play(state)
        if all(state["result"] for state in self.states.values()) and self.rng.random() < 0.3:
            self._open()

    def _open(self):
        rng, dice = self.rng, self.rng.random()
        if dice < 0.35:
            self.post("seek", **rng.choice(TERMS[:5]))
        elif dice < 0.4:
            self.post("unseek")
        elif dice < 0.7:
            self.post("create", key=self._mark(), **rng.choice(TERMS))
        else:
            seats, terms = ["me", "@" + rng.choice(NAMES)], rng.choice(TERMS[3:6])
            self.post("create", key=self._mark(), seats=seats, private=dice < 0.9, **terms)

    def _sit(self):
        if tables := [name for name, table in self.tables.items() if table["status"] == "open"]:
            t = self.rng.choice(["join"] * 10 + ["decline", "abort"])
            self.post(t, match=self._recent(tables))
        else:
            self._move()

    def _gesture(self):
        self.post(self.rng.choice(GESTURES), match=self._recent(self.states, 4))

    def _pry(self):
        """Into anyone's match, as if its id had got out."""
        rng, match = self.rng, self._recent(self.crowd.matches)
        seat = rng.choice([None, 0, 1])
        t, fields = rng.choice(
            [
                ("watch", {"match": match}),
                ("unwatch", {"match": match}),
                ("record", {"match": match}),
                ("replay", {"match": match, "ply": rng.randrange(4), "seat": seat}),
                ("chat", {"match": match, "text": "hello"}),
                (rng.choice(["lobby", "lobby", "history", "who", "tokens"]), {}),
            ]
        )
        self.post(t, **fields)

    def _repeat(self):
        """Perhaps what was first sent to another node, before the line was lost."""
        own = [each for each in self.crowd.everyone if each.name == self.name][-2:]
        sent = [a for each in own for a in each.asked.values() if a.t in ("move", "create")]
        if sent:
            asked = self._recent(sent, 4)
            self.post(asked.t, **asked.fields)

    def _compete(self):
        rng = self.rng
        running = [name for name, status in self.crowd.tournaments.items() if status != "over"]
        if rng.random() < 0.4 / (1 + len(running)) ** 2:
            terms = {**rng.choice([TERMS[0], TERMS[3], TERMS[4]]), "clock": [20, 1]}
            terms |= {"system": rng.choice(["swiss", "round-robin"]), "patience": 3, "rest": 0}
            terms |= {"entrants": ["me"], "starts": self.world.wall() + 8}
            self.post("organise", key=self._mark(), **terms)
        elif running:
            t = rng.choice(["enter"] * 12 + ["begin", "withdraw", "stop", "standings"])
            follow = {"follow": True} if t == "standings" else {}
            self.post(t, tournament=self._recent(running, 2), **follow)

    def _govern(self):
        rng, dice, reason = self.rng, self.rng.random(), self._mark()
        if dice < 0.3:
            self.post("void", match=self._recent(self.world.ended, 12), reason=reason)
        elif dice < 0.33:
            self.post("halt", match=self._recent(self.crowd.matches), reason=reason)
        elif dice < 0.45:
            t = rng.choice(["ban", "mute"])
            self.post(t, name=rng.choice(NAMES), seconds=rng.choice([0, 2]), reason=reason)
        elif dice < 0.48:
            self.post("kick", name=rng.choice(NAMES))
