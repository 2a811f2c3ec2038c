"""Two matches that differ only in a secret must look the same by every road."""

import itertools
import json

import pytest

from plyground import Playthrough, load_game
from plyground.chance import KeyedRandom
from plyground_server.rooms import chance_key


def opening(game, seed, clicks=()):
    """How a seeded match begins."""
    play = Playthrough(load_game(game))
    for move in clicks:
        play.play(0, move)
    while play.movers == (-1,):
        play.play(-1, play.game.roll(play.state, KeyedRandom(chance_key(seed), len(play.steps))))
    return play


def seeds_that_look_alike(game, seat, clicks=()):
    plays = {seed: opening(game, seed, clicks) for seed in range(60)}
    for (one, first), (other, second) in itertools.combinations(plays.items(), 2):
        views = [play.game.view(play.state, seat) for play in (first, second)]
        if views[0] == views[1] and first.state != second.state:
            return one, other
    raise AssertionError("no two deals look alike")


def pry(client, match):
    """Ask in every way that the protocol has, and return the codes of the refusals."""
    state = client.state(match)
    requests = [("watch", {}), ("record", {}), ("lobby", {}), ("history", {}), ("takeback", {})]
    requests += [("move", {"seq": seq, "move": "?"}) for seq in range(state["seq"] + 2)]
    for ply, seat in itertools.product(range(state["ply"] + 2), (None, 0, 1)):
        requests.append(("replay", {"ply": ply, "seat": seat}))
    return {client.reply(client.post(t, match=match, **rest)).get("code") for t, rest in requests}


def overheard(rig, game, seed, moves, options=None):
    """Everything that the first seat, a spectator and the operator are ever sent."""
    names = "ann", "cat", "operator"

    def connect():
        operator = {"operator": rig.server.operator_token}
        return [
            rig.client(n, scenes=True, text=True, **operator if n != "cat" else {}) for n in names
        ]

    before = connect()
    players = [before[0], rig.client("bob")][: load_game(game).seats]
    match = rig.start(*players, game=game, seed=seed, options=options)
    for each in before:
        each.ask("lobby")
        each.ask("watch", match=match)
    for seat, move, thought in moves:
        players[seat].move(match, move, thought=thought)
    assert all(pry(each, match) >= {None, "forbidden"} for each in before)
    rig.restart()
    after = connect()
    for each in after:
        each.ask("watch", match=match)
        pry(each, match)
    record = after[0].ask("record", match=match)
    assert record["key"] is None
    heard = json.dumps([each.inbox[1:] for each in before + after])
    for incidental in (match, record["key_hash"], record["started"]):
        heard = heard.replace(json.dumps(incidental), '"…"') if incidental else heard
    return heard


@pytest.mark.parametrize("game", ["kuhn", "leduc"])
def test_an_opponents_card_and_thought_do_not_show(make_rig, game):
    heard = [
        overheard(make_rig(), game, seed, [(0, "check", None), (1, "bet", f"my seed is {seed}")])
        for seed in seeds_that_look_alike(game, 0)
    ]
    assert heard[0] == heard[1]
    assert '"bet"' in heard[0]


def test_a_commitment_does_not_show(make_rig):
    heard = [overheard(make_rig(), "rps", None, [(1, move, move)]) for move in ("rock", "paper")]
    assert heard[0] == heard[1]


def test_mines_do_not_show(make_rig):
    seeds = seeds_that_look_alike("minesweeper", 0, ["e5"])
    heard = [overheard(make_rig(), "minesweeper", seed, [(0, "e5", None)]) for seed in seeds]
    assert heard[0] == heard[1]


def test_the_comparison_notices_a_leak(make_rig):
    class Careless(type(load_game("rps"))):
        def announce(self, state, seat, move, viewer):
            return move

    rigs = [(make_rig({"rps": Careless}), move) for move in ("rock", "paper")]
    assert len({overheard(rig, "rps", None, [(1, move, None)]) for rig, move in rigs}) == 2


def test_a_batch_cannot_probe_for_a_mine(rig):
    """If a batch that hit a mine were refused, and so undone, every guess would be free."""
    ann = rig.client("ann", operator=rig.server.operator_token)
    mines = opening("minesweeper", 1, ["e5"]).steps[-1].move.split()
    match = rig.start(ann, game="minesweeper", seed=1)
    ann.move(match, "e5")
    seq = ann.state(match)["seq"]
    complaints = set()
    for first in (mines[0], next(m for m in ann.state(match)["legal"] if m not in mines)):
        assert ann.refused("move", match=match, seq=seq, move=first, then=["e5"]) == "illegal"
        complaints.add(ann.complaint)
    assert len(complaints) == 1
    ann.move(match, mines[0], then=[mines[1]])
    assert ann.state(match)["result"]["reason"] == "rules"


def test_all_is_shown_once_the_match_is_over(rig, ann, bob, cat):
    match = rig.start(ann, bob, game="kuhn", options={"hands": 1})
    card = bob.state(match)["view"]["hand"]["cards"][1]
    ann.move(match, "bet", thought="a bluff")
    bob.move(match, "fold")
    moves = cat.ask("record", match=match)["moves"]
    assert (moves[1]["move"], moves[2]["thought"]) == (card, "a bluff")
    assert card in cat.ask("replay", match=match, ply=2, seat=1)["state"]["view"]["hand"]["cards"]
