"""Compiles with Numba, once: the results are kept in the user's cache folder.

Numba notices an edit only in a function's own file, and misses one in a function that it calls.
So the cache's folder is named for every source file beside the function's, and for ours.
"""

import hashlib
import inspect
import os
import pickle
import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import event

from plyground.home import cache_folder

_configuring = threading.RLock()
#: Every edit and upgrade leaves a folder behind. One that is unused for this long is removed.
_KEPT_SECONDS = 30 * 86400


def native(signature: Any = None, *, inline: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function that other native code, or Python, calls. It releases the GIL.

    A recursive function must be given its signature: without one, it crashes when it is loaded
    from the cache. Beware too that `uint64` mixed with `int64` makes a float.
    """
    options = {"nogil": True, "error_model": "numpy", "forceinline": inline}
    return lambda function: _compile(function, numba.njit, signature, **options)


def entry(signature: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile one of a kernel's functions: `@entry(MOVES)`."""
    return lambda function: _compile(function, numba.cfunc, signature, error_model="numpy")


def _compile(function: Callable[..., Any], compiler: Any, signature: Any, **options: Any) -> Any:
    source = Path(inspect.getfile(function))
    folder = _cache_for(source.parent) if source.is_file() else None
    config: Any = numba.config
    with _configuring:
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
        try:
            return compiler(signature, cache=folder is not None, **options)(function)
        finally:
            config.CACHE_DIR = usual


@cache
def _cache_for(sources: Path) -> Path | None:
    """None if there is nowhere to write, and every process must compile for itself."""
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted([*sources.glob("*.py"), *Path(__file__).parent.glob("*.py")]):
        digest.update(path.read_bytes())
    folder = cache_folder() / "native" / f"{sources.name}-{digest.hexdigest()[:16]}"
    try:
        if not folder.exists():
            _prune(folder.parent)
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(PermissionError):  # a shared cache may belong to someone else
            os.utime(folder)
        for path in folder.rglob("*.nb[ic]"):  # Numba would fail for ever on a file cut short
            if not path.read_bytes().endswith(pickle.STOP):
                path.unlink(missing_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def _prune(caches: Path) -> None:
    for folder in caches.glob("*-" + "[0-9a-f]" * 16):
        with suppress(OSError):  # another process may be pruning too
            if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)


class _Notice(event.Listener):  # type: ignore[misc]
    """Says why nothing is happening, the first time that anything has to be compiled."""

    given = False

    def on_start(self, _: object) -> None:
        if not self.given:
            self.given = True
            print("Compiling for this machine; it is done only once.", file=sys.stderr, flush=True)

    def on_end(self, _: object) -> None:
        pass


event.register("numba:run_pass", _Notice())
