from functools import cache
from itertools import combinations
from random import Random

import pytest

from plyground import BadInput
from plyground.kernel import UNIT, UNKNOWN
from plyground_plugins.games.checkers import Checkers
from tests.plugins.games.checkers_positions import GAME, scattered
from tests.plugins.games.lines import after, legal, random_states


@pytest.fixture(scope="module")
def kernel():
    return GAME.kernel()


def crowds(count):
    rng = Random(1)
    return [scattered(rng, rng.randint(1, 12), rng.randint(1, 12)) for _ in range(count)]


def assert_agrees(game, state):
    kernel = game.kernel()
    words = kernel.pack(state)
    moves = kernel.legal(words)
    assert sorted(kernel.spell(words, move) for move in moves) == sorted(game.moves(state, 0))
    for move in moves:
        spelt = kernel.spell(words, move)
        assert kernel.after(words, move).tolist() == list(kernel.encode(game.play(state, 0, spelt)))
        assert kernel.call(kernel.quiet, words, move) == ("x" not in spelt)


@pytest.mark.parametrize("auto_draw", [True, False])
def test_the_kernel_follows_whole_games(auto_draw):
    game, rng = Checkers(auto_draw=auto_draw), Random(1)
    for _ in range(10):
        for state in random_states(game, rng):
            assert_agrees(game, state)


def test_the_kernel_has_the_same_moves_in_scattered_positions():
    for state in crowds(1500):
        assert_agrees(GAME, state)


def test_a_king_has_a_move_for_every_route_through_nine_pieces(kernel):
    state = GAME.read_position("B:W6,7,8,14,15,16,22,23,24:BK4")
    assert max(move.count("x") for move in legal(GAME, state)) == 9
    assert_agrees(GAME, state)


def test_no_position_has_more_moves_than_the_kernel_allows_for(kernel):
    """A jumper keeps to one of four lattices, each like the dark squares of a 4 by 4 board."""
    spots = [(x, y) for x in range(4) for y in range(4) if (x + y) % 2]
    links = [
        (a, b)
        for (a, (x, y)), (b, (u, v)) in combinations(enumerate(spots), 2)
        if abs(x - u) == abs(y - v) == 1
    ]
    onward = [
        [(1 << link, a + b - at) for link, (a, b) in enumerate(links) if at in (a, b)]
        for at in range(8)
    ]

    @cache
    def paths(at, prey, blocked):
        jumps = [(link, to) for link, to in onward[at] if link & prey and not blocked >> to & 1]
        return sum(paths(to, prey ^ link, blocked) or 1 for link, to in jumps)

    most = max(
        sum(paths(at, prey, kings ^ 1 << at) for at in range(8) if kings >> at & 1)
        for prey in range(2 ** len(links))
        for kings in range(2**8)
    )
    assert kernel.most_moves >= max(4 * most, 4 * 12)


def test_the_policy_can_choose_every_legal_move_and_no_other(kernel):
    rng = Random(1)
    for state in [*crowds(40), GAME.read_position("W:W5:B1")]:
        words = kernel.pack(state)
        chosen = {kernel.call(kernel.policy, words, rng.getrandbits(64)) for _ in range(200)}
        assert chosen == set(kernel.legal(words) or [UNKNOWN])


def test_hashes_tell_positions_apart_but_not_their_pasts(kernel):
    states = crowds(3000)
    hashes = {kernel.call(kernel.hash, kernel.pack(state)) for state in states}
    assert len(hashes) == len({state.position for state in states})
    first, again = (after(GAME, moves, "B:WK32:BK1") for moves in ("", "1-5 32-28 5-1 28-32"))
    assert kernel.call(kernel.idle, kernel.pack(again)) == len(kernel.earlier(again)) == 4
    assert len({kernel.call(kernel.hash, kernel.pack(state)) for state in (first, again)}) == 1


def test_without_automatic_draws_the_search_is_told_of_none():
    kernel = Checkers(auto_draw=False).kernel()
    assert (kernel.idle, kernel.idle_limit) == (None, 0)


@pytest.mark.parametrize("name", GAME.evaluations())
def test_a_written_evaluation_is_the_same_natively(kernel, name):
    native = kernel.evaluations[name]()
    for state in crowds(500):
        score = kernel.call(native.function, kernel.pack(state), native.weights)
        expected = UNIT * GAME.evaluations()[name](state, state.position.turn)
        assert score == pytest.approx(expected, abs=0.501)


def test_an_impossible_view_never_reaches_native_code(kernel):
    view = GAME.view(GAME.start(), 0) | {"board": "B" * 20 + "w" * 12}
    with pytest.raises(BadInput, match="Black has 20 pieces"):
        kernel.pack(GAME.sample(view))
