import tracemalloc
from dataclasses import replace
from random import Random
from threading import Timer

import pytest

from plyground import Playthrough, ask, load_agent, load_game
from plyground.testing import check_agent
from tests.plugins.agents.toys import Die, Heap, Lottery, Pennies
from tests.plugins.agents.turns import turn_after
from tests.plyground.native.heap import NativeHeap

BOTH = pytest.mark.parametrize("native", [True, False], ids=["native", "plain"])


def think(options, turn):
    return ask(load_agent(f"mcts:{options}", turn.game), turn)


@pytest.mark.parametrize(
    "game",
    [
        *map(load_game, ["othello", "checkers", "tictactoe", "pig", "kuhn", "rps", "set"]),
        Heap(seats=1),
        Heap(seats=3),
        Die(),
        Pennies(),
    ],
    ids=lambda game: f"{game.title}-{game.seats}",
)
def test_it_keeps_the_contract(game):
    check_agent("mcts:simulations=5", game, plies=200 if game.supplies("kernel") else 12)


def test_it_objects_to_a_game_that_it_cannot_search():
    with pytest.raises(ValueError, match="needs sample"):
        load_agent("mcts", Lottery())


@pytest.mark.parametrize(
    "game", [NativeHeap(size=9), Heap(size=9), Heap(size=9, seats=3)], ids=repr
)
def test_it_credits_the_right_seat_where_seats_do_not_alternate(game):
    choice = think("simulations=500", turn_after(game, "1"))
    assert choice.thought.pv == ("2",) * 4
    assert choice.thought.score > 0.8 * (game.seats - 1)


def test_it_finds_the_only_move_that_holds_at_tic_tac_toe():
    choice = think("simulations=3000", turn_after(load_game("tictactoe"), "a1"))
    assert choice.move == "b2"
    assert sum(each.visits for each in choice.thought.candidates) == choice.thought.nodes == 3000


def test_it_averages_over_chance():
    game = load_game("pig")
    assert think("simulations=60", turn_after(game, " ".join(["roll 6"] * 12))).move == "hold"


@pytest.mark.parametrize("name", ["othello", "checkers"])
def test_more_playouts_beat_fewer(name):
    game, wins = load_game(name), 0
    for seed in range(10):
        seat = seed % 2
        agents = [load_agent(f"mcts:simulations={300 if s == seat else 10}", game) for s in (0, 1)]
        scores = Playthrough(game).finish(agents, Random(seed))
        wins += scores[seat] > scores[1 - seat]
    assert wins >= 8


@BOTH
def test_exploration_spreads_the_visits(native):
    turn = turn_after(NativeHeap(size=9))
    keen, curious = (
        think(f"simulations=400,exploration={c},native={native}", turn).thought for c in (0.7, 50)
    )
    assert keen.candidates[1].visits < 50 and curious.candidates[1].visits > 150


@BOTH
def test_a_seed_repeats_the_search(native):
    game, options = load_game("othello"), f"simulations=30,native={native}"
    first, again, other = (think(options, turn_after(game, seed=s)).thought for s in (1, 1, 2))
    assert first.candidates == again.candidates != other.candidates


@BOTH
def test_the_tree_is_kept_for_the_next_move_but_not_across_a_takeback(native):
    game = NativeHeap(size=40)
    agent = load_agent(f"mcts:simulations=200,native={native}", game)

    def visits(moves):
        return sum(each.visits for each in ask(agent, turn_after(game, moves)).thought.candidates)

    assert visits("") == 200
    assert 200 < visits("2 2") < 400
    assert visits("2 1") == 200


def test_a_first_search_by_evaluation_claims_no_kept_playouts():
    assert think("simulations=3", turn_after(load_game("chess"), "")).thought.note is None


def test_a_kept_subtree_is_the_same_once_it_has_been_moved():
    game = load_game("othello")
    agent = load_agent("mcts:simulations=5000", game)
    line, tree = ask(agent, turn_after(game)).thought.pv, agent._tree

    def below(at):
        return tree.nodes[at].tolist()[:3], [below(child) for child in tree._children(at)]

    turn = turn_after(game, " ".join(line[:2]))
    before = below(tree._find(turn, game.kernel().pack(turn.state)))
    tree.move_to(turn)
    assert below(0) == before and before[0][1] > 100


def test_a_full_native_tree_stops_growing_and_the_search_goes_on():
    game = load_game("othello")
    agent = load_agent("mcts:simulations=40000,memory=1", game)
    assert ask(agent, turn_after(game)).thought.nodes == 40000
    nodes, used = agent._tree.nodes, agent._tree.context["used"]
    assert nodes.nbytes <= 1 << 20 and len(nodes) - 64 <= used <= len(nodes)


@pytest.mark.slow
def test_a_plain_tree_keeps_within_its_memory():
    def held(memory):
        agent = load_agent(f"mcts:simulations=6000,exploration=9,memory={memory}", Heap())
        tracemalloc.start()
        ask(agent, turn_after(Heap(size=22)))
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert held(1) <= 1 << 20 < held(100)


@BOTH
def test_the_root_keeps_to_the_legal_moves(native):
    turn = turn_after(load_game("othello"), legal=("c4", "e6"))
    thought = think(f"simulations=20,native={native}", turn).thought
    assert {each.move for each in thought.candidates} == {"c4", "e6"}


def test_it_knows_that_a_repetition_draws():
    game = load_game("checkers")
    line = Playthrough(game, "B:WK29,K30,K31:BK1")
    for ply, move in enumerate(["1-5", "29-25", "5-1", "25-29"]):
        line.play(ply % 2, move)
    choice = think("simulations=2000", line.turn(0, Random(0)))
    assert (choice.move, choice.thought.score) == ("1-5", 0)


class Endless(Heap):
    def play(self, state, seat, move):
        return state._replace(mover=1 - seat)


def test_a_playout_that_never_ends_is_cut_off_as_a_tie():
    assert think("simulations=4", turn_after(Endless())).thought.score == 0


@BOTH
def test_the_clock_and_a_cancellation_each_end_a_long_search(native):
    options, turn = f"simulations=1000000000,native={native}", turn_after(load_game("checkers"))
    assert think(options, replace(turn, time_left=0.5)).move in turn.legal
    Timer(0.05, turn.cancelled.set).start()
    assert think(options, turn).move in turn.legal
