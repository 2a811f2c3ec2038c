"""What the native searches share. A tree is one array: node 0 is the root, and siblings adjoin."""

from typing import Any, Final

import numpy as np
from numba import uint64

from plyground._bundled.native import calls
from plyground.kernel import native

MAX_DEPTH: Final = 512
#: Beyond this, a node's points would overflow.
MAX_VISITS: Final = 2**31 - 1


@native(inline=True)
def random_bits(s: Any) -> Any:
    """SplitMix64."""
    s.random += uint64(0x9E3779B97F4A7C15)
    bits = (s.random ^ s.random >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> uint64(27)) * uint64(0x94D049BB133111EB)
    return bits ^ bits >> uint64(31)


@native(inline=True)
def after(s: Any, state: int, move: Any) -> Any:
    """The address of the next state. Two places take turns to hold it."""
    child = s.states + 8 * s.kernel.words * (state == s.states)
    calls.play(s.kernel.play, state, move, child)
    return child


@native()
def keep(nodes: Any, used: int, root: int) -> int:
    """Slide the subtree of `root` to the front, and return its size.

    Children come after their parent, so one pass will do.
    """
    parents = np.zeros(used, dtype=np.int32)  # the new place plus 1, or -1 if not a first child
    parents[root], size = -1, 0
    for at in range(root, used):
        if parents[at]:
            if parents[at] > 0:
                nodes[parents[at] - 1].first = size
            nodes[size] = nodes[at]
            node = nodes[size]
            size += 1
            for index in range(node.count):
                parents[node.first + index] = -1 if index else size
    return size
