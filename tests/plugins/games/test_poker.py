from random import Random

import pytest

from plyground import CHANCE, BadInput, Card, Playthrough, load_game
from plyground.testing import check_game


def after(name, moves, **options):
    match = Playthrough(load_game(name, options))
    for move in moves.split():
        (seat,) = match.movers
        game, state = match.game, match.state
        assert move in (game.odds(state) if seat == CHANCE else game.moves(state, seat))
        match.play(seat, move)
    return match


@pytest.mark.parametrize(
    ("name", "moves", "won"),
    [
        ("kuhn", "K J check check", 1),
        ("kuhn", "Q K bet call", -2),
        ("kuhn", "J K bet fold", 1),
        ("kuhn", "K J check bet fold", -1),
        ("leduc", "Js Kh check check Jh check check", 1),
        ("leduc", "Js Kh bet raise call Qh check bet raise call", -13),
        ("leduc", "Qs Qh bet call Ks bet call", 0),
        ("leduc", "Ks Jh bet call Qs bet raise fold", -7),
    ],
)
def test_a_hand_pays_the_losers_stake(name, moves, won):
    match = after(name, moves, hands=1)
    assert match.movers == ()
    assert list(match.game.scores(match.state)) == [won, -won]


@pytest.mark.parametrize(
    ("name", "moves", "legal"),
    [
        ("kuhn", "K J check", "check bet"),
        ("kuhn", "K J bet", "fold call"),
        ("leduc", "Ks Js bet", "fold call raise"),
        ("leduc", "Ks Js bet raise", "fold call"),
        ("leduc", "Ks Js bet raise call Qs", "check bet"),
    ],
)
def test_betting_is_capped_in_each_round(name, moves, legal):
    match = after(name, moves)
    assert match.turn(*match.movers, Random()).legal == tuple(legal.split())


def test_seats_take_turns_to_act_first_and_chips_add_up():
    assert after("kuhn", "K J bet call Q J").movers == (1,)
    match = after("kuhn", "K J bet call Q J bet fold", hands=2)
    assert (match.movers, match.game.scores(match.state)) == ((), (1, -1))


def test_a_card_is_announced_to_its_owner_and_the_board_to_all():
    match = after("leduc", "Ks Jh check check Qs")
    told = [[match.game.announce(*step, viewer) for step in match.steps] for viewer in (0, 1, None)]
    assert [moves[:2] for moves in told] == [["Ks", None], [None, "Jh"], [None, None]]
    assert all(moves[2:] == ["check", "check", "Qs"] for moves in told)


@pytest.mark.parametrize(
    ("ending", "seen"),
    [("call", ["KJ", "KJ", "KJ"]), ("fold", ["K?", "?J", "??"])],
)
def test_the_next_hand_shows_a_showdown_but_never_a_fold(ending, seen):
    match = after("kuhn", f"K J bet {ending} Q K")
    views = [match.game.view(match.state, viewer) for viewer in (0, 1, None)]
    assert ["".join(view["previous"]["cards"]) for view in views] == seen
    assert ["".join(view["hand"]["cards"]) for view in views] == ["Q?", "?K", "??"]


def test_a_twin_redraws_mucked_cards_too():
    match = after("kuhn", "K J bet fold Q K")
    twins = [match.game.twin(match.state, 0, Random(seed)) for seed in range(30)]
    assert {twin.previous.cards for twin in twins} == {("K", "J"), ("K", "Q")}
    assert {twin.hand.cards for twin in twins} == {("Q", "J"), ("Q", "K")}


@pytest.mark.parametrize("name", ["kuhn", "leduc"])
def test_a_short_match_keeps_the_contract_to_its_end(name):
    check_game(load_game(name, {"hands": 2}), playouts=6)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_viewer_sits_at_the_bottom(seat):
    match = after("leduc", "Ks Jh")
    scene = match.game.scene(match.game.view(match.state, seat), ())
    cards = {shape.id: shape for shape in scene.shapes if isinstance(shape, Card)}
    own, other = cards[f"1-card{seat}"], cards[f"1-card{1 - seat}"]
    assert own.y > other.y
    assert (own.art, other.art, other.face_up) == (["Ks", "Jh"][seat], None, False)


def test_the_last_hand_is_told_in_words_and_buttons_name_their_price():
    match = after("leduc", "Qh Ks bet call Qs check check Jh Ks bet")
    turn = match.turn(0, Random())
    assert "You won 3 with a pair of queens (Qh against Ks" in match.game.text(turn.view, ())
    labels = [action.label for action in match.game.scene(turn.view, turn.legal).actions]
    assert labels == ["Fold", "Call 2", "Raise by 2"]


def test_a_match_has_at_least_one_hand():
    with pytest.raises(BadInput, match="'hands' must be a whole number from 1 to 500"):
        load_game("kuhn", {"hands": 0})
