"""A game search in a fixed-width font."""

from itertools import groupby, zip_longest

from rich.cells import cell_len, set_cell_size

from plyground_clients.watching.tree import layout
from plyground_clients.watching.tree.follower import PHASES, Follower
from plyground_clients.watching.tree.layout import Placed

_COLUMNS, _ROWS, _WIDTH, _MARGIN = 5, 4, 72, 7
_SIGNS = {"max": "▲", "min": "▼", "chance": "●", "leaf": ""}
#: By whether a line leaves it to the left, to the right, upwards and downwards.
_JOINTS = {
    "0011": "│",
    "0101": "┌",
    "1001": "┐",
    "1101": "┬",
    "1110": "┴",
    "1111": "┼",
    "0110": "└",
    "1010": "┘",
    "0111": "├",
    "1011": "┤",
}


def write(tree: Follower) -> str:
    rows = layout.lay_out(tree, _COLUMNS, _ROWS)
    pitch = max(4, min(10, _WIDTH // rows.columns))

    def column(placed: Placed) -> int:
        return _MARGIN + int(placed.x * pitch)

    lines: list[list[str]] = []
    for row in range(rows.rows):
        if not (nodes := [placed for placed in rows.nodes if placed.row == row]):
            break
        edges, labels, faces, notes = ([" "] * (_MARGIN + pitch * rows.columns) for _ in range(4))
        for parent, children in groupby(nodes, lambda placed: placed.parent):
            if parent:
                _join(edges, column(parent), [column(child) for child in children])
        for placed in nodes:
            node, at = placed.node, column(placed)
            room = min((abs(column(n) - at) for n in nodes if n is not placed), default=40) - 1
            _centre(labels, at, layout.label(tree, node)[:room])
            _centre(faces, at, _face(tree, placed, room))
            words = " ".join(layout.notes(tree, node))
            words = words.replace(" ", "") if node.terms else words
            if len(words) <= room or node in tree.path:
                _centre(notes, at, words)
            if node.mover is not None and (node in tree.path or tree.is_whole):
                faces[: _MARGIN - 1] = tree.name(node.mover)[: _MARGIN - 1].ljust(_MARGIN - 1)
        if hidden := rows.hidden.get(row):
            faces += f" +{hidden}"
        lines += [edges, labels, faces, notes] if row else [faces, notes]
    text = ["".join(line).rstrip() for line in lines]
    if tree.is_monte_carlo and not tree.is_over:
        kind = tree.last and tree.last.kind
        phases = (f"[{name}]" if each == kind else f" {name} " for each, name in PHASES.items())
        text.insert(0, " ".join(phases))
    if tree.is_typed:
        return "\n".join(text).rstrip()
    board = tree.game.text(layout.view_in_hand(tree), ()).splitlines()
    width = max(map(cell_len, board), default=0) + 5
    pairs = zip_longest(board, text, fillvalue="")
    return "\n".join(
        (set_cell_size(left, width) + right).rstrip() for left, right in pairs
    ).rstrip()


def _face(tree: Follower, placed: Placed, room: int) -> str:
    """The nodes of the path are in brackets."""
    node = placed.node
    sign = "" if tree.is_monte_carlo else _SIGNS[layout.role(tree, node.mover)]
    value = layout.face(tree, node)
    words = ("✗" if node.pruned else sign) + value or "·"
    return f"[{words}]" if node in tree.path and len(words) < room else words


def _join(line: list[str], parent: int, children: list[int]) -> None:
    left, right = min(parent, *children), max(parent, *children)
    for at in range(left, right + 1):
        ways = at > left, at < right, at == parent, at in children
        line[at] = _JOINTS.get("".join(str(int(way)) for way in ways), "─")


def _centre(line: list[str], at: int, words: str) -> None:
    start = max(0, at - len(words) // 2)
    line[start : start + len(words)] = words
