from itertools import product
from random import Random

import pytest

from plyground import BadInput, Line, Playthrough, load_agent, load_game
from plyground.testing import check_agent, check_game
from plyground_plugins.games.tictactoe import TicTacToe
from plyground_plugins.games.tictactoe.agent import advice
from tests.plugins.games.lines import after, legal, perft, scene_of

GAME = TicTacToe()


def test_there_are_255168_games():
    assert perft(GAME, GAME.start(), 9) == 255_168


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        ("a1 a2 b1 b2 c1", [1, 0]),
        ("a1 c1 a2 b2 c3 a3", [0, 1]),
        ("b2 a1 c1 a3 a2 c2 b1 b3 c3", [0.5, 0.5]),
    ],
)
def test_three_in_a_row_wins_and_a_full_board_draws(moves, scores):
    state = after(GAME, moves)
    assert GAME.movers(state) == ()
    assert GAME.scores(state) == scores


def test_seat_0_starts_with_the_chosen_mark():
    game = TicTacToe(first="O")
    assert game.sides == ("O", "X")
    assert game.view(after(game, "c1"), None) == {"board": "..O......", "turn": "X", "last": "c1"}
    assert game.scores(after(game, "a1 a2 b1 b2 c1")) == [1, 0]
    check_game(game)


def test_the_positions_that_read_are_exactly_those_that_can_arise():
    reached, frontier = set(), [GAME.start()]
    while frontier:
        state = frontier.pop()
        if state.board not in reached:
            reached.add(state.board)
            frontier += [GAME.play(state, 0, move) for move in legal(GAME, state)]

    def reads(board):
        try:
            return GAME.read_position(board)
        except BadInput:
            return None

    assert set(filter(reads, map("".join, product("XO.", repeat=9)))) == reached
    assert len(reached) == 5478


def test_a_position_may_be_written_in_rows():
    assert GAME.read_position("x--/-o-/--x") == ("X...O...X", "O", None)


@pytest.mark.parametrize(
    ("position", "why"),
    [("XO", "nine squares"), ("XX.......", "X moves first"), ("XXXOO.O..", "three in a row")],
)
def test_a_bad_position_is_refused_with_the_reason(position, why):
    with pytest.raises(BadInput, match=why):
        GAME.read_position(position)


def test_text_shows_the_board_with_coordinates():
    view = GAME.view(after(GAME, "c1 b2"), 0)
    assert GAME.text(view, ()) == "   a b c\n1  . . X\n2  . O .\n3  . . ."


def test_the_scene_strikes_through_the_winning_line():
    scene = scene_of(GAME, after(GAME, "a1 a2 b1 b2 c1"))
    (line,) = (shape for shape in scene.shapes if isinstance(shape, Line))
    assert line.points == tuple(spot.centre for spot in scene.trace("a1-c1"))
    assert scene.caption == "X has three in a row"


@pytest.mark.parametrize("first", "XO")
@pytest.mark.parametrize("seat", [0, 1])
def test_the_rules_agent_never_loses_however_its_ties_are_broken(seat, first):
    game = TicTacToe(first=first)

    def results(state):
        if not (movers := game.movers(state)):
            return {game.scores(state)[seat]}
        moves = advice(state.board, state.turn)[1] if movers == (seat,) else legal(game, state)
        return set().union(*(results(game.play(state, movers[0], move)) for move in moves))

    assert results(game.start()) == {0.5, 1}


@pytest.mark.parametrize(
    ("position", "rule", "moves"),
    [
        ("XX./OO./...", "win", "c1"),
        ("XX./.O./...", "block", "c1"),
        ("XO./.X./..O", "fork", "a2 a3"),
        ("X../.O./..X", "block a fork", "b1 a2 c2 b3"),
        ("X../.../...", "centre", "b2"),
        ("O../.X./...", "opposite corner", "c3"),
        (".../.X./...", "corner", "a1 c1 a3 c3"),
        ("XOX/.X./OXO", "side", "a2 c2"),
    ],
)
def test_the_rules_agent_names_the_rule_that_it_used(position, rule, moves):
    match = Playthrough(GAME, position)
    choice = load_agent("rules", GAME).choose(match.turn(*match.movers, Random(0)))
    assert choice.thought.rule == rule
    assert choice.move in moves.split()


def test_the_rules_agent_keeps_the_contract():
    check_agent("rules", GAME, playouts=6)


def test_the_rules_agent_declines_other_games():
    with pytest.raises(BadInput, match="only tic-tac-toe"):
        load_agent("rules", load_game("othello"))
