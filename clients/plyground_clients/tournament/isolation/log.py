"""One entrant's log: what its processes print, and why it forfeited."""

import threading
from contextlib import suppress
from pathlib import Path

from plyground import BadInput

_MOST_PRINTED = 1 << 20


class Log:
    """What is printed is cut off at a limit. Our own notes always go in."""

    def __init__(self, path: Path) -> None:
        self.path, self._room, self._lock = path, _MOST_PRINTED, threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.open("ab").close()
        except OSError as error:
            raise BadInput(f"cannot write {path}: {error.strerror}") from None

    def printed(self, output: bytes) -> None:
        with self._lock:
            if self._room > 0:
                self._append(output[: self._room])
                self._room -= len(output)
                if self._room <= 0:
                    self._append(b"\n[Whatever else it prints is left out.]\n")

    def note(self, text: str) -> None:
        with self._lock:
            self._append(f"\n{text}\n\n".encode(errors="backslashreplace"))

    def _append(self, content: bytes) -> None:
        with suppress(OSError), self.path.open("ab") as file:  # a full disk must cost no game
            file.write(content)
