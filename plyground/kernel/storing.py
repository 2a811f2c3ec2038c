"""Keeps what is slow to compute, such as endgame tables, in the user's cache folder."""

import contextlib
import sys
import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from plyground.home import cache_folder, write_private


def stored(name: str, checksum: int, compute: Callable[[], NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """The bytes that `compute` gives, whose CRC-32 is known: from a file, if a sound one is there.

    Where nothing can be written, every process computes them for itself.
    """
    path = cache_folder() / "tables" / f"{name.replace(' ', '-')}-{checksum:08x}"
    with contextlib.suppress(OSError):
        if zlib.crc32(content := path.read_bytes()) == checksum:
            return np.frombuffer(content, np.uint8)
    print(f"Computing the {name}; it is done only once.", file=sys.stderr, flush=True)
    content = compute().tobytes()
    if (found := zlib.crc32(content)) != checksum:
        raise RuntimeError(f"the {name} came out with checksum {found:#010x}, not {checksum:#010x}")
    with contextlib.suppress(OSError):
        write_private(path, content)
    return np.frombuffer(content, np.uint8)
