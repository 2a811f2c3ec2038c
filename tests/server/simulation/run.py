"""One seeded run: random clients and random faults, then calm, and then the reckoning."""

import hashlib
import logging
from collections import Counter
from logging.handlers import BufferingHandler
from random import Random

from tests.server.simulation import audit, convergence
from tests.server.simulation.visitors import NAMES, OPERATOR, Visitor
from tests.server.simulation.world import World, require

#: `lone` is a server on SQLite, and `leased` one that takes the precautions it would on PostgreSQL.
SHAPES = "lone", "leased", "cluster"
_SETTINGS = {"grace": 14, "table_wait": 16, "deserted": 14, "first_move": 20, "lease": 2}
_SETTINGS |= {"casual_first_move": 20, "house": (), "chat_a_minute": 1000}
#: After each spell of this many steps, the faults end for this many seconds.
_SPELL, _CALM = 400, 9
_EXPECTED = "Redis is failing", "the database is failing"


class Simulation:
    def __init__(self, db, shape, seed):
        self.rng, self.counts = Random(f"{shape} {seed}"), Counter()
        kind = {"clustered": shape == "cluster", "leases": shape != "lone"}
        self.world = World(db, self.rng, self.counts, **kind, **_SETTINGS)
        self.everyone, self.online = [], []
        #: The ids that anyone has heard of.
        self.matches, self.tournaments = {}, {}
        #: When each host that has a fault is mended.
        self._mending = {}
        self._stories = {}

    def run(self, steps):
        """Raise a `Violation`, or return counts of what happened."""
        errors, logger = BufferingHandler(10**6), logging.getLogger("plyground_server")
        errors.setLevel(logging.ERROR)
        logger.addHandler(errors)
        try:
            with self.world.exits, self.world.without_luck():
                self._calm(1)
                for step in range(1, steps + 1):
                    if step % _SPELL == 1:
                        self._gather()
                    self._step()
                    if step % _SPELL == 0 or step == steps:
                        self._calm(_CALM)
                        self._check_convergence()
                self._reckon()
        finally:
            logger.removeHandler(errors)
            for record in errors.buffer:
                cause = record.exc_info and record.exc_info[1]
                require(record.msg.startswith(_EXPECTED), "no errors", record.getMessage(), cause)
        return self.counts

    def digest(self):
        """Of every byte that any client was sent."""
        bodies = (heard.body for visitor in self.everyone for heard in visitor.heard)
        return hashlib.sha256(b"".join(bodies)).hexdigest()

    def _step(self):
        world, rng, dice = self.world, self.rng, self.rng.random()
        self.online = [each for each in self.online if each.is_connected]
        able = [each for each in self.online if each.welcome and each.rig.is_open]
        if dice < (0.015 if world.clustered else 0.005):
            self._upset()
        elif dice < 0.06:
            world.wait(rng.choice([0.125, 0.125, 0.25, 0.5, 0.75]))
            for host, when in list(self._mending.items()):
                if when <= world.seconds:
                    del self._mending[host]
                    host.mend()
            if len(world.machines) < (rng.choice([2, 2, 2, 3]) if world.clustered else 1):
                world.add()
        elif dice < 0.2:
            world.settle()
        elif dice < 0.4 and world.machines:
            rng.choice(world.machines).step()
        elif dice < 0.406 and able:
            rng.choice(able).close()
        elif dice < 0.47:
            name = rng.choice([*NAMES, OPERATOR])
            if name not in [each.name for each in able] or dice < 0.409:
                self._connect(name)
        elif able:
            rng.choice(able).act()

    def _connect(self, name):
        if hosts := [host for host in self.world.machines if host.is_open]:
            self.online.append(Visitor(self.rng.choice(hosts), name, self))
            self.everyone.append(self.online[-1])

    def _upset(self):
        world, rng = self.world, self.rng
        faults = ["kill", "stop", "freeze", *["broken", "stalled", "slow"] * 2]
        faults += ["doomed"] * 3 * world.leases
        if world.clustered:
            faults += ["add", "freeze", "deaf", "mute", "mute", "sends_late", "hears_late", "cut"]
            faults += ["lossy", "lossy", "fading", "fading"]
        fault, awake = rng.choice(faults), [host for host in world.machines if host.frozen is None]
        if not awake:
            return
        self.counts[fault] += 1
        host, until = rng.choice(awake), world.seconds + rng.choice([0, 0, 0.25, 0.5, 1, 3, 5, 9])
        hosts = awake if fault == "cut" or rng.random() < 0.15 else [host]
        self._mending |= dict.fromkeys(hosts, until)
        if fault in ("kill", "stop", "freeze"):
            getattr(host, fault)()
        elif fault == "add":
            if len(world.machines) < 4:
                world.add()
        elif fault == "fading":
            host.mute = host.fading = True
        elif fault == "doomed":
            host.store.doomed = rng.random() < 0.6
        elif fault == "cut":
            for each in hosts:
                each.deaf = each.mute = True
                each.channel and each.on_fault("the simulation has cut it")
        else:
            for each in hosts:
                setattr(each.store if hasattr(each.store, fault) else each, fault, True)

    def _calm(self, seconds):
        world = self.world
        self._mending.clear()
        for host in list(world.machines):
            host.mend()
            host.store.doomed = None
        world.settle()
        while len(world.machines) < (2 if world.clustered else 1):
            world.add()
        world.wait(seconds)

    def _gather(self):
        for name in [*NAMES, OPERATOR]:
            if name not in [each.name for each in self._present()]:
                self._connect(name)
        self.world.settle()

    def _present(self):
        return [each for each in self.online if each.is_connected and each.welcome]

    def _read(self):
        return audit.read_stories(self.world, self._stories)

    def _check_convergence(self):
        world, stories = self.world, self._read()
        convergence.check_memory(world, stories)
        convergence.check_lobbies(world, stories, self._present())
        convergence.check_news(world, stories, self._present())

    def _reckon(self):
        world = self.world
        self._finish()
        self._check_convergence()
        stories = self._stories
        audit.check_results(world, stories)
        audit.check_ledger(world, stories)
        audit.check_replies(world, stories, self.everyone)
        audit.check_secrets(world, stories, self.everyone)
        audit.check_states(world, stories, self.everyone)
        for visitor in self.online:
            visitor.close()
        world.wait(1)
        convergence.check_emptiness(world)
        for visitor in self.everyone:
            self.counts["requests"] += len(visitor.asked)
            self.counts.update(
                f"{t} ok" for _, t, _, replies in visitor.asked.values() if _is_ok(replies)
            )
        self.counts["matches"] = len(stories)
        self.counts["tournament games"] = sum(bool(s.log.opened.billing) for s in stories.values())
        self.counts["nodes lost"] = len(world.rows("SELECT * FROM nodes WHERE status <> 'alive'"))

    def _finish(self):
        """Everyone comes, and plays on. Tables that stay open are closed by their creators."""
        world = self.world
        self._gather()
        unfinished = (
            'SELECT id FROM matches JOIN unfinished ON "match" = number'
            " UNION SELECT id FROM tournaments WHERE summary IS NULL"
        )
        for turn in range(200):
            for visitor in self._present():
                if turn == 0:
                    visitor.post("unseek")
                for state in visitor.turns():
                    visitor.play(state)
                for match in visitor.rig.server.rooms.tables() if turn % 10 == 1 else ():
                    if match.status == "open" and match.opened.creator.name == visitor.name:
                        world.machines[0].clock.callLater(0, visitor.post, "abort", match=match.id)
            world.wait(0.125 if turn < 60 else 0.5)
            if not world.rows(unfinished):
                break
        world.wait(1)
        require(not world.rows(unfinished), "everything finishes", world.rows(unfinished))


def _is_ok(replies):
    return bool(replies) and replies[0]["t"] == "ok"
