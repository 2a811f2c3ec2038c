from random import Random

import pytest
from twisted.internet import task

from plyground.errors import Refused
from plyground_server.limits.buckets import Buckets
from plyground_server.limits.peers import peer_at
from plyground_server.timebase import Timebase


@pytest.mark.parametrize("seed", range(5))
def test_waiting_as_told_succeeds_and_waiting_less_does_not(seed):
    rng, clock = Random(seed), task.Clock()
    size, period = rng.randint(1, 50), rng.uniform(1, 100)
    buckets, taken = Buckets(Timebase(clock), size, period, "things"), 0
    for _ in range(300):
        cost = rng.randint(1, size)
        try:
            buckets.take("key", cost)
        except Refused as refusal:
            early = max(0, refusal.retry_after - 0.002)
            clock.advance(early)
            assert buckets.wait("key", cost) > 0
            clock.advance(refusal.retry_after - early)
            buckets.take("key", cost)
        taken += cost
    assert taken == pytest.approx(size + clock.seconds() * size / period, rel=0.01)


def test_buckets_fill_while_the_clocks_of_matches_stand_still():
    clock = task.Clock()
    timebase = Timebase(clock)
    buckets = Buckets(timebase, 1, 10, "things")
    buckets.take("key")
    timebase.stop("storage")
    clock.advance(10)
    buckets.take("key")


def test_the_table_of_buckets_is_bounded_and_forgets_full_ones():
    clock = task.Clock()
    buckets = Buckets(Timebase(clock), 1, 10, "things")
    for key in range(120_000):
        buckets.take(key)
    assert 25_000 <= len(buckets) <= 50_001
    assert buckets.wait(119_999) == 10
    for key in range(50_001):
        clock.rightNow += 1
        buckets.take(-key)
    assert len(buckets) < 100


@pytest.mark.parametrize(
    ("host", "network", "spared"),
    [
        ("192.0.2.7", "192.0.2.7", False),
        ("::ffff:192.0.2.7", "192.0.2.7", False),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64", False),
        ("fe80::1%eth0", "fe80::/64", False),
        ("::ffff:127.0.0.1", "127.0.0.1", True),
        ("::1", "::/64", True),
    ],
)
def test_ipv6_is_counted_by_its_network(host, network, spared):
    assert peer_at(host, spare_loopback=True)[1:] == (network, spared)
