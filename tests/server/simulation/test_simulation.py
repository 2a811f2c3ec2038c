"""The server keeps its promises in the simulation, and the simulation notices when it does not."""

import pytest
from msgspec.structs import replace

from plyground.errors import Refused
from plyground.protocol import Move
from plyground_server import conversation, publisher
from plyground_server.cluster.succession import Succession
from plyground_server.match import deadlines, snapshots
from plyground_server.match.match import Match
from plyground_server.requests import hello, lobby
from plyground_server.server import Server
from plyground_server.storage import lease, logs, results, rows, schema
from plyground_server.storage.lease import Lease
from tests.server.simulation.run import SHAPES, Simulation
from tests.server.simulation.world import Violation

slow = pytest.mark.slow


@pytest.fixture
def simulate(tmp_path_factory):
    def run(shape, seed, steps):
        simulation = Simulation(tmp_path_factory.mktemp("run") / "simulated.db", shape, seed)
        simulation.run(steps)
        return simulation

    return run


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=slow), pytest.param(2, marks=slow)])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_promise_is_kept_whatever_happens(simulate, shape, seed):
    counts = simulate(shape, seed, 2000 if seed else 1200).counts
    assert counts["move ok"] > 50 and counts["matches"] > 10


def test_a_run_depends_only_on_its_seed(simulate):
    first, again, other = (simulate("cluster", seed, 300).digest() for seed in (0, 0, 1))
    assert first == again != other


def after(patch, owner, name, spoil):
    """Have `spoil` see, and perhaps replace, what a function returns, with its arguments."""
    honest = getattr(owner, name)
    patch(owner, name, lambda *args, **named: spoil(honest(*args, **named), *args))


def show_another_seats_view(patch):
    after(patch, Match, "view", lambda view, match, seat: match.game.view(match.state, 0))


def tell_secret_moves(patch):
    after(patch, snapshots, "_told", lambda told, *args: replace(told, move=args[3].move))


def share_thoughts(patch):
    after(patch, snapshots, "_told", lambda told, *args: replace(told, thought=args[3].thought))


def give_the_key_away(patch):
    after(patch, snapshots, "record", lambda page, match, *_: replace(page, key=match.opened.key))


def list_private_matches(patch):
    patch(lobby, "may_see", lambda session, match: True)


def hand_out_the_operators_token(patch):
    honest = hello.sign_in

    async def sign_in(server, *rest):
        return (await honest(server, *rest))[0], server.operator_token

    patch(hello, "sign_in", sign_in)


def refuse_twice(patch):
    honest = conversation.Conversation.refuse
    patch(conversation.Conversation, "refuse", lambda *args: honest(*args) or honest(*args))


def refuse_in_silence(patch):
    honest = conversation.Conversation.refuse

    def refuse(self, number, refusal):
        if refusal.code != "forbidden":
            honest(self, number, refusal)

    patch(conversation.Conversation, "refuse", refuse)


def refuse_what_was_done(patch):
    honest = conversation.Conversation._reply

    def reply(self, request, answer):
        if isinstance(request, Move):
            raise Refused("unavailable", "try again")
        honest(self, request, answer)

    patch(conversation.Conversation, "_reply", reply)


def take_a_doubtful_commit_for_lost(patch):
    after(patch, Lease, "settle", lambda *_: False)


def acknowledge_a_refused_move(patch):
    honest = conversation.Conversation.refuse

    def refuse(self, number, refusal):
        if (
            refusal.code in ("stale", "over", "unavailable")
            and self._link.asked[number].t == "move"
        ):
            self._link.send(conversation.pack({"t": "ok", "id": number, "seq": 1}))
        else:
            honest(self, number, refusal)

    patch(conversation.Conversation, "refuse", refuse)


def misread_the_log(patch):
    after(patch, logs, "_decode", lambda events, _: tuple(map(_slower, events)))


def _slower(event):
    return replace(event, ms=event.ms + 1) if hasattr(event, "ms") else event


def drop_some_results(patch):
    honest = results.record
    patch(results, "record", lambda db, ended: honest(db, [e for e in ended if e[0].opened.rated]))


def misreport_the_ledger(patch):
    honest = rows.insert

    def insert(connection, table, values, **named):
        wrong = [(*row[:3], row[3] + 1, row[4]) for row in values if table is schema.ledger]
        honest(connection, table, wrong or values, **named)

    patch(rows, "insert", insert)


def repeat_old_states(patch):
    honest, last = publisher.send_states, {}

    def send_states(match, receivers, now):
        for each in (match, last.get(match.id, match), match):
            sound = honest(each, receivers, now)
        last[match.id] = match
        return sound

    patch(publisher, "send_states", send_states)


def let_the_evicted_write(patch):
    patch(lease, "_STAMP", "UPDATE nodes SET stamp = ? WHERE id = ? RETURNING id")
    patch(Simulation, "_check_convergence", Simulation._read)  # which would notice first


def never_adopt(patch):
    async def adopt(self):
        self.inherited.clear()

    patch(Succession, "_adopt", adopt)


def keep_the_end_quiet(patch):
    honest = publisher.send_states
    patch(publisher, "send_states", lambda match, *rest: match.result or honest(match, *rest))


def never_greet(patch):
    patch(Server, "greet", lambda *_: None)


def never_end_a_match(patch):
    def end(self, *_):
        raise Refused("unavailable", "not now")

    patch(Match, "end", end)
    patch(deadlines, "next_deadline", lambda *_: deadlines.NEVER)


@slow
@pytest.mark.parametrize(
    ("sabotage", "shape", "promise"),
    [
        (show_another_seats_view, "lone", "no secret view"),
        (tell_secret_moves, "lone", "no secret move"),
        (share_thoughts, "lone", "no secret thought"),
        (give_the_key_away, "lone", "no secret key"),
        (list_private_matches, "lone", "no secret match"),
        (hand_out_the_operators_token, "lone", "no secret token"),
        (refuse_twice, "lone", "one reply"),
        (refuse_in_silence, "lone", "one reply"),
        (acknowledge_a_refused_move, "lone", "acknowledged is stored"),
        (refuse_what_was_done, "lone", "refused is not stored"),
        (take_a_doubtful_commit_for_lost, "leased", "one owner"),
        (misread_the_log, "lone", "the log replays"),
        (drop_some_results, "lone", "one result"),
        (misreport_the_ledger, "lone", "the ledger sums"),
        (repeat_old_states, "lone", "seq never goes back"),
        (never_end_a_match, "lone", "everything finishes"),
        (let_the_evicted_write, "cluster", "one writer"),
        (never_adopt, "cluster", "one owner"),
        (never_greet, "lone", "states converge"),
        (keep_the_end_quiet, "lone", "ends converge"),
    ],
)
def test_a_broken_promise_is_noticed(simulate, monkeypatch, sabotage, shape, promise):
    sabotage(monkeypatch.setattr)
    noticed = []
    for seed in range(12):
        try:
            simulate(shape, seed, 800)
        except Violation as violation:
            noticed.append(str(violation).partition(":")[0])
        if promise in noticed:
            break
    assert promise in noticed
