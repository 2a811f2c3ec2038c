"""Where the nodes on show stand, and what is written on them, for either medium."""

from typing import Any, NamedTuple

from plyground import CHANCE
from plyground_clients.watching.tree.follower import Follower
from plyground_clients.watching.tree.node import Node, number, share


class Placed(NamedTuple):
    node: Node
    row: int
    #: In columns from the left edge.
    x: float
    parent: "Placed | None"


class Layout(NamedTuple):
    nodes: list[Placed]
    columns: int
    rows: int
    #: How many moves lie above the top row.
    skipped: int = 0
    #: By row, how many siblings there was no room for.
    hidden: dict[int, int] = {}


def lay_out(tree: Follower, columns: int, rows: int) -> Layout:
    """The whole of a small tree, or else the end of the path in hand with its siblings."""
    if tree.is_whole:
        nodes: list[Placed] = []
        leaves = _spread(tree.root, 0, 0, None, nodes)
        return Layout(nodes, leaves, 1 + max(placed.row for placed in nodes))

    rows = min(rows, tree.depth + 1) if tree.depth else rows
    if tree.is_monte_carlo:  # its rows have more written on them, and at the end only one is kept
        rows = 2 if tree.is_over else min(rows, 4)
    # Below a new Monte Carlo node there is nothing yet, and its playout needs the room.
    line = tree.path[:-1] if tree.is_monte_carlo and len(tree.path) > 1 else tree.path
    line = [node for node in line if node.children] or [tree.root]
    line = line[: rows - 1] if tree.is_over else line
    skipped = max(0, len(line) - rows + 1)
    parent = Placed(line[skipped], 0, columns / 2, None)
    nodes, hidden = [parent], {}
    for row, node in enumerate(line[skipped:], 1):
        chosen = next((each for each in node.children if each in tree.path), None)
        shown = _surroundings(tree, node, chosen, columns)
        left = min(max(0, round(parent.x - len(shown) / 2)), columns - len(shown))
        left_edge = (columns - len(shown)) / 2 if row == 1 else left
        placed = [Placed(each, row, left_edge + i + 0.5, parent) for i, each in enumerate(shown)]
        nodes += placed
        hidden[row] = len(node.children) - len(shown)
        parent = next((each for each in placed if each.node is chosen), parent)
    return Layout(nodes, columns, rows, skipped, hidden)


def _spread(node: Node, row: int, left: int, parent: Placed | None, nodes: list[Placed]) -> int:
    width = _leaves(node)
    nodes.append(placed := Placed(node, row, left + width / 2, parent))
    for child in node.children:
        left += _spread(child, row + 1, left, placed, nodes)
    return width


def _leaves(node: Node) -> int:
    return sum(map(_leaves, node.children)) or 1


def _surroundings(tree: Follower, node: Node, chosen: Node | None, most: int) -> list[Node]:
    """The children that matter most, in their order."""
    children = node.children
    latest = children.index(chosen) if chosen else sum(child.seen for child in children) - 1

    def interest(index: int) -> tuple[bool, float]:
        child = children[index]
        nearness = child.visits if tree.is_monte_carlo else -abs(index - latest)
        return child is chosen or child is node.best, nearness

    kept = sorted(range(len(children)), key=interest, reverse=True)[:most]
    return [children[index] for index in sorted(kept)]


def label(tree: Follower, node: Node) -> str:
    """What leads to a node."""
    if node.odds is None:
        return node.move
    return share(node.odds) if tree.is_typed else f"{node.move} ({share(node.odds)})"


def face(tree: Follower, node: Node) -> str:
    """What a node holds: its value so far, or its rewards over its visits."""
    if tree.is_monte_carlo and node.seen:
        is_scored = node.seat != CHANCE and node is not tree.root
        return f"{number(node.total)}/{node.visits}" if is_scored else f"{node.visits}"
    if node.value is not None:
        return node.sign + number(node.value)
    # A typed leaf is on the page before the search gets there.
    is_leaf = tree.is_typed and node.state is not None and not tree.game.movers(node.state)
    return number(tree.game.scores(node.state)[0]) if is_leaf else ""


def notes(tree: Follower, node: Node) -> list[str]:
    """Alpha and beta, or the terms of UCB."""
    if node.terms and not tree.is_over:
        return [f"{node.terms[0]:z.2f}".replace("-", "−"), f"+ {node.terms[1]:.2f}"]
    if node.window and node.mover is not None:
        return [f"{name} {number(bound)}" for name, bound in zip("αβ", node.window, strict=True)]
    return []


def role(tree: Follower, mover: int | None) -> str:
    """`max`, `min`, `chance` or `leaf`."""
    if mover is None or mover == CHANCE:
        return "leaf" if mover is None else "chance"
    return "max" if mover == tree.hero else "min"


def view_in_hand(tree: Follower) -> Any:
    """The position that the last step was about."""
    node = tree.marked[0] if tree.last and tree.last.kind == "up" else tree.path[-1]
    state = tree.root.state if tree.is_over else tree.playout[0] if tree.playout else node.state
    return tree.game.view(state, tree.turn.seat)
