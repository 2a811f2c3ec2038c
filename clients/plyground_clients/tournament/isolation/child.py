"""An agent's process. It plays one game at a time, and knows nothing of any server."""

import faulthandler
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
from plyground_clients.confinement import limit_memory, take_pipes
from plyground_clients.tournament.isolation import messages
from plyground_clients.tournament.isolation.messages import Answer, Ask, Raised, Ready, Setup

_decode = msgspec.msgpack.Decoder(messages.Order).decode
_LONGEST_REPORT = 8000


def main() -> None:
    orders, replies = take_pipes()
    setup = msgspec.msgpack.decode(messages.read(orders), type=Setup)
    _confine(setup.megabytes)
    try:
        game = load_game(setup.game, setup.options)
        while True:
            with closing(_load(setup, game)) as agent:
                messages.write(replies, Ready(agent.instant is True))
                while isinstance(order := _next(orders), Ask):
                    messages.write(replies, _answer(agent, game, order))
            if order is None:
                return
    except BaseException as error:
        with suppress(OSError):
            messages.write(replies, _raised(error, setup.megabytes))
            _next(orders)  # wait to be ended, since orphans could not be traced
    finally:
        _leave()


def _leave() -> None:
    """The command has gone. Take along whatever the agent has started."""
    try:
        from plyground_clients.tournament.isolation import families

        families.end_own_descendants()
    finally:
        os._exit(0)


def _confine(megabytes: int) -> None:
    """The warden looks only now and then, so the system is asked to help where it can."""
    sys.dont_write_bytecode = True  # into someone's folder of submissions
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, chain=True)  # the log then shows where it hung
    limit_memory(megabytes)


def _load(setup: Setup, game: Game[Any]) -> Agent:
    if setup.is_path:
        return ready(script_agent(setup.agent, ""), game, Path(setup.agent).name)
    return load_agent(setup.agent, game)


def _next(orders: IO[bytes]) -> object:
    with suppress(EOFError):
        return _decode(messages.read(orders))
    return None


def _answer(agent: Agent, game: Game[Any], order: Ask) -> Answer:
    facts = order.seat, order.view, order.legal, order.history
    rng = Random(order.seed)
    turn = Turn(game, *facts, time_left=order.time_left, increment=order.increment, rng=rng)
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
