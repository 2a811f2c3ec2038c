"""Faults that the simulation found, which need its flaky store to show."""

from collections import Counter
from random import Random

from tests.server.simulation.visitors import Visitor
from tests.server.simulation.world import World


def test_a_commit_in_doubt_is_settled_though_it_holds_the_probe_of_an_outage(tmp_path):
    world = World(tmp_path / "a.db", Random(0), Counter(), clustered=False, leases=True)
    with world.exits:
        world.add()
        world.settle()
        (host,) = world.machines
        ann = Visitor(host, "ann", None)
        world.settle()
        host.store.on_failure()
        host.store.doomed = True
        ann.post("create", game="tictactoe")
        world.wait(1)
        assert world.faults["answer lost"] == 1
        assert [reply["t"] for reply in ann.asked[2].replies] == ["ok"]
        assert not host.server.timebase.stopped
