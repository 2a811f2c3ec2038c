"""The whole server on fake time, with a real database and no sockets or threads."""

import itertools
from contextlib import ExitStack

import msgpack
import sqlalchemy as sa
from twisted.internet import defer, task
from twisted.python.failure import Failure

from plyground import registry
from plyground.address import Local
from plyground_server.conversation import Conversation
from plyground_server.server import Server
from plyground_server.settings import Settings
from plyground_server.storage.database import open_database, reading
from plyground_server.storage.store import BatchingStore
from plyground_server.storage.transactions import transact


class SteppedStore(BatchingStore):
    """Writes in the next turn of the fake reactor, unless it is `stalled` or `broken`."""

    def __init__(self, engine, lease=None):
        self.engine, self.jobs, self.stalled, self.broken = engine, [], False, False
        self.lease = lease

    def submit(self, job):
        self.jobs.append(job)

    def read(self, work, *args):
        with reading(self.engine) as connection:
            return defer.execute(work, connection, *args)

    def step(self):
        if self.stalled or not self.jobs:
            return False
        jobs, self.jobs = self.jobs, []
        if self.broken:
            outcomes = [(job, Failure(OSError("the disk is full"))) for job in jobs]
        else:
            with self.engine.connect() as connection:
                outcomes = transact(connection, jobs, self.lease)
        for job, outcome in outcomes:
            job.done.callback(outcome)
        return True


class Client:
    """Speaks in plain maps, as a program in another language would."""

    def __init__(self, rig):
        self.rig, self.inbox, self.numbers = rig, [], itertools.count(1)
        self.conversation = Conversation(rig.server, self, lambda: None)

    def send(self, body):
        self.inbox.append(msgpack.unpackb(body))

    #: Whether the server has hung up.
    closed = False

    def close(self):
        if not self.closed:
            self.closed = True
            self.rig.clock.callLater(0, self.conversation.end)

    def post(self, t, **fields):
        """Send a request and return its id, without letting the server finish with it."""
        number = next(self.numbers)
        self.conversation.hear(msgpack.packb({"t": t, "id": number, **fields}))
        return number

    def reply(self, number):
        self.rig.settle()
        (reply,) = [message for message in self.inbox if message.get("id") == number]
        return reply

    def ask(self, t, **fields):
        reply = self.reply(self.post(t, **fields))
        assert reply["t"] == "ok", reply
        return reply

    def refused(self, t, **fields):
        """The code of the error that a request must get. Its words are kept in `complaint`."""
        reply = self.reply(self.post(t, **fields))
        assert reply["t"] == "error", reply
        self.complaint = reply["message"]
        return reply["code"]

    def events(self, t):
        return [message for message in self.inbox if message["t"] == t]

    def state(self, match):
        return [state for state in self.events("state") if state["match"] == match][-1]

    def move(self, match, move, **fields):
        return self.ask("move", match=match, seq=self.state(match)["seq"], move=move, **fields)

    def leave(self):
        self.conversation.end()
        self.rig.settle()


class Rig:
    def __init__(self, db, games=(), **settings):
        self.exits = ExitStack()
        self.engine = self.exits.enter_context(open_database(Local.parse(str(db))))
        # Nothing here outlives the process, and syncing would only slow the tests down.
        if self.engine.name == "sqlite":
            sa.event.listen(
                self.engine, "checkout", lambda c, *_: c.execute("PRAGMA synchronous=0")
            )
        self.settings = Settings(**settings)
        self.games = {**registry.working("game"), **dict(games)}
        self.tokens = {}
        self.restart()

    def restart(self):
        """As after a crash: whatever was not committed is gone, and so is every connection."""
        self.clock, self.store = task.Clock(), SteppedStore(self.engine)
        self.server = Server(self.clock, self.settings, self.store, self.games)
        self.server.passwords.aside = defer.execute
        started = defer.Deferred.fromCoroutine(self.server.start())
        self.settle()
        assert started.called and not isinstance(started.result, Failure), started.result

    def settle(self):
        self.clock.advance(0)
        while self.store.step():
            self.clock.advance(0)

    def wait(self, seconds):
        """In small steps, since one leap would count as a stall."""
        for _ in range(round(seconds * 8)):
            self.clock.advance(1 / 8)
            self.settle()

    def stranger(self):
        return Client(self)

    def client(self, name=None, **fields):
        client = Client(self)
        welcome = client.ask("hello", v=1, name=name, token=self.tokens.get(name), **fields)
        client.name = welcome["name"]
        self.tokens.setdefault(client.name, welcome.get("token"))
        return client

    def start(self, host, *others, game="tictactoe", **terms):
        match = host.ask("create", game=game, **terms)["match"]
        for other in others:
            other.ask("join", match=match)
        return match

    def rows(self, query):
        with self.engine.connect() as connection:
            return connection.exec_driver_sql(query).all()


def play(match, players, moves):
    """Have the players take turns, beginning with the first."""
    for player, move in zip(itertools.cycle(players), moves.split()):
        player.move(match, move)


#: The first player wins at tic-tac-toe.
A_WIN = "a1 b1 a2 b2 a3"
