"""A bridge to a bot in any language: a line of JSON goes in, and a move comes out."""

import time
from typing import Any

import msgspec

from plyground import Choice, Game, Resignation, Thought, Turn
from plyground._bundled import IllegalChoice, brief, name_of
from plyground_plugins.agents.bridge import Bridge
from plyground_plugins.agents.program import Program, Silent


class Answer(msgspec.Struct):
    move: str
    thought: Any = None
    then: tuple[str, ...] = ()


class Talker:
    """A program that answers each line with one line."""

    def __init__(self, words: list[str]) -> None:
        self._program, self._owed = Program(words, echo=True), 0
        self.name = self._program.name

    def ask(self, line: str, seconds: float, turn: Turn) -> str | None:
        """None if the turn is cancelled first. The late answer is then dropped when it comes."""
        self._program.write(line)
        self._owed += 1
        deadline, answer = time.monotonic() + seconds, ""
        try:
            while self._owed:
                answer = self._program.read(deadline, turn.cancelled).strip()
                self._owed -= bool(answer)
        except Silent as error:
            if turn.cancelled.is_set():
                return None
            raise Silent(f"{error}; it must end its line, and flush its output") from None
        return answer

    def close(self) -> None:
        self._program.close()


class Exec(Bridge[Talker]):
    """Asks a program in any language, which reads a line of JSON and writes a move."""

    example = "exec:cmd=node mybot.js"

    def start(self, words: list[str], game: Game[Any]) -> Talker:
        return Talker(words)

    def consult(self, engine: Talker, turn: Turn) -> str | Choice:
        line = engine.ask(_question(turn), self.patience + (turn.time_left or 0), turn)
        if line is None:
            return turn.legal[0]
        try:
            answer = _answer(line, turn)
        except (msgspec.DecodeError, RecursionError) as error:
            raise IllegalChoice(f"{engine.name} answered {brief(line)}: {error}") from None
        if answer.move not in turn.legal:
            if answer.move == "resign":
                raise Resignation(f"{engine.name} resigns")
            raise IllegalChoice(
                f"{engine.name} answered {brief(answer.move)}; the legal moves are "
                f"{brief(list(turn.legal), 200)}. Anything else belongs on standard error"
            )
        thought = None if answer.thought is None else Thought.read(answer.thought)
        return Choice(answer.move, thought, answer.then)


def _question(turn: Turn) -> str:
    question = {
        "game": name_of(turn.game),
        "options": turn.game.options,
        "seat": turn.seat,
        "view": turn.view,
        "legal": list(turn.legal),
        "history": list(turn.history),
        "time_left": turn.time_left,
        "increment": turn.increment,
        "seed": turn.rng.getrandbits(31),
    }
    return msgspec.json.encode(question).decode()


def _answer(line: str, turn: Turn) -> Answer:
    if line in turn.legal or line[0] not in '{"':
        return Answer(line)
    found: Answer | str = msgspec.json.decode(line, type=Answer | str)
    return Answer(found) if isinstance(found, str) else found
