"""The inner loops of colouring, written so that Python can run them and Numba can compile them.

Each makes up to `steps` steps, and keeps all that it knows in its arguments, so that it can be
called again. Colours count from 0 here. `seen[v, c]` is how many of v's neighbours have colour c,
and `load[r, c]` the seats taken in room r. Room 0 stands for none, and its vertices have size 0.
"""

from typing import Any

#: The places in a loop's `registers`.
STATUS, VERTEX, COLOUR, FORWARD, BACK, DEPTH, NOW, SEED, SUSPECTS, COST, LOWEST, STALLED = range(12)
REGISTERS = 12
RUNNING, SOLVED, EXHAUSTED = range(3)
_HUGE = 1 << 60


def dsatur(
    graph: Any, seen: Any, load: Any, priority: Any, stack: Any, registers: Any, steps: int
) -> None:
    """Brélaz's backtracking: next is the vertex that sees most colours, then most free neighbours.

    A row of the stack has a vertex, the next colour to try for it, and the colours used above it.
    """
    starts, adjacent, rooms, sizes, seats = graph
    vertices, colours = seen.shape
    for _ in range(steps):
        depth = registers[DEPTH]
        vertex, colour = stack[depth, 0], stack[depth, 1]
        room = rooms[vertex]
        end = min(colours, stack[depth, 2] + 1)  # unused colours are all alike, so one will do
        while colour < end and (
            seen[vertex, colour] or load[room, colour] + sizes[vertex] > seats[room]
        ):
            colour += 1
        if colour < end:
            change = 1
            stack[depth, 1] = colour + 1
            registers[FORWARD] += 1
        elif depth:
            change = -1
            vertex, colour = stack[depth - 1, 0], stack[depth - 1, 1] - 1
            registers[BACK] += 1
        else:
            registers[STATUS] = EXHAUSTED
            return

        registers[VERTEX], registers[COLOUR], registers[DEPTH] = vertex, colour, depth + change
        load[rooms[vertex], colour] += change * sizes[vertex]
        priority[vertex] -= change * _HUGE
        for at in range(starts[vertex], starts[vertex + 1]):
            other = adjacent[at]
            before = seen[other, colour]
            seen[other, colour] = before + change
            is_news = before == 0 or before + change == 0
            priority[other] += change * (vertices if is_news else 0) - change
        if depth + change == vertices:
            registers[STATUS] = SOLVED
            return
        if change > 0:
            stack[depth + 1, 0] = priority.argmax()
            stack[depth + 1, 1] = 0
            stack[depth + 1, 2] = max(stack[depth, 2], colour + 1)


def tabu(
    graph: Any,
    seen: Any,
    load: Any,
    colouring: Any,
    barred: Any,
    suspects: Any,
    listed: Any,
    clash: int,
    registers: Any,
    steps: int,
) -> None:
    """Hertz and de Werra's TabuCol: make the best move, and bar the way back for a while.

    An edge within a colour costs `clash`, and each seat too many costs 1. Every vertex in trouble
    is among the `suspects`, and `listed` marks those.
    """
    starts, adjacent, rooms, sizes, seats = graph
    seed, count = registers[SEED], registers[SUSPECTS]
    for _ in range(steps):
        now, record = registers[NOW], registers[LOWEST] - registers[COST]
        best, ties, troubled, mover, target = _HUGE, 0, 0, -1, 0
        for at in range(count - 1, -1, -1):
            vertex = suspects[at]
            own, room, size = colouring[vertex], rooms[vertex], sizes[vertex]
            relief = clash * seen[vertex, own] + min(size, max(0, load[room, own] - seats[room]))
            if relief == 0:
                if room == 0:  # in a room, it can be crowded by a vertex that is no neighbour
                    count -= 1
                    suspects[at], listed[vertex] = suspects[count], False
                continue
            troubled += 1
            for colour in range(seen.shape[1]):
                change = clash * seen[vertex, colour] - relief
                if room:
                    change += min(size, max(0, load[room, colour] + size - seats[room]))
                if change > best or colour == own:
                    continue
                if barred[vertex, colour] <= now or change < record:
                    ties = ties + 1 if change == best else 1
                    seed = seed * 48271 % 2147483647
                    if seed * ties < 2147483647:  # each of the ties is as likely
                        best, mover, target = change, vertex, colour

        registers[NOW], registers[VERTEX], registers[COLOUR] = now + 1, mover, target
        if mover < 0:
            continue
        registers[FORWARD] += 1
        own, colouring[mover] = colouring[mover], target
        load[rooms[mover], own] -= sizes[mover]
        load[rooms[mover], target] += sizes[mover]
        for at in range(starts[mover], starts[mover + 1]):
            other = adjacent[at]
            seen[other, own] -= 1
            seen[other, target] += 1
            if colouring[other] == target and not listed[other]:
                suspects[count], listed[other] = other, True
                count += 1

        # The longer the cost stands still, the longer the bar, until it is pushed off the plateau.
        registers[STALLED] = 0 if best else registers[STALLED] + 1
        seed = seed * 48271 % 2147483647
        barred[mover, own] = now + 2 + seed % 10 + troubled * 3 // 5 + registers[STALLED] // 100
        registers[COST] += best
        registers[LOWEST] = min(registers[LOWEST], registers[COST])
        if registers[COST] == 0:
            registers[STATUS] = SOLVED
            break
    registers[SEED], registers[SUSPECTS] = seed, count
