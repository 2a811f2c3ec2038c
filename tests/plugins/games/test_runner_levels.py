import hashlib
import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from plyground import BadInput, Playthrough, load_game
from plyground_plugins.games.runner.level import CYCLE, ROWS, TICKS_A_SECOND, TILE, build
from plyground_plugins.games.runner.physics import FIRM, IDLE, MOVES, Run, step
from plyground_plugins.games.runner.pieces import PIECES, Piece
from plyground_plugins.games.runner.search import Search
from plyground_plugins.games.runner.seeded import (
    HIGHEST,
    LOWEST,
    REST,
    raised,
    rows_of,
    seeded_level,
)

GAME = load_game("runner")
EVERY_PIECE = sorted({piece for pieces in PIECES.values() for piece in pieces})
MEADOW = (Path(__file__).parents[3] / "examples/levels/meadow.txt").read_text(encoding="utf-8")


def ticks_to_cross(piece, height):
    """From a stand in the middle of the rest before it to one in the rest after, or None."""
    after = height - piece.entry + piece.exit
    columns = ["#" * height] * REST + raised(piece, height) + ["#" * after] * REST
    level = replace(build("", rows_of([*columns[:-1], columns[-1] + "F"])), flag=len(columns))
    start, goal = (column * TILE + TILE // 2 for column in (1, len(columns) - 2))
    assert level.columns[start // TILE].enemies == level.columns[goal // TILE].enemies == ()
    run = Run(start, (ROWS - height) * TILE)
    search = Search(level, run, goal)
    search.advance(20_000)
    if search.reach < goal:
        return None
    for keys in search.way():
        run = step(level, run, keys)
        assert run.end is None
    while run.vx or run.x != goal:  # stop, and edge back to the very middle
        run = step(level, run, IDLE if run.vx else MOVES["left"])
        assert run.end is None
    assert (run.y, run.footing) == ((ROWS - after) * TILE, FIRM)
    return run.tick + CYCLE * bool(level.enemies)


@pytest.mark.parametrize("piece", EVERY_PIECE)
def test_every_piece_can_be_crossed_in_its_own_time_even_after_waiting_for_its_enemies(piece):
    heights = [
        h for h in range(LOWEST, HIGHEST + 1) if LOWEST <= h - piece.entry + piece.exit <= HIGHEST
    ]
    assert heights
    for height in heights:
        assert 0 < ticks_to_cross(piece, height) <= TICKS_A_SECOND * (len(piece.columns) + REST)
    # Nor may the way depend on a bounce off an enemy that a stray shot can take away.
    emptied = Piece(tuple(re.sub("[bhw]", ".", column) for column in piece.columns))
    assert ticks_to_cross(emptied, heights[0])


@pytest.mark.parametrize("columns", [["#", *[""] * 10, "#"], ["#", "#%%%%", "#"]])
def test_the_search_finds_no_way_over_what_is_too_wide_or_too_high(columns):
    assert ticks_to_cross(Piece(tuple(columns)), LOWEST) is None


@pytest.mark.parametrize("difficulty", PIECES)
@pytest.mark.parametrize("length", [24, 37, 160, 400])
def test_a_search_finishes_whole_levels_and_they_have_equally_many_coins(difficulty, length):
    game = load_game("runner", {"level": difficulty, "length": length})
    for seed in range(2):
        match = Playthrough(game)
        match.roll(Random(seed))
        level, run = match.state
        search = Search(level, run, (level.flag + 1) * TILE)
        search.advance(200_000)
        for keys in search.way():
            match.play(0, keys.move)
        assert game.won(match.state)
    for number in range(1, 30):
        rows = seeded_level(number, difficulty, length).rows
        assert [len(row) for row in rows] == [length] * ROWS
        assert ["".join(rows).count(mark) for mark in "oF"] == [length // 4, 1]


def test_a_number_gives_everyone_the_level_that_chance_gave():
    drawn, other = Playthrough(GAME), Playthrough(GAME)
    drawn.roll(Random(1))
    other.roll(Random(2))
    again = Playthrough(load_game("runner", {"number": GAME.view(drawn.state, 0)["layout"]}))
    again.roll(Random(3))
    assert again.state == drawn.state
    assert other.state.level.rows != drawn.state.level.rows


def test_the_levels_change_only_with_the_version_as_stored_runs_name_them_by_number():
    levels = [seeded_level(number, each, 400) for each in PIECES for number in range(1, 6)]
    laid_out = repr([(level.rows, [*map(tuple, level.enemies)]) for level in levels])
    assert (GAME.version, hashlib.sha256(laid_out.encode()).hexdigest()[:12]) == (1, "faa2be425ea9")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"\n\n{text}\n\n; the end".replace("\n", "   \n"),
        lambda text: text.replace(" ", "."),
    ],
)
def test_a_level_reads_the_same_however_it_was_saved(resave):
    assert GAME.read_position(resave(MEADOW.partition("wasp\n")[2])) == GAME.read_position(MEADOW)


def test_a_small_level_stands_on_the_bottom_and_goes_on_as_it_ends():
    state = GAME.read_position("o\n\n@ F\n###")
    assert state.level.rows[-4:] == ("o" + "." * 23, "." * 24, "..F" + "." * 21, "#" * 24)
    assert (state.run.x, state.run.y) == (24, 11 * TILE)
    assert GAME.sample(GAME.view(state, None)) == state


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("; nothing\n", "has no tiles"),
        ("  F\n###", "no start; mark it with @"),
        ("@\n###", "no flag; mark it with F"),
        ("; two\n@ @F\n####", "line 2, column 3: a second start; the first is at line 2, column 1"),
        ("F @\n###", "line 1, column 1: the flag must be to the right"),
        ("@ F\n ##", "line 1, column 1: the start has nothing to stand on"),
        ("@  F\n#h##", "line 2, column 2: the hedgehog has nothing to stand on"),
        ("@ F\n#x#", "line 2, column 2: 'x' is no tile"),
        ("@\tF\n###", "line 1, column 2: a tab is no tile"),
        ("@ F\n" + "#" * 401, "line 2 has 401 tiles, and the limit is 400"),
        ("@ F" + "\n###" * 12, "13 rows"),
        ("@F" + "w" * 101 + "\n##", "101 enemies"),
    ],
)
def test_a_faulty_level_is_refused_with_the_place_and_the_cause(text, words):
    with pytest.raises(BadInput, match=words):
        GAME.read_position(text)
