"""The server's log: one line for each event, in JSON or as text, on standard error.

An event's fields are the `extra` of a call to `logging`.
"""

import logging
import os
import queue
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec
from twisted.logger import STDLibLogObserver, globalLogBeginner

from plyground.errors import conceal

_USUAL = {*vars(logging.makeLogRecord({})), "message", "asctime"}
#: SQLAlchemy quotes the values of a statement that fails, and PostgreSQL those of a row.
_STORED_VALUES = re.compile(r"(\[parameters: |DETAIL: ).*")
#: What a terminal would obey, or a reader of lines would take for the end of one.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST = 16_000
_MOST_WAITING = 10_000

Entry = dict[str, Any]


def start(level: str, form: str) -> None:
    is_text = form == "text" or (form == "auto" and sys.stderr.isatty())
    handler = Outlet(sys.stderr.fileno(), as_text if is_text else as_json)
    # Libraries keep to warnings: below that, some would quote statements and their values.
    threshold = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(threshold, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("plyground_server").setLevel(threshold)
    logging.captureWarnings(True)
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None  # the documented way to keep each call from searching the stack
    observer: Any = STDLibLogObserver()
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)


def flush() -> None:
    for handler in logging.getLogger().handlers:
        handler.flush()


def entry(record: logging.LogRecord) -> Entry:
    found: Entry = {
        "time": f"{_second(int(record.created))}.{int(record.msecs):03}Z",
        "level": record.levelname.lower(),
        "source": record.name.removeprefix("plyground_server."),
        "message": _plain(record.getMessage()),
    }
    for name, value in vars(record).items():
        if name not in _USUAL and name not in found:
            found[name] = "***" if _is_secret(name) else _plain(value)
    if record.exc_info:
        found["traceback"] = _plain(logging.Formatter().formatException(record.exc_info))
    return found


@lru_cache(maxsize=1)
def _second(when: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(when))


@lru_cache
def _is_secret(field: str) -> bool:
    return any(word in field for word in ("token", "password", "secret"))


def _plain(value: object) -> object:
    if value is None or isinstance(value, (int, float)):
        return value
    if isinstance(value, (list, tuple)):
        return [_plain(each) for each in value]
    text = str(value)
    if ":" in text or "=" in text:
        text = _STORED_VALUES.sub(r"\1***", conceal(text))
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 2]} ... {text[-_LONGEST // 2 :]}"
    return text if text.isascii() else text.encode(errors="replace").decode()


def as_json(found: Entry) -> str:
    return _escape(msgspec.json.encode(found).decode())


def as_text(found: Entry) -> str:
    """Only a traceback takes further lines, which are indented so that none passes for an event."""
    fields = dict(found)
    when, level, _, message = (fields.pop(key) for key in ("time", "level", "source", "message"))
    below = [f"    {line}" for line in fields.pop("traceback", "").splitlines()]
    pairs = [f"{name}={msgspec.json.encode(value).decode()}" for name, value in fields.items()]
    return "\n".join(map(_escape, [" ".join([when, level.upper(), message, *pairs]), *below]))


def _escape(line: str) -> str:
    if line.isascii() and line.isprintable():
        return line
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


class Outlet(logging.Handler):
    """Writes on a thread of its own, so that a log which nobody reads cannot stop the matches."""

    def __init__(self, descriptor: int, render: Callable[[Entry], str]) -> None:
        super().__init__()
        self._descriptor, self._render = descriptor, render
        self._waiting: queue.SimpleQueue[logging.LogRecord | str | threading.Event]
        self._waiting = queue.SimpleQueue()
        self._hurry = threading.Event()
        self._lost = 0
        threading.Thread(target=self._run, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._waiting.qsize() >= _MOST_WAITING:
            self._lost += 1
            return
        if self._lost:
            record.lines_lost, self._lost = self._lost, 0
        if record.levelno == logging.INFO and not (record.args or record.exc_info):
            self._waiting.put(record)  # these are many, and far quicker to render in a row
        else:
            self._waiting.put(self._line(record))
        if record.levelno > logging.INFO:
            self._hurry.set()

    def _line(self, record: logging.LogRecord | str) -> str:
        if isinstance(record, str):
            return record
        try:
            return self._render(entry(record)) + "\n"
        except Exception:
            self.handleError(record)
            return ""

    def flush(self) -> None:
        self._waiting.put(written := threading.Event())
        self._hurry.set()
        written.wait(0.2)

    def _run(self) -> None:
        while True:
            batch = [self._waiting.get()]
            self._hurry.wait(0.1)  # waking for each line would take the GIL from the reactor
            self._hurry.clear()
            batch += [self._waiting.get() for _ in range(self._waiting.qsize())]
            lines = (self._line(each) for each in batch if not isinstance(each, threading.Event))
            data = "".join(lines).encode()
            with suppress(OSError):
                while data:
                    data = data[os.write(self._descriptor, data) :]
            for each in batch:
                if isinstance(each, threading.Event):
                    each.set()
