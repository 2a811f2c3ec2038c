from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from random import Random

import pytest

from plyground import CHANCE, BadInput, Playthrough, load_agent, load_game
from plyground.playthrough import follow
from plyground.testing import check_agent, check_game
from plyground_plugins.games.minesweeper.clues import read
from plyground_plugins.games.minesweeper.field import LEVELS, Field, cells
from plyground_plugins.games.minesweeper.guessing import best_guess
from plyground_plugins.games.minesweeper.layouts import Layouts
from tests.harness import json_lines, plyground

GAME, EXPERT = load_game("minesweeper"), load_game("minesweeper", {"level": "expert"})
WALL = "e1 e2 e3 e4 e5 e6 e7 e8 e9 i9"


def walled():
    return GAME.play(GAME.play(GAME.start(), 0, "a1"), CHANCE, WALL)


def positions(field, seeds):
    """Fields in play, with a few cells opened here and there."""
    for rng in map(Random, range(seeds)):
        order = rng.sample(range(len(field.names)), len(field.names))
        mines, shown = sum(1 << cell for cell in order[: field.mines]), "." * len(order)
        for cell in order[field.mines :][: rng.randint(2, 7)]:
            shown = field.opened(shown, mines, cell)
        if "*" not in shown:
            yield shown


def brute_force(field, shown):
    hidden = [1 << cell for cell, mark in enumerate(shown) if mark == "."]
    numbers = [(field.around[cell], int(mark)) for cell, mark in enumerate(shown) if mark != "."]
    every = map(sum, combinations(hidden, field.mines))
    return [m for m in every if all((m & near).bit_count() == count for near, count in numbers)]


def risk_by_cell(layouts):
    return {cell: risk for box, risk in layouts.risks().items() for cell in cells(box)}


@pytest.mark.parametrize(
    ("level", "size"),
    [("beginner", (9, 9, 10)), ("intermediate", (16, 16, 40)), ("expert", (30, 16, 99))],
)
def test_the_levels_have_the_classic_sizes(level, size):
    game = load_game("minesweeper", {"level": level})
    state = game.play(game.start(), 0, "a1")
    rows, mines = game.view(state, 0)["rows"], set(game.roll(state, Random(0)).split())
    assert (len(rows[0]), len(rows), len(mines)) == size


def test_an_unknown_level_is_refused_by_name():
    with pytest.raises(BadInput, match="'level' must be one of beginner, intermediate, expert"):
        load_game("minesweeper", {"level": "easy"})


def test_only_the_first_cell_is_spared_and_nobody_is_told_the_layout():
    state = GAME.play(GAME.start(), 0, "e5")
    laid = {name for seed in range(200) for name in GAME.roll(state, Random(seed)).split()}
    assert laid == {*GAME.field.names} - {"e5"}
    assert [GAME.announce(state, CHANCE, WALL, viewer) for viewer in (0, None)] == [None, None]


def test_a_blank_opens_its_whole_region():
    rows = GAME.view(walled(), 0)["rows"]
    assert rows == ["0" * 9] * 3 + ["233333332"] + ["." * 9] * 5
    assert GAME.scores(walled()) == [36]


def test_a_mine_loses_and_the_last_safe_cell_wins_and_either_shows_the_mines():
    lost, won = GAME.play(walled(), 0, "e2"), GAME.play(walled(), 0, "i1")
    assert (GAME.movers(lost), GAME.won(lost), GAME.scores(lost)) == ((), False, [36])
    assert GAME.view(lost, None)["rows"][4::4] == ["*X*******", "........*"]
    assert (GAME.movers(won), GAME.won(won), GAME.scores(won)) == ((), True, [71])
    assert GAME.view(won, None)["rows"][4::4] == ["*********", "00000001*"]


def test_every_hidden_cell_can_be_flagged():
    legal = GAME.moves(walled(), 0)
    assert GAME.scene(GAME.view(walled(), 0), legal).flaggable == tuple(legal)


@pytest.mark.parametrize("field", [Field(5, 4, 5), Field(11, 2, 5), Field(4, 4, 8)], ids=repr)
def test_counts_and_probabilities_are_those_of_brute_force(field):
    for shown in positions(field, 60):
        every, known = brute_force(field, shown), read(field, shown)
        layouts = Layouts(known)
        assert layouts.count == len(every)
        found = risk_by_cell(layouts)
        found |= dict.fromkeys(cells(known.safe), 0) | dict.fromkeys(cells(known.mined), 1)
        counts = Counter(cell for mines in every for cell in cells(mines))
        hidden = [cell for cell, mark in enumerate(shown) if mark == "."]
        assert found == {cell: counts[cell] / len(every) for cell in hidden}
        if len(every) < 100:
            assert sorted(layouts) == sorted(every)


def test_layouts_are_drawn_fairly():
    field, rng = Field(11, 2, 5), Random(0)
    cases = [(s, every) for s in positions(field, 30) if len(every := brute_force(field, s)) > 10]
    for shown, every in sorted(cases, key=lambda case: len(case[1]))[:5]:
        layouts = Layouts(read(field, shown))
        drawn = Counter(layouts.draw(rng) for _ in range(100 * len(every)))
        assert drawn.keys() == set(every)
        assert 60 < min(drawn.values()) <= max(drawn.values()) < 140


def test_a_sample_fits_every_number_even_when_cells_are_opened_all_over_the_field():
    match, rng, field = Playthrough(EXPERT), Random(0), LEVELS["expert"]
    match.play(0, "h15")
    match.roll(rng)
    while match.movers:
        state = match.state
        mines = EXPERT.sample(EXPERT.view(state, 0), rng).mines
        assert mines.bit_count() == 99
        for cell, mark in enumerate(state.shown):
            if mark != ".":
                assert (mines >> cell & 1, (mines & field.around[cell]).bit_count()) == (
                    0,
                    int(mark),
                )
        safe = [m for m in EXPERT.moves(state, 0) if not state.mines >> field.numbers[m] & 1]
        match.play(0, rng.choice(safe))


def test_the_endgame_guess_wins_as_often_as_a_plain_search_can():
    field = Field(4, 3, 4)

    @cache
    def wins(every, cell=None):
        parts = defaultdict(list)
        if cell is None:
            return 1 if len(every) == 1 else max(wins(every, cell) for cell in range(12))
        for mines in every:
            if not mines >> cell & 1:
                parts[(mines & field.around[cell]).bit_count()].append(mines)
        return sum(wins(tuple(part)) for part in parts.values() if len(part) < len(every))

    guesses = 0
    for shown in positions(field, 60):
        layouts = Layouts(known := read(field, shown))
        if not known.safe and 1 < layouts.count <= 40:
            every = tuple(brute_force(field, shown))
            assert wins(every, best_guess(field, layouts, risk_by_cell(layouts))[0]) == wins(every)
            guesses += 1
    assert guesses > 10


def test_sweeper_dies_only_on_a_guess_whose_risk_it_has_shown():
    agent, batches, losses = load_agent("sweeper", EXPERT), 0, 0
    for rng in map(Random, range(12)):
        match = Playthrough(EXPERT)
        while match.movers:
            choice = agent.choose(turn := match.turn(0, rng))
            follow(match, turn, choice, rng)
            batches += bool(choice.then)
        if not EXPERT.won(match.state):
            losses += 1
            guess = choice.thought.candidates[0]
            assert (choice.then, guess.move) == ((), match.state.last)
            assert 0 < guess.score < 1
            assert guess.note.startswith("mine ")
    assert batches and 0 < losses < 12


def test_expert_and_its_agent_keep_the_contract():
    check_game(EXPERT, playouts=2)
    check_agent("sweeper", EXPERT, playouts=4)


@pytest.mark.slow
def test_match_counts_the_games_that_were_won():
    command = "match", "minesweeper", "--games", 4, "--seed", 1, "--no-save"
    [good], [bad] = json_lines(*command, "best"), json_lines(*command, "random")
    assert good["wins"][0] >= 2
    assert (good["best_scores"], bad["wins"], bad["draws"]) == ([71], [0], 0)


def test_the_terminal_says_that_a_game_was_lost():
    typed = "\n".join([*GAME.field.names, "n", ""])
    played = plyground("play", "minesweeper", "--terminal", stdin=typed, check=False)
    assert " loses with score " in played.stdout


def test_giving_up_keeps_the_score_and_shows_the_mines_but_is_no_win():
    end = GAME.forfeit(walled(), 0)
    view = GAME.view(end, 0)
    assert view["rows"][4:] == ["*" * 9, *["." * 9] * 3, "." * 8 + "*"]
    assert (GAME.movers(end), GAME.scores(end), GAME.won(end)) == ((), [36], False)
    assert GAME.text(view, ()).endswith("Given up; safe cells left: 35")
