"""Writes an answer to the files that `-o out=FILE,...` names."""

import os
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from os.path import expanduser
from pathlib import Path
from threading import Event
from typing import Any

from plyground import BadInput, Outcome, Problem, to_svg
from plyground_clients.archive.output import output

_PICTURES = ".png", ".svg"
_SIDE = 1280


def suffixes(problem: Problem[Any, Any]) -> list[str]:
    """The kinds of file that an answer can be saved as, with pictures first."""
    draws = type(problem).display is not Problem.display
    return list(dict.fromkeys([*(_PICTURES if draws else ()), *problem.exports]))


def content_of(
    problem: Problem[Any, Any], instance: Any, outcome: Outcome[Any], suffix: str
) -> bytes:
    """What is not among the problem's exports is drawn, which only the main thread may do."""
    if suffix in problem.exports:
        return problem.export(instance, outcome.answer, suffix)
    display = problem.display(instance)
    if display is None:
        raise BadInput("this instance has no picture to save")
    display.finish(outcome)
    if suffix == ".svg":
        return to_svg(display.scene(), size=_SIDE).encode()
    from plyground_clients.gui.board.picture import to_png

    return to_png(display.scene(), _SIDE)


class Saver:
    """Whatever can be refused is refused now, and not after a long search."""

    def __init__(self, problem: Problem[Any, Any], instances: list[Any], names: object) -> None:
        self._problem, self._instance = problem, instances[0]
        known = suffixes(problem)
        if len(instances) > 1:
            raise BadInput(
                f"-o out holds one answer, and the input has {len(instances):,} problems"
            )
        if not known:
            raise BadInput("this problem has no files to save; leave out -o out")
        # A comma parts two names only after a suffix, since a name may hold one.
        after_suffix = "|".join(f"(?<={re.escape(suffix)})," for suffix in known)
        named = re.split(f"(?i){after_suffix}", str(names))
        # No shell expands a `~` that follows a comma.
        self._paths = [Path(expanduser(name.strip())) for name in named]  # noqa: PTH111
        for path in self._paths:
            if path.suffix.lower() not in known:
                raise BadInput(f"-o out takes files whose names end in {', '.join(known)}")
            if not path.absolute().parent.is_dir():
                raise BadInput(f"cannot write {path}: there is no such folder")
            if path.is_dir():
                raise BadInput(f"cannot write {path}: it is a folder")
            if not (path.exists() or os.access(path.absolute().parent, os.W_OK)):
                raise BadInput(f"cannot write {path}: its folder is not yours to change")

    def save(self, outcome: Outcome[Any]) -> None:
        if outcome.answer is None:
            raise BadInput("there is no answer, so nothing is saved")
        for path in self._paths:
            content = content_of(self._problem, self._instance, outcome, path.suffix.lower())
            with output(path) as file:
                file.write(content)


@contextmanager
def stopping_gently(stopped: Event) -> Iterator[None]:
    """A first Ctrl-C only sets the event, so that the best answer so far can be saved."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        stopped.set()

    usual = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
