import pytest

from plyground import load_game
from tests.server.rig import A_WIN, play

TicTacToe = type(load_game("tictactoe"))
METHODS = ["play", "movers", "moves", "view", "scene", "announce", "scores", "unsendable"]


class Faulty(TicTacToe):
    """Fails in one of its methods once c3 has been played."""

    fault: str = "play"

    def _fail(self, method, view):
        if method == self.fault and view["last"] == "c3":
            raise RuntimeError("a secret of the plugin")

    def _checked(self, method, state):
        self._fail(method, super().view(state, None))
        return state

    def play(self, state, seat, move):
        return self._checked("play", super().play(state, seat, move))

    def movers(self, state):
        over = self.fault == "scores" and super().view(state, None)["last"] == "c3"
        return () if over else super().movers(self._checked("movers", state))

    def moves(self, state, seat):
        return super().moves(self._checked("moves", state), seat)

    def scores(self, state):
        return super().scores(self._checked("scores", state))

    def view(self, state, seat):
        view = super().view(self._checked("view", state), seat)
        return object() if self.fault == "unsendable" and view["last"] == "c3" else view

    def announce(self, state, seat, move, viewer):
        self._fail("announce", {"last": move})
        return move

    def scene(self, view, legal):
        self._fail("scene", view)
        return super().scene(view, legal)


@pytest.mark.parametrize("method", METHODS)
def test_a_plugin_that_raises_aborts_its_own_match_unrated_and_nothing_else(make_rig, method):
    class Failing(Faulty):
        fault: str = method

    rig = make_rig({"faulty": Failing})
    ann, bob = rig.client("ann"), rig.client("bob", scenes=True)
    doomed, other = rig.start(ann, bob, game="faulty", rated=True), rig.start(ann, bob, rated=True)
    play(doomed, [ann, bob], "a1 b1")
    ann.reply(ann.post("move", match=doomed, seq=ann.state(doomed)["seq"], move="c3"))
    assert [each.state(doomed)["result"]["reason"] for each in (ann, bob)] == ["aborted"] * 2
    assert "secret" not in str(ann.inbox)
    assert ann.ask("ratings", game="faulty")["ratings"] == []
    play(other, [ann, bob], A_WIN)
    assert len(rig.rows("SELECT * FROM ledger")) == 2
    assert ann.ask("record", match=doomed)["result"]["reason"] == "aborted"


def test_a_match_whose_plugin_is_gone_is_still_listed_and_resumes_with_it(make_rig):
    rig = make_rig({"extra": TicTacToe})
    ann, bob = rig.client("ann"), rig.client("bob")
    finished, live = (rig.start(ann, bob, game="extra") for _ in range(2))
    play(finished, [ann, bob], A_WIN)
    del rig.games["extra"]
    rig.restart()
    ann = rig.client("ann")
    assert len(ann.ask("history", game="extra")["matches"]) == 1
    assert len(ann.ask("record", match=finished)["moves"]) == 5
    assert ann.refused("replay", match=finished, ply=1) == "unavailable"
    assert "not installed" in ann.complaint

    class Revised(TicTacToe):
        version = 2

    rig.games["extra"] = Revised
    rig.restart()
    ann = rig.client("ann")
    assert ann.refused("watch", match=live) == "unavailable"
    assert "version 1" in ann.complaint
    rig.games["extra"] = TicTacToe
    rig.restart()
    rig.client("ann").move(live, "a1")


def test_only_the_operator_has_the_moves_of_a_match_on_hold_and_nobody_its_key(make_rig):
    rig = make_rig({"cards": type(load_game("kuhn"))})
    match = rig.start(rig.client("ann"), rig.client("bob"), game="cards")
    rules = rig.games.pop("cards")
    rig.restart()
    ann, cy = rig.client("ann"), rig.client("cy")
    operator = rig.client("host", operator=rig.server.operator_token)
    for client, held in (ann, [match]), (cy, []), (operator, [match]):
        assert [each["match"] for each in client.ask("history")["on_hold"]] == held
    for client in ann, cy:
        assert client.refused("record", match=match) == "unavailable"
        assert "not installed" in client.complaint and "operator" in client.complaint
    record = operator.ask("record", match=match)
    assert record["moves"] and all(each["move"] for each in record["moves"])
    assert (record["key"], record["result"]) == (None, None)

    rig.games["cards"] = rules
    rig.restart()
    operator = rig.client("host", operator=rig.server.operator_token)
    assert operator.ask("history")["on_hold"] == []
    assert not any(each["move"] for each in operator.ask("record", match=match)["moves"])
    rig.client("ann").move(match, "check")


def test_a_game_that_never_ends_is_stopped_at_its_move_limit(make_rig):
    class Short(TicTacToe):
        move_limit = 3

    rig = make_rig({"short": Short})
    ann, bob = rig.client("ann"), rig.client("bob")
    match = rig.start(ann, bob, game="short")
    play(match, [ann, bob], "a1 b1 c1")
    assert ann.state(match)["result"] == {"scores": [0.5, 0.5], "reason": "limit"}


def test_a_game_that_cannot_start_is_refused_at_once(make_rig):
    class Stillborn(TicTacToe):
        def start(self):
            raise RuntimeError

    ann = make_rig({"stillborn": Stillborn}).client("ann")
    for request in ("create", "seek"):
        assert ann.refused(request, game="stillborn") == "unavailable"
        assert "fails to start" in ann.complaint
