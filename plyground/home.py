"""Where Plyground keeps things on this machine. `PLYGROUND_HOME` moves all of it."""

import os
import tempfile
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("PLYGROUND_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("plyground", False)


def cache_folder() -> Path:
    """`PLYGROUND_CACHE` lets several homes share what has been compiled and computed."""
    if shared := os.environ.get("PLYGROUND_CACHE"):
        return Path(shared).expanduser()
    if os.environ.get("PLYGROUND_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path("plyground", False)


def write_private(path: Path, content: bytes) -> None:
    """Replace a file in one step, readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
