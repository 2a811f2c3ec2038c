import dataclasses
import json
from random import Random

import msgspec
import pytest

from plyground import BadInput, Game, OpenGame
from tests.plyground.toys import Grab, Guess, Nim, Pennies, Pile


def test_a_game_is_a_frozen_value_made_of_its_options():
    game = Nim(seats=3)
    assert game.options == {"seats": 3, "size": 7}
    assert {game, Nim(seats=3), Nim()} == {game, Nim()}
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.size = 9


def test_the_title_and_rules_come_from_the_class_and_are_not_inherited():
    class Variant(Nim):
        pass

    assert (Nim.title, Nim().rules) == ("Nim", "Take one or two. Whoever takes the last wins.")
    assert (Variant.title, Variant().rules) == ("Variant", "")


def test_options_that_do_not_go_together_are_refused():
    class Fair(Nim):
        def validate(self):
            if self.size < self.seats:
                raise BadInput("size must be at least seats")

    with pytest.raises(BadInput, match="at least seats"):
        Fair(seats=4, size=3)


def test_a_game_is_secret_unless_it_says_otherwise():
    game = Pennies()
    told = [game.announce(game.start(), 0, "heads", viewer) for viewer in (0, 1, None)]
    assert game.secret
    assert told == ["heads", None, None]
    assert not Nim.secret
    assert Nim().announce(Pile(7), 0, "2", None) == "2"


def test_a_game_knows_which_optional_methods_it_has():
    assert (Guess().chance, Nim().chance) == (True, False)
    assert (Nim().supplies("sample"), Pennies().supplies("sample")) == (True, False)


def test_chance_rolls_by_its_odds():
    class Loaded(Guess):
        def odds(self, state):
            return {"J": 0.9, "Q": 0.1}

    game, rng = Loaded(), Random(1)
    assert 850 < sum(game.roll(game.start(), rng) == "J" for _ in range(1000)) < 950


def test_a_game_without_pictures_gets_text_and_buttons():
    view = {"card": "?", "guess": None}
    assert Guess().text(view, ()) == 'card: "?"\nguess: null'
    assert [action.move for action in Guess().scene(view, ["J", "Q"]).actions] == ["J", "Q"]


def test_a_game_without_positions_says_so():
    with pytest.raises(BadInput, match="Grab can only begin at its usual start"):
        Grab().read_position("x")


@dataclasses.dataclass(frozen=True)
class AsDataclass:
    left: int
    turn: int
    gone: tuple[int, ...]


class AsStruct(msgspec.Struct, frozen=True):
    left: int
    turn: int
    gone: tuple[int, ...]


@pytest.mark.parametrize("kind", [Pile, AsDataclass, AsStruct])
def test_an_open_game_rebuilds_any_kind_of_state_from_its_view(kind):
    class Open(OpenGame[kind]):
        start = movers = moves = play = scores = None

    state = kind(5, 1, (2,))
    view = json.loads(json.dumps(Open().view(state, None)))
    assert view == {"left": 5, "turn": 1, "gone": [2]}
    assert Open().sample(view) == state


def test_a_game_cannot_be_made_without_the_required_methods():
    class Empty(Game):
        pass

    with pytest.raises(TypeError, match="movers"):
        Empty()
