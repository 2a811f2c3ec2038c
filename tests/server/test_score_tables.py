from typing import NamedTuple

from plyground import OpenGame


class Throw(NamedTuple):
    score: int | None


class Darts(OpenGame[Throw]):
    seats = 1

    def start(self):
        return Throw(None)

    def movers(self, state):
        return (0,) if state.score is None else ()

    def moves(self, state, seat):
        return ["1", "2", "3"]

    def play(self, state, seat, move):
        return Throw(int(move))

    def scores(self, state):
        return [state.score or 0]


class WithAnOption(Darts):
    distance: int = 2


class Revised(WithAnOption):
    version = 2


def throw(rig, name, score, **options):
    player = rig.client(name)
    player.move(rig.start(player, game="darts", options=options), score)


def table(rig, **options):
    scores = rig.client().ask("ratings", game="darts", options=options)["scores"]
    return [(each["name"], each["score"]) for each in scores]


def test_a_table_outlasts_a_new_option_but_not_new_rules(make_rig):
    rig = make_rig({"darts": Darts})
    throw(rig, "ann", "3")
    rig.games["darts"] = WithAnOption
    rig.restart()
    throw(rig, "bob", "2")
    throw(rig, "cat", "1", distance=5)
    assert (table(rig), table(rig, distance=5)) == ([("ann", 3), ("bob", 2)], [("cat", 1)])
    rig.games["darts"] = Revised
    rig.restart()
    throw(rig, "bob", "1")
    assert table(rig) == [("bob", 1)]
    del rig.games["darts"]
    rig.restart()
    assert table(rig) == [("bob", 1)]
