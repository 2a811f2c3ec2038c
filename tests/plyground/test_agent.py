import pytest

from plyground import Agent, Choice, Thought
from plyground.agent import IllegalChoice, ask
from tests.plugins.agents.toys import Heap
from tests.plugins.agents.turns import turn_after


def answering(answer):
    class Fixed(Agent):
        def choose(self, turn):
            return answer

    return ask(Fixed(), turn_after(Heap()))


@pytest.mark.parametrize(
    ("answer", "thought"),
    [
        ("2", None),
        (Choice("2", Thought(depth=1)), Thought(depth=1)),
        (("2", Thought(depth=1)), Thought(depth=1)),
        (("2", {"depth": 1}), Thought(depth=1)),
        (("2", "a hunch"), Thought(note="a hunch")),
    ],
)
def test_every_form_of_answer_becomes_a_choice(answer, thought):
    assert answering(answer) == Choice("2", thought)


@pytest.mark.parametrize("answer", ["3", 2, None, ["2"], Choice("3")])
def test_an_illegal_answer_is_refused_with_the_legal_moves(answer):
    with pytest.raises(IllegalChoice, match=r"the legal moves are \['1', '2'\]"):
        answering(answer)


def test_a_row_and_column_is_not_taken_for_a_move_and_a_thought():
    with pytest.raises(IllegalChoice, match=r"chose \(3, 4\)"):
        answering((3, 4))


def test_what_does_not_fit_a_thought_is_kept_as_its_note():
    thought = Thought.read({"score": 1, "depth": "deep", "mood": "calm"})
    assert thought == Thought(score=1.0, note="depth: deep; mood: calm")


def test_the_budget_is_what_was_wanted_unless_the_clock_is_short():
    assert turn_after(Heap()).budget() is None
    assert turn_after(Heap()).budget(5) == turn_after(Heap(), time_left=600.0).budget(5) == 5
    assert turn_after(Heap(), time_left=3.0).budget(5) < 1


@pytest.mark.parametrize(("left", "increment"), [(60.0, 0.0), (1.0, 0.0), (0.5, 10.0)])
def test_spending_the_whole_budget_never_empties_the_clock(left, increment):
    for _ in range(300):
        left -= turn_after(Heap(), time_left=left, increment=increment).budget()
        assert left > 0.1
        left += increment
