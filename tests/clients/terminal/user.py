"""A person at a running command, who types and reads."""

import os
import subprocess
import threading

from tests.harness import PATIENCE, PLYGROUND, eventually


class User:
    """With `tty`, the command runs on a pseudo-terminal, and otherwise on pipes."""

    def __init__(self, *arguments, tty=False):
        if tty and arguments[0] == "play":
            arguments += ("--terminal",)
        if tty:
            self._keys, their_input = os.openpty()
            self._screen, their_output = os.dup(self._keys), os.dup(their_input)
        else:
            (their_input, self._keys), (self._screen, their_output) = os.pipe(), os.pipe()
        self.process = subprocess.Popen(
            [*PLYGROUND, *map(str, arguments)],
            stdin=their_input,
            stdout=their_output,
            stderr=their_output,
            env={**os.environ, "TERM": "xterm", "COLUMNS": "200"},
        )
        os.close(their_input)
        os.close(their_output)
        self._output, self._read_to = b"", 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def output(self):
        return self._output.decode(errors="replace")

    def type(self, *lines):
        os.write(self._keys, "".join(f"{line}\n" for line in lines).encode())

    def sees(self, text):
        """Wait for some text beyond what was seen before, and return all that led up to it."""
        eventually(lambda: text in self.output[self._read_to :] or not self._reader.is_alive())
        start, found = self._read_to, self.output.find(text, self._read_to)
        assert found >= 0, f"no {text!r} in:\n{self.output}"
        self._read_to = found + len(text)
        return self.output[start:found]

    def leaves(self):
        assert self.process.wait(PATIENCE) == 0, self.output

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keys)

    def _read(self):
        with os.fdopen(self._screen, "rb", buffering=0) as screen:
            try:
                while data := screen.read(4096):
                    self._output += data
            except OSError:  # how a pseudo-terminal ends
                pass
