from itertools import islice
from random import Random

import pytest

from plyground import CHANCE, BadInput, Playthrough, ask, load_agent, load_game, load_problem
from plyground.testing import check_agent, check_game
from plyground_plugins.games.sudoku import making, techniques
from plyground_plugins.games.sudoku.bands import plain
from plyground_plugins.games.sudoku.grid import NAMES, written

LEVELS = "easy", "medium", "hard", "expert"
PUZZLE = load_problem("sudoku").example
SOLO, RACE = load_game("sudoku"), load_game("sudoku", {"seats": 3})
SOLUTION = SOLO.read_position(PUZZLE).solution


def advice(match, level=8, seat=0):
    return ask(load_agent(f"best:level={level}", match.game), match.turn(seat, Random(1)))


def deductions(puzzle):
    sheet = techniques.Sheet(puzzle)
    while "." in sheet.grid:
        finding = next(each for way in techniques.TECHNIQUES for each in way(sheet))
        yield sheet, finding
        sheet.follow(finding)


@pytest.mark.parametrize("spare", [False, True])
@pytest.mark.parametrize("level", LEVELS)
def test_a_puzzle_has_one_solution_and_needs_the_techniques_of_its_level(level, spare, monkeypatch):
    if spare:
        monkeypatch.setitem(making._TRIES, level, 0)
    made = [making.make(level, Random(seed)) for seed in range(3)]
    assert len({*made}) == 3
    for puzzle, solution in made:
        assert [*plain.solutions(plain.board_of(puzzle))] == [solution]
        assert making.grade(puzzle) == level
        used = {finding.technique for _, finding in deductions(puzzle)}
        beyond_singles = used - {"hidden single", "naked single"}
        assert bool(beyond_singles) == (level in ("hard", "expert"))
        assert bool(beyond_singles - {"pointing", "claiming"}) == (level == "expert")


@pytest.mark.slow
def test_no_technique_ever_contradicts_the_solution():
    rng, used = Random(1), set()
    for puzzle, solution in (making.make("expert", rng) for _ in range(25)):
        for sheet, easiest in deductions(puzzle):
            for way in techniques.TECHNIQUES[: 2 if easiest.fills else None]:
                for technique, why, fills, strikes in islice(way(sheet), 3):
                    used.add(technique)
                    assert not fills or solution[fills[0]] == fills[1], why
                    for digit, cells in strikes:
                        assert digit not in (solution[c] for c in range(81) if cells >> c & 1), why
    assert len(used) == 12


def test_the_hint_solves_an_expert_puzzle_and_says_why_at_each_cell():
    match, thoughts = Playthrough(SOLO, PUZZLE), []
    while match.movers:
        choice = advice(match)
        assert choice.wait == 0 and choice.move[-1] in choice.thought.note
        thoughts.append(choice.thought)
        match.play(0, choice.move)
    assert len(thoughts) == PUZZLE.count(".")
    assert SOLO.won(match.state) and SOLO.scores(match.state) == [81]
    assert "fits nowhere else in" in thoughts[0].note
    assert any("which rules" in thought.note for thought in thoughts)


@pytest.mark.parametrize(
    ("digit", "why"), [("6", "row 1 has another at r1c3"), ("8", "cannot be finished")]
)
def test_the_hint_points_out_a_wrong_entry(digit, why):
    match = Playthrough(SOLO, PUZZLE)
    assert SOLUTION[0] != digit
    match.play(0, f"r1c1={digit}")
    choice = advice(match)
    assert (choice.move, choice.thought.rule) == ("r1c1=", "wrong entry")
    assert why in choice.thought.note


def test_the_picture_shows_a_clash_but_not_whether_an_entry_is_right():
    def reds(digit):
        state = SOLO.play(SOLO.read_position(PUZZLE), 0, f"r1c1={digit}")
        scene = SOLO.scene(SOLO.view(state, 0), SOLO.moves(state, 0))
        return sum(getattr(shape, "fill", "") == "bad" for shape in scene.shapes)

    assert reds("6") > reds("8") == reds(SOLUTION[0]) == 0


def test_clues_cannot_be_changed_and_only_entries_can_be_rubbed_out():
    state = SOLO.play(SOLO.read_position(PUZZLE), 0, "r1c1=2")
    moves = SOLO.moves(state, 0)
    assert [move for move in moves if move.endswith("=")] == ["r1c1="]
    assert not any(move.startswith("r1c3") for move in moves)
    assert SOLO.play(state, 0, "r1c1=") == SOLO.read_position(PUZZLE)


def test_a_race_keeps_the_contract():
    check_game(RACE, playouts=3, plies=5)
    check_agent("deducer:level=3", RACE, playouts=1, plies=20)


def test_rivals_and_spectators_see_progress_but_no_digit():
    start = RACE.read_position(PUZZLE)
    one, other = RACE.play(start, 0, "r1c1=1"), RACE.play(start, 0, "r2c2=2")
    for viewer in 1, None:
        assert RACE.view(one, viewer) == RACE.view(other, viewer) != RACE.view(start, viewer)
        assert RACE.announce(start, 0, "r1c1=1", viewer) is None
    assert SOLUTION not in str(RACE.view(one, 0))
    assert SOLO.announce(SOLO.start(), CHANCE, f"{PUZZLE} {SOLUTION}", 0) is None


def test_guessing_costs_points_and_whoever_leaves_comes_last():
    state = RACE.read_position(PUZZLE)
    state = RACE.play(RACE.play(state, 0, f"r1c1={SOLUTION[0]}"), 1, "r1c1=6")
    clues = 81 - PUZZLE.count(".")
    assert RACE.scores(state) == [clues + 1, clues - 1, clues]
    state = RACE.forfeit(state, 0)
    assert RACE.movers(state) == (1, 2)
    assert RACE.scores(state) == [clues - 2, clues - 1, clues]


def test_the_first_to_finish_ends_the_race():
    state = RACE.play(
        RACE.read_position(written(SOLUTION, 80, ".")), 2, f"{NAMES[80]}={SOLUTION[80]}"
    )
    assert (RACE.movers(state), RACE.scores(state)) == ((), [80, 80, 81])


@pytest.mark.parametrize("name", ["sudoku", "sliding"])
def test_a_higher_level_wins_the_race(name):
    game = load_game(name, {"seats": 2})
    agents = [load_agent(f"best:level={level}", game) for level in (2, 5)]
    slow, quick = Playthrough(game).finish(agents, Random(1))
    assert slow < quick


@pytest.mark.parametrize(
    ("position", "fault"),
    [
        ("." * 81, "several solutions"),
        ("8" + PUZZLE[1:], "no solution"),
        (SOLUTION, "already solved"),
        (f"{PUZZLE}\n{PUZZLE}", "one Sudoku"),
    ],
)
def test_a_position_must_be_one_proper_puzzle(position, fault):
    with pytest.raises(BadInput, match=fault):
        SOLO.read_position(position)
