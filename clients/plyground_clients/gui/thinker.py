"""A child process in which the window's bots, hints and analyses think.

An agent that searches in Python, or is being compiled, holds the interpreter, and the window could
not draw smoothly beside it. One child serves all agents, each call on a thread of its own, so only
the first waits for imports. It ends when its standard input does, so it cannot outlive the window.
"""

import dataclasses
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import IO, Any

from plyground import Agent, BadInput, Choice, Game, PlygroundError, Resignation, Turn, load_agent
from plyground.agent import ask
from plyground.options import configure

#: Seconds between looks at whether an answer is still wanted.
_GLANCE = 0.05
_GONE = "the process in which bots think has ended"


class Thinker:
    """Starts its child at the first `load`, and again if that one has died. For any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._closed = False

    def load(self, spec: str, game: Game[Any]) -> Agent:
        """Like `load_agent`, for an installed game."""
        with self._lock:
            if self._closed:
                raise PlygroundError(_GONE)
            if self._child is None or self._child.process.poll() is not None:
                self._child = _Child()
            child = self._child
        key, has_depth = child.call("load", spec, type(game), game.options).result()
        return (_DistantSearcher if has_depth else _Distant)(child, key)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                self._child.process.kill()
                self._child.process.wait()


class _Child:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.process.stdin and self.process.stdout
        self._calls, self._answers = self.process.stdin, self.process.stdout
        self._numbers, self._lock = itertools.count(), threading.Lock()
        self._awaited: dict[int, Future[Any]] = {}
        threading.Thread(target=self._listen, name="thinker", daemon=True).start()

    def call(self, verb: str, *arguments: object) -> Future[Any]:
        answer, number = Future[Any](), next(self._numbers)
        message = pickle.dumps((number, verb, arguments))
        with self._lock:
            try:
                self._awaited[number] = answer
                self._calls.write(message)
                self._calls.flush()
            except (OSError, ValueError):
                self._awaited.pop(number)
                answer.set_exception(PlygroundError(_GONE))
        return answer

    def _listen(self) -> None:
        with suppress(Exception), self._answers:  # the end of the pipe, or nonsense in it
            while True:
                number, value, error = pickle.load(self._answers)
                if error:
                    self._awaited.pop(number).set_exception(error)
                else:
                    self._awaited.pop(number).set_result(value)
        self.process.kill()
        self.process.wait()
        with self._lock:
            with suppress(OSError):
                self._calls.close()
            for answer in self._awaited.values():
                answer.set_exception(PlygroundError(_GONE))


class _Distant(Agent):
    """Stands in the window for an agent in the child."""

    def __init__(self, child: _Child, key: int) -> None:
        self._child, self._key = child, key

    def choose(self, turn: Turn) -> Choice:
        names = {field.name for field in dataclasses.fields(turn)} - {"game", "cancelled"}
        facts = {name: getattr(turn, name) for name in names}
        answer: Future[Choice] = self._child.call("choose", self._key, facts)
        while not wait([answer], _GLANCE).done:
            if turn.cancelled.is_set():
                self._child.call("cancel", self._key)  # again and again, as it may come too soon
        return answer.result()

    def close(self) -> None:
        with suppress(PlygroundError):
            self._child.call("close", self._key).result()


class _DistantSearcher(_Distant):
    """One with a `depth`, which analysis sets so that two scores compare."""

    __init__ = _Distant.__init__  # or `Agent` would make one from the options

    @property
    def depth(self) -> Any:
        return self._child.call("depth", self._key).result()

    @depth.setter
    def depth(self, depth: int | None) -> None:
        self._child.call("set_depth", self._key, depth).result()


class _Agents:
    """The child's side. Each public method but `answer` is a verb."""

    def __init__(self, answers: IO[bytes]) -> None:
        self._answers, self._lock, self._keys = answers, threading.Lock(), itertools.count()
        self._agents: dict[int, tuple[Any, Game[Any]]] = {}
        self._cancelled: dict[int, threading.Event] = {}

    def answer(self, number: int, verb: str, arguments: tuple[Any, ...]) -> None:
        try:
            message = pickle.dumps((number, getattr(self, verb)(*arguments), None))
        except BaseException as error:
            message = pickle.dumps((number, None, _portable(error)))
        with self._lock, suppress(OSError):
            self._answers.write(message)
            self._answers.flush()

    def load(self, spec: str, kind: type[Game[Any]], options: dict[str, Any]) -> tuple[int, bool]:
        game, key = configure(kind, options), next(self._keys)
        self._agents[key] = load_agent(spec, game), game
        return key, hasattr(self._agents[key][0], "depth")

    def depth(self, key: int) -> Any:
        return self._agents[key][0].depth

    def set_depth(self, key: int, depth: int | None) -> None:
        self._agents[key][0].depth = depth

    def choose(self, key: int, facts: dict[str, Any]) -> Choice:
        agent, game = self._agents[key]
        cancelled = self._cancelled[key] = threading.Event()
        return ask(agent, Turn(game, cancelled=cancelled, **facts))

    def cancel(self, key: int) -> None:
        if cancelled := self._cancelled.get(key):
            cancelled.set()

    def close(self, key: int) -> None:
        self._cancelled.pop(key, None)
        self._agents.pop(key)[0].close()


def _portable(error: BaseException) -> Exception:
    """The window cannot import an error's class from a user's file, nor unpickle a traceback."""
    for kind in Resignation, BadInput, PlygroundError:
        if isinstance(error, kind):
            return kind(str(error))
    portable = RuntimeError(f"{type(error).__name__}: {error}")
    portable.add_note("".join(traceback.format_exception(error)).rstrip())
    return portable


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the window to act on
    calls, agents = os.fdopen(os.dup(0), "rb"), _Agents(os.fdopen(os.dup(1), "wb"))
    # Whatever an agent prints or reads must stay out of the pipes.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdout = sys.stderr
    try:
        while True:
            call = pickle.load(calls)
            if call[1] == "cancel":  # in order, so that it cannot fall on a later turn
                agents.answer(*call)
            else:
                threading.Thread(target=agents.answer, args=call).start()
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
