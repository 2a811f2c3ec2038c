"""The steps of the textbook agents, and the tree that is made of them."""

import dataclasses
import math
from random import Random

import pytest

from plyground import BadInput, Disc, Line, Rect, Scene, ask, load_agent, load_game, registry
from plyground.theme import is_colour
from plyground_clients.analysis.openings import reach_turn
from plyground_clients.analysis.textbook import Textbook
from plyground_clients.watching.agents import agent_to_watch, watchable, with_defaults
from plyground_clients.watching.search import SearchShow
from plyground_clients.watching.tree.drawing import _cropped
from plyground_clients.watching.tree.follower import Follower

#: Figure 5.2 of Russell and Norvig.
AIMA = "[[3,12,8],[2,4,6],[14,5,2]]"


def follow(game, spec, each=lambda tree, step: None):
    """The finished tree, the choice and the steps."""
    turn, steps = reach_turn(game, None, "", None, 1), []
    tree = Follower(turn)

    def watch(step):
        tree.apply(step)
        steps.append(step)
        each(tree, step)

    agent = load_agent(with_defaults(spec, game, watched=True), game)
    choice = ask(agent, dataclasses.replace(turn, watch=watch))
    tree.finish(choice)
    return tree, choice, steps


def nodes(node):
    yield node
    for child in node.children:
        yield from nodes(child)


def leaves(tree, where):
    found = (node for node in nodes(tree.root) if not node.children and where(node))
    return [tree.game.scores(node.state)[0] for node in found]


def reference(tree, is_max, alpha, beta, visited):
    """Alpha-beta as the book prints it, on plain lists."""
    if not isinstance(tree, list):
        visited.append(tree)
        return tree
    value = -math.inf if is_max else math.inf
    for child in tree:
        value = (max if is_max else min)(value, reference(child, not is_max, alpha, beta, visited))
        if value >= beta if is_max else value <= alpha:
            break
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
    return value


def test_the_textbooks_example_prunes_the_textbooks_leaves():
    tree, choice, _ = follow(Textbook(tree=AIMA), "alphabeta")
    assert (choice.move, choice.thought.score, choice.thought.nodes) == ("a1", 3, 11)
    assert leaves(tree, lambda leaf: leaf.pruned) == [4, 6]
    assert [(n.sign, n.value) for n in tree.root.children] == [("", 3), ("≤", 2), ("", 2)]
    assert [n.window for n in tree.root.children] == [(-math.inf, 3), (3, 2), (3, 2)]


@pytest.mark.parametrize("levels", ["max,min", "min,max"])
def test_any_typed_tree_is_pruned_as_the_book_would(levels):
    rng = Random(1)

    def grow(depth):
        if depth == 0 or (depth < 3 and rng.random() < 0.2):
            return rng.randint(-5, 5)
        return [grow(depth - 1) for _ in range(rng.randint(1, 3))]

    for _ in range(60):
        lists, visited = grow(3), []
        value = reference(lists, levels == "max,min", -math.inf, math.inf, visited)
        game = Textbook(tree=str(lists), levels=levels)
        tree, _, _ = follow(game, "alphabeta")
        assert (tree.root.value, leaves(tree, lambda leaf: leaf.seen)) == (value, visited)
        assert all(node.seen != node.pruned for node in nodes(tree.root))
        assert follow(game, "minimax")[0].root.value == value


@pytest.mark.parametrize(
    ("written", "levels", "values"),
    [
        ("[{0.9: [2,2], 0.1: [3,3]}, {0.9: [1,1], 0.1: [4,4]}]", "max,min", [2.1, 1.3]),
        ("[{1/2: 8, 1/3: 24, 1/6: −12}, {0.5: 3, 0.5: 3}]", "max,min", [10, 3]),
        ("[{3, 12, 9}, {2, 2, 8}]", "max,min", [8, 4]),
        ("[[3,12,9],[2,4,6],[15,6,0]]", "max,chance", [8, 4, 7]),
    ],
)
def test_chance_is_averaged_by_its_odds(written, levels, values):
    game = Textbook(tree=written, levels=levels)
    tree, choice, _ = follow(game, agent_to_watch(None, game))
    assert [node.value for node in tree.root.children] == pytest.approx(values)
    assert choice.thought.score == pytest.approx(max(values))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("[[1,2],[3", "check its brackets"),
        ("[[1 2] [3 4]]", "check its brackets"),
        ("[[1,2],[]]", "an empty []"),
        ("[1, x]", "not a number within ±100,000 at character 5"),
        ("[1, 1/0]", "not a number"),
        ("[1, 1e999]", "not a number"),
        ("[{0.5: 1, 0.4: 2}, 3]", "add up to 1"),
        ("7", "begins with a choice"),
        ("{1, 2}", "begins with a choice"),
        ("[" * 50 + "1" + "]" * 50, "levels deep"),
        ("[" * 5000, "check its brackets"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_tree_is_refused_with_the_cause(written, message):
    with pytest.raises(BadInput) as refused:
        Textbook(tree=written)
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("othello", "minimax:depth=2"),
        ("checkers", "alphabeta:depth=3"),
        ("pig", "expectimax:depth=4"),
        ("pig", "mcts:simulations=20"),
    ],
)
def test_watching_changes_nothing_in_the_search(name, spec):
    game = load_game(name)
    _, watched, steps = follow(game, spec)
    unwatched = ask(load_agent(spec, game), reach_turn(game, None, "", None, 1))
    assert steps
    for field in ("score", "nodes", "pv", "candidates"):
        assert getattr(watched.thought, field) == getattr(unwatched.thought, field)


def test_a_slow_watcher_does_not_use_up_the_agents_time(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("plyground_plugins.agents.timer.perf_counter", lambda: now[0])
    game = load_game("tictactoe")
    _, choice, _ = follow(game, "alphabeta:depth=2,time=1", lambda *_: now.append(now.pop() + 60))
    assert (choice.thought.depth, choice.thought.seconds) == (2, 0)


def test_monte_carlo_shows_four_phases_and_the_terms_that_it_chose_by():
    def check(tree, step):
        if step.kind == "select":
            parent, chosen = tree.path[-2:]
            assert sum(chosen.terms) == max(sum(each.terms) for each in parent.children)
            for each in parent.children:
                bonus = 2 * math.sqrt(math.log(parent.visits) / each.visits)
                assert each.terms == pytest.approx((each.total / each.visits, bonus))

    tree, choice, steps = follow(
        load_game("tictactoe"), "mcts:simulations=150,exploration=2", check
    )
    story = " ".join(step.kind for step in steps)
    assert story.startswith("expand simulate update " * 9 + "select expand simulate update")
    shown = {node.move: node.visits for node in tree.root.children}
    assert shown == {each.move: each.visits for each in choice.thought.candidates}


@pytest.mark.parametrize("spec", ["minimax:depth=4", "mcts:simulations=1500"])
def test_only_the_surroundings_of_the_path_are_kept(spec):
    sizes = []

    def count(tree, step):
        if step.kind in ("up", "update") and tree.counters["nodes"] % 10 == 0:
            sizes.append(sum(1 for _ in nodes(tree.root)))

    tree, _, _ = follow(load_game("tictactoe"), spec, count)
    assert tree.counters["nodes"] > 1000
    assert max(sizes) < 80


def test_an_agent_that_cannot_be_watched_says_which_can():
    with pytest.raises(BadInput, match="'greedy' cannot be watched; you can watch expectimax or"):
        agent_to_watch("greedy", load_game("pig"))
    with pytest.raises(BadInput, match="'alphabeta' cannot play Pig: it needs a game with no"):
        agent_to_watch("alphabeta", load_game("pig"))
    with pytest.raises(BadInput, match="without secrets"):
        agent_to_watch("mcts", load_game("kuhn"))
    assert "tree" not in {plugin.name for plugin in registry.plugins("game")}


def pictures(game, spec, every):
    show, scenes, steps = SearchShow(spec, reach_turn(game, None, "", None, 1), 1), [], []

    def look(tone=None):
        steps.append(tone)
        if tone is None or len(steps) % every == 0:
            scenes.append(show.scene())
            assert show.text().strip()
        if len(steps) > 60 * every:
            show.cancelled.set()

    look()
    show.run(look)
    look()
    for scene in scenes:
        assert scene.caption
        for shape in scene.shapes:
            assert is_colour(getattr(shape, "fill", None) or "ink")
            for x, y in getattr(shape, "points", None) or [(shape.x, shape.y)]:
                assert -0.1 <= x <= scene.width and -0.1 <= y <= scene.height
    return scenes


@pytest.mark.parametrize("spec", ["alphabeta", "mcts:simulations=15"])
@pytest.mark.parametrize("written", [AIMA, "[1]", "[[[[[[[[1,2]]]]],3]],4]", str([[1] * 9] * 9)])
def test_every_step_of_a_typed_tree_can_be_drawn(written, spec):
    assert len(pictures(Textbook(tree=written), spec, 1)) > 1


def test_a_board_that_scrolls_keeps_to_its_corner():
    shapes = Rect(-2, 0, 20, 1), Rect(11, 0, 1, 1), Disc(-1, 0, 1), Line(((5, 1), (15, 2)))
    assert list(_cropped(Scene(10, 5, shapes))) == [Rect(0, 0, 10, 1), Line(((5, 1), (10, 2)))]


@pytest.mark.slow
def test_every_search_of_every_game_can_be_drawn():
    games = [kind() for kind in registry.working("game").values()] + [
        load_game("pig", {"seats": 3})
    ]
    pairs = [(game, name) for game in games for name in watchable(game)]
    assert len(pairs) >= 16
    for game, name in pairs:
        pictures(game, f"{name}:time=0.05", 7)
