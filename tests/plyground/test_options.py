import math
from collections.abc import Callable
from typing import Literal

import pytest

from plyground import Agent, BadInput, option
from plyground.options import (
    configure,
    configure_written,
    describe_options,
    read_options,
    split_options,
)


class Tunable(Agent):
    depth: int = option(3, "Moves ahead", least=1, most=9)
    time: float | None = option(None, "Seconds", least=0)
    style: Literal["calm", "wild"] = "calm"
    ponder: bool = False
    weights: tuple[int, ...] = option((1,), "Weights", most=5)
    judge: str | Callable[[], float] = "material"

    def choose(self, turn):
        return turn.legal[0]


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("depth", 0, "a whole number from 1 to 9"),
        ("depth", True, "a whole number from 1 to 9"),
        ("depth", "3", "a whole number from 1 to 9"),
        ("time", math.nan, "a number of at least 0"),
        ("time", math.inf, "a number of at least 0"),
        ("style", "odd", "one of calm, wild"),
        ("ponder", 1, "true or false"),
        ("weights", [1, 6], "a list, each a whole number of at most 5"),
    ],
)
def test_a_wrong_value_is_refused_with_the_field_and_what_is_allowed(name, value, allowed):
    with pytest.raises(BadInput) as refusal:
        configure(Tunable, {name: value})
    assert str(refusal.value) == f"option {name!r} must be {allowed}, not {value!r}"


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(BadInput, match="unknown option 'dept'; did you mean 'depth'"):
        configure(Tunable, {"dept": 2})


def test_values_take_their_declared_types():
    agent = configure(Tunable, {"weights": [2, 3], "time": 1, "judge": math.sqrt})
    assert (agent.weights, type(agent.time), agent.judge) == ((2, 3), float, math.sqrt)


def test_options_are_described_for_clients():
    depth, _, style, *_ = describe_options(Tunable)
    assert (depth.default, depth.help, depth.least, depth.most) == (3, "Moves ahead", 1, 9)
    assert style.choices == ("calm", "wild")


def test_an_option_needs_a_default():
    class Needy(Tunable):
        key: str

    with pytest.raises(TypeError, match="'key' of Needy needs a default"):
        Needy(key="a")


def test_typed_values_are_json_or_else_text():
    typed = "a=3,b=.5,auto-draw=False,d=[1,2],e=O,f=,g=NaN"
    assert read_options(split_options(typed)) == {
        "a": 3,
        "b": 0.5,
        "auto_draw": False,
        "d": [1, 2],
        "e": "O",
        "f": "",
        "g": "NaN",
    }


@pytest.mark.parametrize("text", ["true", "True", "12", "1.50", "[1]", "null"])
def test_an_option_that_takes_text_gets_what_was_typed(text):
    class Worded(Agent):
        word: str = ""
        level: Literal["1", "2"] = "1"
        hint: str | None = None
        depth: int = 1

        def choose(self, turn): ...

    made = configure_written(Worded, f"word={text},level=2,hint=null,depth=2")
    assert (made.word, made.level, made.hint, made.depth) == (text, "2", None, 2)
    assert configure_written(Worded, 'word="in quotes"').word == "in quotes"


@pytest.mark.parametrize("pair", ["depth", "=3"])
def test_a_pair_needs_a_key_and_an_equals_sign(pair):
    with pytest.raises(BadInput, match="key=value"):
        read_options([pair])
