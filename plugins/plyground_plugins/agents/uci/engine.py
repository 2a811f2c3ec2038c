"""One running UCI engine."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Event

from plyground import BadInput
from plyground._bundled import unknown
from plyground_plugins.agents.program import Program, Silent
from plyground_plugins.agents.uci.report import Report

#: Seconds for an engine to obey `stop`, when its answer is no longer wanted.
_STOPPING = 2.0
_OPTION = re.compile(r"name (.+?) type (\w+)(.*)")
_RANGE = re.compile(r".* min (-?[0-9]{1,20}) max (-?[0-9]{1,20})\b.*")


class Engine:
    """`options` are like `Hash=64`. `patience` is seconds for each answer."""

    def __init__(self, words: list[str], options: Sequence[str], patience: float) -> None:
        self._program, self._patience = Program(words), patience
        self.name, self._may_register = self._program.name, True
        #: The engine's options by their names in lower case, as `_OPTION` finds them.
        self._offered: dict[str, re.Match[str]] = {}
        try:
            self._greet()
            for each in options:
                self._program.write(self._setting(each))
            self._synchronise()
            self._program.write("ucinewgame")
            self._synchronise()
        except BaseException:
            self.close()
            raise

    def search(
        self, position: str, limits: Sequence[str], seconds: float | None, cancelled: Event
    ) -> tuple[str, Report]:
        """The engine's move. It is told to stop if it overruns `seconds`, or is cancelled."""
        self._program.write(f"position {position}")
        self._program.write(" ".join(["go", *limits]))
        report = Report()
        with suppress(Silent):
            allowed = self._patience if seconds is None else seconds
            return self._best_move(report, allowed, cancelled), report
        self._program.write("stop")
        if cancelled.is_set():
            return self._best_move(report, _STOPPING, None), report
        return self._best_move(report, self._patience, cancelled), report

    def close(self) -> None:
        self._program.write("stop")  # some look for nothing else while they think
        self._program.write("quit")
        self._program.close()

    def _best_move(self, report: Report, seconds: float, cancelled: Event | None) -> str:
        messages = self._messages(("info", "bestmove"), seconds, cancelled)
        while (message := next(messages))[0] == "info":
            report.add(message[1:])
        return "".join(message[1:2]).lower()

    def _messages(
        self, known: Sequence[str], seconds: float, cancelled: Event | None = None
    ) -> Iterator[list[str]]:
        """The words of each line from its first known command. UCI says to skip what is before."""
        deadline = time.monotonic() + seconds
        while True:
            words = self._program.read(deadline, cancelled).split()
            if found := [at for at, word in enumerate(words) if word in known]:
                yield words[found[0] :]

    def _greet(self) -> None:
        self._program.write("uci")
        for command, *words in self._messages(("id", "option", "info", "uciok"), self._patience):
            if command == "uciok":
                return
            if command == "id" and words[:1] == ["name"]:
                self.name = " ".join(words[1:])[:100] or self.name
            elif command == "option" and (offered := _OPTION.fullmatch(" ".join(words))):
                self._offered[offered[1].lower()] = offered

    def _synchronise(self) -> None:
        self._program.write("isready")
        known = "readyok", "info", "registration", "copyprotection"
        for message in self._messages(known, self._patience):
            match message:
                case ["readyok", *_]:
                    return
                case ["copyprotection", "error", *_]:
                    raise BadInput(f"{self.name} fails its own copy protection")
                case ["registration", "error", *_] if self._may_register:
                    self._may_register = False
                    self._program.write("register later")

    def _setting(self, written: str) -> str:
        """The command that sets an option. Engines ignore a bad one, so it is checked here."""
        name, _, value = (part.strip() for part in written.partition("="))
        if not (offered := self._offered.get(name.lower())):
            raise BadInput(f"{self.name}: {unknown('option', name, self._offered)}")
        name, kind, details = offered.groups()
        if kind == "button":
            return f"setoption name {name}"
        if allowed := _objection(kind, details, value):
            raise BadInput(f"{self.name}: option {name!r} must be {allowed}, not {value[:40]!r}")
        value = value.lower() if kind == "check" else value
        return f"setoption name {name} value {value or '<empty>'}"


def _objection(kind: str, details: str, value: str) -> str | None:
    """What a value must be, if it is not."""
    if kind == "spin" and (span := _RANGE.fullmatch(details)):
        fits = re.fullmatch("-?[0-9]{1,20}", value) and int(span[1]) <= int(value) <= int(span[2])
        return None if fits else f"a whole number from {span[1]} to {span[2]}"
    choices = {"check": ["true", "false"], "combo": details.split(" var ")[1:]}.get(kind)
    if choices and value.lower() not in map(str.lower, choices):
        return f"one of {', '.join(choices)}"
    return None
