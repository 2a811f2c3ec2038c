from twisted.internet.defer import Deferred

from plyground_server.accounts import digest
from plyground_server.storage import people
from plyground_server.storage.carpool import Carpool


class HeldStore:
    """Keeps each read, with its keys, until the test ends it."""

    def __init__(self):
        self.trips = []

    def read(self, work, keys):
        self.trips.append((keys, done := Deferred()))
        return done


def test_keys_that_come_during_a_read_share_the_next_and_only_its_fate():
    store, got = HeldStore(), []
    pool = Carpool(store.read, None)
    for key in "abc":
        pool.ask(key).addCallbacks(got.append, lambda failure: got.append(failure.type))
    store.trips[0][1].errback(OSError())
    store.trips[1][1].callback(["B", "C"])
    pool.ask("d")
    assert [keys for keys, _ in store.trips] == [["a"], ["b", "c"], ["d"]]
    assert got == [OSError, "B", "C"]


def test_tokens_that_are_looked_up_together_open_only_their_own_accounts(rig, ann, bob):
    guest = rig.client()
    hers, his, its = (digest(rig.tokens[each.name]) for each in (ann, bob, guest))
    asked = [(hers, "ANN"), (hers, "bob"), (his, "ann"), (his, "bob"), (its, None), ("", None)]
    with rig.engine.connect() as connection:
        *found, again = people.holders(connection, [*asked, (hers, "ann")])
    assert [each and each.name for each in found] == ["ann", None, None, "bob", guest.name, None]
    assert again == found[0] and again is not found[0]


def test_of_two_claims_to_a_name_in_one_trip_only_the_first_succeeds(rig, ann):
    claims = [people.Claim(name, name, False, False) for name in ("Ann", "cat", "CAT", "dan")]
    with rig.engine.begin() as connection:
        made = people.claim_all(connection, claims)
        opened = people.holders(connection, [(each.digest, None) for each in claims])
    assert [each and each.name for each in made] == [None, "cat", None, "dan"]
    assert opened == made
