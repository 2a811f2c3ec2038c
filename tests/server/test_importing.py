import msgspec

from plyground import Connection
from plyground.address import Local
from plyground.protocol import History, Import
from tests.clients.stored import SLIP, record_of


def test_a_short_import_does_not_overtake_a_long_one(server):
    def batch(name, count):
        record = record_of(SLIP, names=(name, "bob"), scores=(1.0, 0.0))
        return Import(msgspec.json.encode([(record, copy) for copy in range(count)]))

    with Connection(Local(server.db)) as operator:
        sent = [operator.send(each) for each in (batch("long", 250), batch("short", 1))]
        long, short = ([each.match for each in reply.result().records] for reply in sent)
        newest = operator.call(History(limit=2)).matches
    assert [each.match for each in newest] == [short[0], long[-1]]
