"""On fake time, with clients who seem to come from elsewhere."""

import pytest

from plyground_server.limits.peers import peer_at
from tests.server.rig import A_WIN, play

pytestmark = pytest.mark.sqlite
SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


def caller(rig, host=SCHOOL):
    client = rig.stranger()
    client.conversation.peer = peer_at(host, spare_loopback=True)
    return client


def visitor(rig, name=None, host=SCHOOL, **fields):
    client = caller(rig, host)
    client.name = client.ask("hello", v=1, name=name, token=name and name * 16, **fields)["name"]
    return client


def exhaust(client, t, **fields):
    """Repeat a request until it is refused. Return how many got through, and the wait."""
    for count in range(10_000):
        reply = client.reply(client.post(t, **fields))
        client.inbox.remove(reply)
        if reply.get("code") == "rate_limited":
            return count, reply["retry_after"]
    raise AssertionError("it was never refused")


def succeeds_only_after(client, wait, t, **fields):
    client.rig.clock.advance(wait - 0.002)
    assert client.refused(t, **fields) == "rate_limited"
    client.rig.clock.advance(0.002)
    client.ask(t, **fields)


@pytest.mark.parametrize(
    ("setting", "t", "fields", "count"),
    [
        ("requests_a_minute", "ping", {}, 20),
        ("requests_a_minute", "history", {}, 2),
        ("requests_a_minute", "ping", {"padding": "x" * 4096}, 4),
        ("chat_a_minute", "chat", {"text": "hi"}, 20),
        ("matches_a_minute", "create", {"game": "pig"}, 20),
        ("matches_a_minute", "seek", {"game": "pig"}, 20),
        ("invitations_a_minute", "create", {"game": "pig", "seats": ["me", "@bob"]}, 20),
    ],
)
def test_each_rate_refuses_with_just_the_wait_that_is_needed(make_rig, setting, t, fields, count):
    rig = make_rig(**{setting: 20})
    ann, bob = visitor(rig, "ann"), visitor(rig, "bob")
    through, wait = exhaust(ann, t, **fields)
    assert (through, wait) == (count, 60 / count)
    assert visitor(rig, "ann").refused(t, **fields) == "rate_limited"
    bob.ask("chat", text="I am not held up")
    succeeds_only_after(ann, wait, t, **fields)


def test_the_wait_is_the_longest_of_all_the_limits_in_the_way(make_rig):
    ann = visitor(make_rig(requests_a_minute=30, chat_a_minute=2), "ann")
    exhaust(ann, "chat", text="hi")
    exhaust(ann, "ping")
    assert exhaust(ann, "chat", text="hi") == (0, 30)
    succeeds_only_after(ann, 30, "chat", text="hi")


def test_more_accounts_do_not_get_an_address_more_than_its_share(make_rig):
    rig = make_rig(chat_a_minute=2, address_factor=3)
    guests = [visitor(rig, host=f"2001:db8::{number}") for number in range(5)]
    assert [exhaust(guest, "chat", text="hi")[0] for guest in guests] == [2, 2, 2, 0, 0]
    visitor(rig, host="2001:db8:0:1::1").ask("chat", text="hi")


def test_new_names_and_guests_are_counted_by_address_and_returning_is_not(make_rig):
    rig = make_rig(accounts_an_hour=2)
    visitor(rig, "ann"), visitor(rig)
    late = caller(rig)
    assert exhaust(late, "hello", v=1) == exhaust(late, "hello", v=1, name="bob") == (0, 1800)
    visitor(rig, "ann"), visitor(rig, "cat", HOME), visitor(rig, operator=rig.server.operator_token)
    succeeds_only_after(late, 1800, "hello", v=1, name="bob")


def test_requests_before_hello_are_counted_by_address(make_rig):
    rig = make_rig(requests_a_minute=10, address_factor=3)
    assert exhaust(caller(rig), "hello", v=1, token="a guess") == (3, 20)


def test_a_legal_move_is_never_limited_and_one_in_no_match_is(make_rig):
    rig = make_rig(requests_a_minute=20)
    ann, bob = visitor(rig, "ann"), visitor(rig, "bob")
    match = rig.start(ann, bob)
    for player in (ann, bob):
        assert exhaust(player, "move", match="none", seq=1, move="a1")[0] == 19
    assert ann.refused("move", match=match, seq=ann.state(match)["seq"], move="z9") == "illegal"
    play(match, [ann, bob], A_WIN)
    assert ann.state(match)["result"]["reason"] == "rules"


def test_what_fails_or_is_accepted_uses_up_no_match_or_invitation(make_rig):
    rig = make_rig(matches_a_minute=5, invitations_a_minute=1)
    ann, bob = visitor(rig, "ann"), visitor(rig, "bob")
    for _ in range(10):
        assert ann.refused("create", game="pig", seats=["me", "@nobody"]) == "not_found"
    for _ in range(5):
        rig.start(ann, bob, seats=["me", "@bob"])


def test_tables_are_capped_even_when_asked_for_together(make_rig):
    rig = make_rig(tables_each=3)
    ann, bob = visitor(rig, "ann"), visitor(rig, "bob")
    invitation = bob.ask("create", game="pig", seats=["me", "@ann"])["match"]
    numbers = [ann.post("create", game="pig", key=str(number)) for number in range(6)]
    replies = [ann.reply(number) for number in numbers]
    assert [each.get("code") for each in replies] == [None] * 3 + ["full"] * 3
    assert ann.refused("join", match=invitation) == ann.refused("seek", game="pig") == "full"
    assert ann.ask("create", game="pig", key="0")["match"] == replies[0]["match"]
    ann.ask("join", match=replies[0]["match"])
    ann.ask("abort", match=replies[0]["match"])
    ann.ask("join", match=invitation)
    assert not rig.server.quotas.sitting_down


def test_a_full_server_opens_no_table_but_lets_those_it_has_fill(make_rig):
    rig = make_rig(tables=1)
    match, bob = visitor(rig, "ann").ask("create", game="pig")["match"], visitor(rig, "bob", HOME)
    assert bob.refused("create", game="pig") == "full"
    bob.ask("join", match=match)


def test_seeks_are_capped_over_all_of_an_accounts_connections(make_rig):
    rig = make_rig(seeks_each=2)
    one, other = visitor(rig, "ann"), visitor(rig, "ann")
    one.ask("seek", game="pig"), other.ask("seek", game="othello")
    assert one.refused("seek", game="checkers") == "full"
    one.ask("seek", game="pig")
    other.leave()
    one.ask("seek", game="checkers")


def test_an_account_has_only_so_many_connections(make_rig):
    rig = make_rig(connections_each=2)
    first, _, third = visitor(rig, "ann"), visitor(rig, "ann", HOME), caller(rig)
    assert third.refused("hello", v=1, name="ann", token="ann" * 16) == "rate_limited"
    first.leave()
    third.ask("hello", v=1, name="ann", token="ann" * 16)


TIGHT = dict.fromkeys(
    [
        *("connections_each", "accounts_an_hour", "tables", "tables_each", "matches_a_minute"),
        *("invitations_a_minute", "chat_a_minute", "address_factor"),
    ],
    1,
)


def test_loopback_is_spared_the_counting_of_connections_accounts_and_matches(make_rig):
    rig = make_rig(**TIGHT, requests_a_minute=2)
    ann, _, bob = rig.client("ann"), rig.client("ann"), rig.client("bob")
    for _ in range(5):
        rig.start(ann, bob, seats=["me", "@bob"])
    assert exhaust(ann, "chat", text="hi")[0] == 1
    assert exhaust(bob, "ping")[0] == 2


def test_the_operator_is_counted_for_nothing(make_rig):
    rig = make_rig(**TIGHT, requests_a_minute=1)
    for _ in range(3):
        chief = visitor(rig, "chief", operator=rig.server.operator_token)
        chief.ask("create", game="pig"), chief.ask("history"), chief.ask("chat", text="hi")
    assert rig.server.rooms.count() == 3
