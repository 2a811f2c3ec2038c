from collections import Counter
from random import Random
from statistics import fmean

import pytest

from plyground import CHANCE, BadInput, Playthrough, Refused, load_agent, load_game
from plyground.protocol import Create, Join, Move
from plyground.testing import check_game
from plyground_plugins.games.set.art import art
from plyground_plugins.games.set.cards import FACES, flaws, sets
from tests.harness import next_event

#: Twelve cards that use only two values of each feature, and so hold no set.
NO_SET = "a1 a2 a4 a5 b1 b2 b4 b5 d1 d2 d4 d5"
#: Among its sets are a1+a2+a3 and b1+b2+b3.
TABLE = "a1 b1 a2 b2 a3 b3 d4 d5 e4 e5 g9 h7"
WRONG = "a1+a2+b1"


def dealt(cards=TABLE, seats=2):
    game = load_game("set", {"seats": seats})
    return game, game.play(game.start(), CHANCE, cards)


def places(game, state):
    return {spot.name: spot.centre for spot in game.scene(game.view(state, 0), ()).spots}


def test_the_deck_has_81_faces_and_1080_sets():
    assert len(set(FACES.values())) == 81
    assert sum(1 for _ in sets(FACES)) == 1080


def test_every_card_can_be_told_apart_without_colour():
    def outline(card):
        return repr([part for part in art(card) if getattr(part, "text", "") != card])

    colourless = {outline(c).replace(f"'{face.colour}'", "'ink'") for c, face in FACES.items()}
    assert len(colourless) == 81


def test_three_more_are_dealt_to_a_table_without_a_set_and_are_not_replaced():
    game, state = dealt(NO_SET)
    assert game.movers(state) == (CHANCE,)
    assert len(game.roll(state, Random(0)).split()) == 3
    state = game.play(game.play(state, CHANCE, "a3 b3 i9"), 0, "a1+a2+a3")
    assert game.movers(state) == (0, 1)
    assert len(game.moves(state, 1)) == 220


def test_legal_moves_and_actions_are_every_triple_in_the_order_of_their_names():
    game, state = dealt()
    legal = game.moves(state, 0)
    assert (len(legal), legal) == (220, sorted(legal))
    actions = game.scene(game.view(state, 0), legal).actions
    assert [action.move for action in actions] == legal
    assert {(a.label, a.keys, a.any_order) for a in actions} == {("", (), True)}


def test_a_wrong_claim_costs_a_point_and_the_third_a_wait_for_the_next_set():
    game, state = dealt()
    for points in (-1, -2, -3):
        assert game.movers(state) == (0, 1)
        state = game.play(state, 0, WRONG)
        assert game.scores(state) == [points, 0]
    assert game.movers(state) == (1,)
    state = game.play(game.play(state, 1, "a1+a2+a3"), CHANCE, "i1 i2 i3")
    assert (game.movers(state), game.scores(state)) == ((0, 1), [-3, 1])


@pytest.mark.parametrize("seats", [2, 6])
def test_guessing_ends_soon_and_loses_and_cards_keep_their_places(seats):
    game = load_game("set", {"seats": seats})
    for seed in range(3):
        match = Playthrough(game)
        scores = match.finish([load_agent("random", game)] * seats, Random(seed))
        assert max(scores) < 0
        assert len(match.steps) <= 27 * (3 * seats + 1)
        assert (match.state.undealt, list(sets(match.state.table))) == (0, [])
        cards = [c for step in match.steps if step.seat == CHANCE for c in step.move.split()]
        assert Counter(cards) == Counter(list(FACES))
        seen = {}
        for step in match.steps:
            for card, place in places(game, step.before).items():
                assert seen.setdefault(card, place) == place


def test_play_goes_on_without_a_leaver_who_comes_last_whatever_their_points():
    game, state = dealt(seats=4)
    state = game.play(game.play(state, 0, "a1+a2+a3"), CHANCE, "i1 i2 i3")
    state = game.forfeit(game.forfeit(state, 0), 2)
    assert (game.movers(state), game.scores(state)) == ((1, 3), [-2, 0, -1, 0])
    end = game.forfeit(state, 1)
    assert (game.movers(end), game.scores(end)) == ((), [-3, -1, -2, 0])


def test_a_set_is_put_aside_when_the_only_seat_that_could_claim_leaves():
    game, state = dealt(seats=3)
    for seat in (0, 1) * 3:
        state = game.play(state, seat, WRONG)
    state = game.forfeit(state, 2)
    assert (len(state.gone), state.points, game.movers(state)) == (3, (-3, -3, 0), (CHANCE,))


def test_a_larger_table_keeps_the_contract():
    check_game(load_game("set", {"seats": 4}), playouts=1, seed=2)


def test_seven_seats_are_refused_by_name():
    with pytest.raises(BadInput, match="'seats' must be a whole number from 2 to 6"):
        load_game("set", {"seats": 7})


def test_spotter_is_never_wrong_and_is_quicker_at_each_level():
    match = Playthrough(load_game("set"))
    match.roll(Random(0))
    means = []
    for level in range(1, 9):
        agent = load_agent(f"best:level={level}", match.game)
        choices = [agent.choose(match.turn(0, Random(seed))) for seed in range(20)]
        assert not any(flaws(choice.move.split("+")) for choice in choices)
        means.append(fmean(choice.wait for choice in choices))
    assert means == sorted(set(means), reverse=True)
    assert means[0] > 20


def test_on_a_server_a_claim_on_cards_just_gone_is_free_and_one_on_others_counts(server):
    ada, bob = server.connect("ada"), server.connect("bob")
    match = ada.call(Create("set")).match
    bob.call(Join(match))
    state = next_event(bob)
    taken = "+".join(next(sets(state.view["table"])))
    other = next(m for m in state.legal if not {*m.split("+")} & {*taken.split("+")})
    ada.call(Move(match, state.seq, taken))
    with pytest.raises(Refused) as refusal:
        bob.call(Move(match, state.seq, taken))
    assert refusal.value.code == "stale"
    seq = bob.call(Move(match, state.seq, other)).seq
    after = next_event(bob, where=lambda state: state.seq == seq)
    assert after.view["points"] == [1, -1 if flaws(other.split("+")) else 1]
