"""Reads a graph in the DIMACS format: `p edge VERTICES EDGES`, and then a line `e A B` for each."""

import re

from plyground import BadInput
from plyground._bundled import brief
from plyground_plugins.solvers.colouring.graph import MOST_VERTICES, Graph

_SEPARATORS = str.maketrans(',;"', "   ")
_SIGN = re.compile(r'^[ \t"]*(p[ \t,;"]+(edges?|col)|e[ \t,;"]+\d+[ \t,;"]+\d)', re.I | re.M)


def is_dimacs(text: str, name: str) -> bool:
    """By its `p` line, or failing that by its name: `e` alone could be a region of a map."""
    kinds = (found[1][0].lower() for found in _SIGN.finditer(text))
    first = next(kinds, None)
    return first == "p" or (first == "e" and (name.lower().endswith(".col") or any(kinds)))


def read_dimacs(text: str) -> Graph:
    neighbours: list[set[int]] = []
    promised = lines = loops = 0
    for number, line in enumerate(text.translate(_SEPARATORS).lower().split("\n"), start=1):
        kind, *fields = line.partition("#")[0].split() or ["c"]
        try:
            if kind == "e":
                a, b = _edge(fields, len(neighbours))
                lines += 1
                loops += a == b
                if a != b:
                    neighbours[a].add(b)
                    neighbours[b].add(a)
            elif kind == "p" and (neighbours or fields[:1] in (["edge"], ["edges"], ["col"])):
                if neighbours:
                    raise BadInput("there is a second p line, and a file holds one graph")
                vertices, promised = _sizes(fields[1:])
                neighbours = [set() for _ in range(vertices)]
            elif neighbours and kind[0] not in "c%" and kind != "n":  # above the p line, a title
                raise BadInput(f"an edge is written like 'e 1 2', not {brief(line.strip())}")
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None

    notes = []
    if loops:
        notes.append(f"Edges from a vertex to itself were ignored: {loops}.")
    # Some headers count each edge twice, and some files list each twice.
    if promised not in (lines, 2 * lines, sum(map(len, neighbours)) // 2):
        notes.append(f"The p line promises {promised:,} edges, but the file has {lines:,}.")
    names = tuple(str(vertex + 1) for vertex in range(len(neighbours)))
    return Graph(names, neighbours, notes=tuple(notes))


def _sizes(fields: list[str]) -> tuple[int, int]:
    if len(fields) != 2 or not all(map(_is_count, fields)):
        raise BadInput("the p line must give the numbers of vertices and edges: 'p edge 11 20'")
    vertices, edges = map(int, fields)
    if not 1 <= vertices <= MOST_VERTICES:
        raise BadInput(f"there must be from 1 to {MOST_VERTICES:,} vertices, not {vertices:,}")
    return vertices, edges


def _edge(fields: list[str], vertices: int) -> tuple[int, int]:
    if not vertices:
        raise BadInput("a line such as 'p edge 11 20' must come before the edges")
    if len(fields) not in (2, 3) or not (_is_count(fields[0]) and _is_count(fields[1])):
        raise BadInput(f"an edge needs the numbers of two vertices, not {brief(' '.join(fields))}")
    a, b = int(fields[0]), int(fields[1])  # a third field is a weight
    for vertex in a, b:
        if not 1 <= vertex <= vertices:
            raise BadInput(f"there is no vertex {vertex}; they are numbered from 1 to {vertices}")
    return a - 1, b - 1


def _is_count(field: str) -> bool:
    return field.isdecimal() and len(field) < 30
