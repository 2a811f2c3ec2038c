"""An agent's process. It plays one game at a time, and knows nothing of any server."""

import faulthandler
import io
import os
import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import IO, Any

import msgspec

from plyground import Agent, Game, Turn, ask, load_agent, load_game
from plyground.agent import ready
from plyground.scripts import script_agent
from plyground_clients.bot.failure import explain
from plyground_clients.bot.thoughts import sendable
from plyground_clients.tournament.isolation import messages
from plyground_clients.tournament.isolation.messages import Answer, Ask, Raised, Ready, Setup

_decode = msgspec.msgpack.Decoder(messages.Order).decode
_LONGEST_REPORT = 8000


def main() -> None:
    orders, replies = _take_pipes()
    setup = msgspec.msgpack.decode(messages.read(orders), type=Setup)
    _confine(setup.megabytes)
    try:
        game = load_game(setup.game, setup.options)
        while True:
            with closing(_load(setup, game)) as agent:
                messages.write(replies, Ready())
                while isinstance(order := _next(orders), Ask):
                    messages.write(replies, _answer(agent, game, order))
            if order is None:
                return
    except BaseException as error:
        with suppress(OSError):
            messages.write(replies, _raised(error, setup.megabytes))
    finally:
        os._exit(0)  # whatever threads the agent has started


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """From now on, standard input is empty and standard output goes to the log."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)

    def let_go() -> None:
        """A fork that kept the pipes would hide this process's death."""
        for pipe in (orders, replies):
            os.dup2(nothing, pipe.fileno())

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=let_go)
    return orders, replies


def _confine(megabytes: int) -> None:
    """The warden looks only now and then, so the system is asked to help where it can."""
    sys.dont_write_bytecode = True  # into someone's folder of submissions
    faulthandler.enable()
    if sys.platform != "win32":
        import resource

        faulthandler.register(signal.SIGTERM, chain=True)  # the log then shows where it hung
        for kind, most in ((resource.RLIMIT_DATA, megabytes << 20), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # there is a lower limit already
                resource.setrlimit(kind, (most, most))


def _load(setup: Setup, game: Game[Any]) -> Agent:
    if setup.is_path:
        return ready(script_agent(setup.agent, {}), game, Path(setup.agent).name)
    return load_agent(setup.agent, game)


def _next(orders: IO[bytes]) -> object:
    with suppress(EOFError):
        return _decode(messages.read(orders))
    return None


def _answer(agent: Agent, game: Game[Any], order: Ask) -> Answer:
    facts = order.seat, order.view, order.legal, order.history, order.time_left, order.increment
    turn = Turn(game, *facts, rng=Random(order.seed))
    began = time.perf_counter()
    choice = ask(agent, turn)
    seconds = time.perf_counter() - began
    # NumPy's strings equal Python's, but cannot be sent.
    then = tuple(map(str, choice.then))
    move = order.legal[order.legal.index(choice.move)]
    return Answer(move, sendable(choice.thought), then, float(choice.wait), seconds)


def _raised(error: BaseException, megabytes: int) -> Raised:
    trace = error.__traceback__
    while trace and trace.tb_next and trace.tb_frame.f_globals.get("__name__") in _RUNNERS:
        trace = trace.tb_next
    report = explain(error.with_traceback(trace))
    if isinstance(error, MemoryError):
        report += f"\nit needed more than {megabytes:,} MB of memory"
    text = report[-_LONGEST_REPORT:].encode(errors="backslashreplace").decode()
    return Raised(type(error).__name__, text)


#: The modules whose frames would only puzzle an agent's author.
_RUNNERS = (__name__, "plyground.agent", "plyground.scripts")

if __name__ == "__main__":
    main()
