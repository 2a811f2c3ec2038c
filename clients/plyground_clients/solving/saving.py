"""Writes an answer to the file that `-o out=FILE` names."""

from pathlib import Path
from typing import Any

from plyground import BadInput, Outcome, Problem, Scene, to_svg
from plyground_clients.archive.output import output

_PICTURES = ".png", ".svg"
_SIDE = 1280


class Saver:
    """Whatever can be refused is refused now, and not after a long search."""

    def __init__(self, problem: Problem[Any, Any], instances: list[Any], name: object) -> None:
        self._problem, self._instance, self._path = problem, instances[0], Path(str(name))
        self._suffix = self._path.suffix.lower()
        draws = type(problem).display is not Problem.display
        known = sorted({*problem.exports, *(_PICTURES if draws else ())})
        if len(instances) > 1:
            raise BadInput(
                f"-o out holds one answer, and the input has {len(instances):,} instances"
            )
        if not known:
            raise BadInput("this problem has no files to save; leave out -o out")
        if self._suffix not in known:
            raise BadInput(f"-o out takes a file whose name ends in {', '.join(known)}")
        if not self._path.absolute().parent.is_dir():
            raise BadInput(f"cannot write {self._path}: there is no such folder")

    def save(self, outcome: Outcome[Any]) -> None:
        if outcome.answer is None:
            raise BadInput(f"there is no answer, so {self._path} is not written")
        if self._suffix in self._problem.exports:
            content = self._problem.export(self._instance, outcome.answer, self._suffix)
        elif display := self._problem.display(self._instance):
            display.finish(outcome)
            scene = display.scene()
            content = _png(scene) if self._suffix == ".png" else to_svg(scene, size=_SIDE).encode()
        else:
            raise BadInput(f"this instance has no picture, so {self._path} is not written")
        with output(self._path) as file:
            file.write(content)


def _png(scene: Scene) -> bytes:
    from plyground_clients.gui.board.picture import to_png

    return to_png(scene, _SIDE)
