import dataclasses
import itertools
import math
import re

import pytest
from msgspec.structs import replace

from plyground import CHANCE, Action, Card, Disc, Game, Line, Spot, Sprite
from plyground.testing import check_game
from tests.plyground.toys import Deal, Grab, Guess, Nim, Pennies, Pile


def altered(base, **members):
    return type("Altered", (base,), members)


def fault(game, **arguments):
    with pytest.raises(AssertionError) as failure:
        check_game(game, **arguments)
    return str(failure.value)


#: Gives another number at each call, as a clock or a global generator would.
tick = itertools.count().__next__


@pytest.mark.parametrize("game", [Nim(), Nim(seats=1), Nim(seats=4), Guess(), Pennies(), Grab()])
def test_a_sound_game_of_each_kind_passes(game):
    assert check_game(game) is None


RULES = {
    "no end in 5 moves": altered(Nim, move_limit=5, play=lambda _, state, seat, move: state),
    "must return a tuple": altered(Nim, movers=lambda _, state: [state.turn]),
    "different seats below 2": altered(Nim, movers=lambda _, state: (2,)),
    "or CHANCE alone": altered(Guess, movers=lambda _, state: (CHANCE, 0)),
    "has no moves": altered(Nim, moves=lambda *_: []),
    "not generator": altered(Nim, moves=lambda *_: (move for move in "1")),
    "must be short strings": altered(Nim, moves=lambda *_: [1]),
    "the empty string": altered(Nim, moves=lambda *_: [""]),
    "same move twice": altered(Nim, moves=lambda *_: ["1", "1"]),
    "moves() differs": altered(Nim, moves=lambda *_: ["1", "2"][:: (-1) ** tick()]),
    "two different states": altered(Nim, play=lambda *_: Pile(tick())),
    "replay differs after 0": altered(Nim, start=lambda _: Pile(5 + tick() % 2)),
    "immutable and hashable": altered(Nim, start=lambda _: Pile(7, 0, [])),
    "compare by value": altered(Nim, start=lambda _: Pile(7, 0, (object(),))),
    "one finite number": altered(Nim, scores=lambda *_: [0]),
    "not [nan, 0]": altered(Nim, scores=lambda _, state: [math.nan if state.left else 1, 0]),
    "ZeroDivisionError": altered(Nim, scores=lambda _, state: [1 / state.left, 0]),
    "'evaluate' gave 1000000": altered(Nim, evaluate=lambda *_: 10**6),
    "'odd' gave None": altered(Nim, evaluations=lambda _: {"odd": lambda state, seat: None}),
    "a name for each seat": altered(Nim, sides=("Solo",)),
    "changes when read back": altered(Nim, read_position=lambda *_: Pile(1)),
    "loses moves": altered(Nim, write_position=lambda *_: "1 0"),
    "must raise BadInput": altered(Nim, read_position=lambda _, t: Pile(*map(int, t.split()))),
    "forfeited is a mover": altered(Nim, forfeit=lambda _, state, seat: state),
}
CHANCE_AND_TRAITS = {
    "odds sum to 0.9": altered(Guess, odds=lambda *_: {"J": 0.45, "Q": 0.45}),
    "above 0": altered(Guess, odds=lambda *_: {"J": 1, "Q": 0}),
    "odds() does not list": altered(Guess, roll=lambda *_: "A"),
    "must be a string": altered(Guess, roll=lambda *_: 6),
    "only from the generator": altered(Guess, roll=lambda *_: "JQK"[tick() % 3]),
    "neither odds() nor roll()": altered(Guess, odds=Game.odds),
    "chance never moved": altered(Nim, roll=lambda *_: "6"),
    "so set simultaneous": altered(Pennies, simultaneous=False),
    "never had several movers": altered(Nim, simultaneous=True),
    "so set race": altered(Grab, race=False),
    "a race must also": altered(Grab, simultaneous=False),
    "so set secret": altered(Pennies, secret=False),
}
VIEWS = {
    "['left'] is a set": altered(Nim, view=lambda *_: {"left": {1}}),
    "[0] is a bytes": altered(Nim, view=lambda *_: [b""]),
    "keys are text": altered(Nim, view=lambda *_: {1: 2}),
    "beyond 2**53": altered(Nim, view=lambda *_: 2**60),
    "JSON cannot carry": altered(Nim, view=lambda *_: math.inf),
    "view() differs": altered(Nim, view=lambda *_: tick()),
    "view of a spectator": altered(
        Guess, view=lambda game, state, seat: {0} if seat is None else Guess.view(game, state, seat)
    ),
    "AttributeError": altered(Guess, view=lambda _, state, seat: state.card.lower()),
    "must give the state": altered(Nim, sample=lambda _, view, rng: Pile(view["left"])),
    "does not fit its view": altered(Guess, sample=lambda *_: Deal()),
    "other legal moves": altered(
        Guess,
        moves=lambda _, state, seat: ["A"] if state.card == "A" else ["J"],
        sample=lambda *_: Deal("A"),
    ),
    "unhashable": altered(Guess, infoset=lambda _, view: view),
    "text() gave None": altered(Nim, text=lambda *_: None),
    "control character": altered(Nim, text=lambda *_: "\x1b[31mred"),
}
peeked = {}
LEAKS = {
    "leaks to seat 1 through the view": altered(
        Guess,
        view=lambda game, state, seat: Guess.view(game, state, 0 if seat else seat),
        sample=Game.sample,
    ),
    "leaks to a spectator through the view": altered(
        Guess, view=lambda game, state, seat: Guess.view(game, state, seat or 0)
    ),
    "leaks to seat 0 through the view": altered(
        Pennies,
        view=lambda game, state, seat: state if seat == 0 else Pennies.view(game, state, seat),
    ),
    "through the legal moves": altered(
        Guess, moves=lambda _, state, seat: sorted("JQK", key=state.card.__eq__), sample=Game.sample
    ),
    "through the movers": altered(
        Guess,
        movers=lambda game, state: () if state.card == "K" else Guess.movers(game, state),
        sample=Game.sample,
    ),
    "through the text": altered(
        Guess,
        view=lambda game, state, seat: (
            peeked.update(card=state.card) or Guess.view(game, state, seat)
        ),
        text=lambda *_: f"card: {peeked['card']}",
    ),
    "hides whether chance played": altered(
        Guess, announce=lambda _, state, seat, move, viewer: move
    ),
    "hides whether seat": altered(Pennies, announce=lambda _, state, seat, move, viewer: move),
    "but in a twin as": altered(Guess, announce=lambda _, state, seat, move, viewer: state.card),
    "needs a twin()": altered(Guess, twin=Game.twin),
    "never varies what is hidden from seat 1": altered(
        Guess, twin=lambda game, state, seat, rng: Guess.twin(game, state, 0 if seat else seat, rng)
    ),
    "never varies anything": altered(Nim, secret=True, twin=lambda _, state, seat, rng: state),
}
BROKEN = RULES | CHANCE_AND_TRAITS | VIEWS | LEAKS


@pytest.mark.parametrize("complaint", BROKEN)
def test_a_broken_game_fails_with_what_is_wrong(complaint):
    assert complaint in fault(BROKEN[complaint]())


SCENES = {
    "no action for the legal move '2'": {"actions": (Action("1"),)},
    "action for the illegal move '3'": {"actions": tuple(map(Action, "123"))},
    "several actions for the move '1'": {"actions": tuple(map(Action, "112"))},
    "clients have no key 'Enter'": {"actions": (Action("1", keys=("Enter",)), Action("2"))},
    "no spot named '2'": {"spots": (Spot("1", 0, 0),)},
    "no spot named 'mine'": {"flaggable": ("mine",)},
    "several spots have the name '1'": {"spots": (Spot("1", 0, 0), Spot("1", 1, 0))},
    "spot '2' is out of sight": {"spots": (Spot("1", 0, 0), Spot("2", 2, 0))},
    "no colour 'crimson'": {"shapes": (Disc(0, 0, 1, fill="crimson"),)},
    "no colour '#fff'": {"art": {"pawn": (Line(((0, 0), (1, 1)), "#fff"),)}},
    "no art named 'pawn'": {"shapes": (Sprite(0, 0, "pawn"),)},
    "no art named 'queen'": {"shapes": (Card(0, 0, art="queen"),)},
    "several shapes have the id 'a'": {"shapes": (Disc(0, 0, 1, id="a"),) * 2},
    "does not survive the wire": {"caption": 5},
    "changes on the wire": {"width": math.nan},
    "has no size": {"height": 0},
    "no such seat": {"turned_for": (2,)},
}


@pytest.mark.parametrize("complaint", SCENES)
def test_a_broken_scene_fails_with_what_is_wrong(complaint):
    def scene(game, view, legal):
        return replace(Nim.scene(game, view, legal), **SCENES[complaint])

    assert complaint in fault(altered(Nim, scene=scene)())


def test_a_move_that_changes_its_state_is_caught():
    @dataclasses.dataclass(unsafe_hash=True)
    class Heap:
        left: int
        turn: int = 0

    def play(game, state, seat, move):
        state.left -= 1
        return state

    game = altered(Nim, start=lambda _: Heap(20), play=play)()
    assert "a method changed the state" in fault(game)


def test_a_failure_gives_the_seed_and_moves_that_repeat_it():
    game = altered(Nim, scores=lambda _, state: [0] * (1 if state.left == 3 else 2))()
    message = fault(game, seed=40)
    seed, moves = re.search(r"seed: (\d+)\nmoves so far: (.*)", message).groups()
    assert 7 - sum(int(step[-1]) for step in moves.split(", ")) == 3
    assert fault(game, seed=int(seed), playouts=1) == message


def test_an_endless_game_passes_when_playouts_are_cut_short():
    endless = altered(Nim, move_limit=50, play=lambda _, state, seat, move: state)()
    assert "no end" in fault(endless)
    assert check_game(endless, plies=20) is None


def test_playouts_can_begin_at_a_position():
    game = altered(Nim, evaluate=lambda _, state, seat: state.left * 1000)()
    check_game(game)
    assert "from '11 1'" in fault(game, position="11 1")


def test_a_long_game_is_drawn_at_few_of_its_states():
    drawn = []

    def text(game, view, legal):
        drawn.append(view["left"])
        return "a pile"

    check_game(altered(Nim, text=text)(size=6000), playouts=1)
    assert 0 in drawn
    assert 20 < len(set(drawn)) < 100
