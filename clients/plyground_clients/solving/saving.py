"""Writes an answer to the files that `-o out=FILE,...` names."""

import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

from plyground import BadInput, Outcome, Problem, to_svg
from plyground_clients.archive.output import output

_PICTURES = ".png", ".svg"
_SIDE = 1280


class Saver:
    """Whatever can be refused is refused now, and not after a long search."""

    def __init__(self, problem: Problem[Any, Any], instances: list[Any], names: object) -> None:
        self._problem, self._instance = problem, instances[0]
        draws = type(problem).display is not Problem.display
        known = sorted({*problem.exports, *(_PICTURES if draws else ())})
        if len(instances) > 1:
            raise BadInput(
                f"-o out holds one answer, and the input has {len(instances):,} problems"
            )
        if not known:
            raise BadInput("this problem has no files to save; leave out -o out")
        # A comma parts two names only after a suffix, since a name may hold one.
        after_suffix = "|".join(f"(?<={re.escape(suffix)})," for suffix in known)
        self._paths = [Path(name) for name in re.split(f"(?i){after_suffix}", str(names))]
        for path in self._paths:
            if path.suffix.lower() not in known:
                raise BadInput(f"-o out takes files whose names end in {', '.join(known)}")
            if not path.absolute().parent.is_dir():
                raise BadInput(f"cannot write {path}: there is no such folder")

    def save(self, outcome: Outcome[Any]) -> None:
        if outcome.answer is None:
            raise BadInput("there is no answer, so nothing is saved")
        for path in self._paths:
            content = self._content(outcome, path.suffix.lower())
            with output(path) as file:
                file.write(content)

    def _content(self, outcome: Outcome[Any], suffix: str) -> bytes:
        if suffix in self._problem.exports:
            return self._problem.export(self._instance, outcome.answer, suffix)
        display = self._problem.display(self._instance)
        if display is None:
            raise BadInput("this instance has no picture to save")
        display.finish(outcome)
        if suffix == ".svg":
            return to_svg(display.scene(), size=_SIDE).encode()
        from plyground_clients.gui.board.picture import to_png

        return to_png(display.scene(), _SIDE)


@contextmanager
def stopping_gently() -> Iterator[Event]:
    """A first Ctrl-C only sets the event, so that the best answer so far can be saved."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        stopped.set()

    stopped, usual = Event(), signal.signal(signal.SIGINT, stop)
    try:
        yield stopped
    finally:
        signal.signal(signal.SIGINT, usual)
