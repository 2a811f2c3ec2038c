"""A day in a server's life, and a count of all that it still holds afterwards."""

import gc
from collections import Counter
from types import FunctionType, ModuleType

import sqlalchemy as sa

from plyground_server.limits.buckets import Buckets
from plyground_server.operating.tally import Tally
from tests.server.cluster.farm import Machine
from tests.server.rig import A_WIN, Rig, play

#: What is the test's, a count by kinds, and buckets, which are swept only once there are many.
_LEFT_OUT = type, ModuleType, sa.Engine, Rig, Machine, Tally, Buckets


def holdings(*servers):
    """How many references lead to each type of object, from all that the servers can reach."""
    found, seen, waiting = Counter(), set(), list(servers)
    while waiting:
        each = waiting.pop()
        found[type(each).__name__] += 1
        if id(each) in seen or isinstance(each, _LEFT_OUT):
            continue
        seen.add(id(each))
        is_function = isinstance(each, FunctionType)
        waiting += each.__closure__ or () if is_function else gc.get_referents(each)
    return found


def visit(rig, here, there, day):
    """Newcomers play at two ends, which may be one server. Return them, still connected."""
    ann, bob = here.client(f"ann{day}"), there.client(f"bob{day}")
    guest, spectator = here.client(), there.client()
    spectator.ask("lobby")

    rated = rig.start(ann, bob, rated=True, clock=[60, 1], key="once")
    spectator.ask("watch", match=rated)
    bob.ask("chat", match=rated, text="good luck")
    bob.leave()
    bob = here.client(bob.name)
    play(rated, [ann, bob], A_WIN)
    for player in (ann, bob):
        player.ask("rematch", match=rated)
    bob.ask("resign", match=bob.state(rated)["rematch"])
    guest.ask("watch", match=rated)

    casual = rig.start(guest, spectator)
    play(casual, [guest, spectator], "a1 b1")
    assert spectator.refused("move", match=casual, seq=1, move="c3") == "stale"
    assert guest.refused("watch", match=f"nothing{day}") == "not_found"
    guest.ask("resign", match=casual)

    for seeker in (guest, spectator):
        seeker.ask("seek", game="tictactoe")
    rig.wait(1)
    guest.ask("abort", match=guest.events("state")[-1]["match"])
    spectator.ask("seek", game="othello")
    ann.ask("create", game="othello", seats=["me", f"@{bob.name}"])  # it lapses when she goes
    return ann, bob, guest, spectator


def assert_nothing_is_kept(rig, here, there):
    """The settings must have every wait over within two seconds."""
    servers, counts = (here.server, there.server), []
    for day in range(4):
        visitors = visit(rig, here, there, day)
        assert holdings(*servers)["Session"] >= len(visitors)
        for visitor in visitors:
            visitor.leave()
        rig.wait(4)
        counts.append(holdings(*servers))
    assert not {"Session", "Room", "Match", "Transcript"} & counts[-1].keys()
    assert not counts[-1] - counts[1], counts[-1] - counts[1]
