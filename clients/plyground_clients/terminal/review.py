"""Steps through a stored match. The server replays it, so no plugin is needed."""

from typing import Any

from plyground import BadInput, Connection, Thought
from plyground.protocol import Games, Replay, State
from plyground_clients import wording
from plyground_clients.lineup import find_game
from plyground_clients.terminal import narration
from plyground_clients.terminal.console import Console
from plyground_clients.terminal.visitor import fetch
from plyground_clients.thoughts import details

_KEYS = "Enter or next, back, first, last, a move's number, or quit"


class Review:
    """A match from one seat's point of view, or a spectator's. Ply 0 is the start."""

    def __init__(self, server: Connection, match: str, seat: int | None) -> None:
        self._server, self._seat = server, seat
        self._record = server.record(match)
        self.length = len(self._record.moves)

    def heading(self) -> list[str]:
        game = find_game(self._record.game, self._server.call(Games()).games)
        return narration.heading(self._state(0), game)

    def page(self, ply: int) -> list[str]:
        """A move, the thought behind it and the board after it."""
        state, record = self._state(ply), self._record
        lines = ["", "Start"]
        if ply:
            played = record.moves[ply - 1]
            spent = f" ({played.ms / 1000:.1f} s)" if played.ms >= 50 else ""
            lines[1] = f"{ply}/{self.length}: {narration.move(record.players, played)}{spent}"
            lines += [f"  {line}" for line in details(Thought.read(played.thought))]
        lines += ["", narration.board(state)]
        for forfeit in record.forfeits:
            if forfeit.ply == ply:
                lines.append(f"{wording.name(record.players, forfeit.seat)} is out.")
        if ply == self.length:
            result = record.result
            lines += [
                "",
                *(narration.ending(record.players, result) if result else ["Unfinished."]),
            ]
        return lines

    def entry(self, ply: int) -> dict[str, Any]:
        """The same as plain data."""
        state, record = self._state(ply), self._record
        played = record.moves[ply - 1] if ply else None
        return {
            "match": record.match,
            "game": record.game,
            "players": record.players,
            "ply": ply,
            **{key: getattr(played, key, None) for key in ("seat", "move", "ms", "thought")},
            "view": state.view,
            "text": state.text,
            "result": record.result if ply == self.length else None,
        }

    def browse(self, console: Console, ply: int) -> None:
        console.say(*self.page(ply), "")
        while True:
            answer = console.ask(_KEYS).lower() or "next"
            steps = {"next": ply + 1, "back": ply - 1, "first": 0, "last": self.length}
            named = [target for word, target in steps.items() if word.startswith(answer)]
            target = int(answer[:20]) if answer.isdecimal() else named[0] if named else -1
            if 0 <= target <= self.length:
                ply = target
                console.say(*self.page(ply), "")
            else:
                console.say(f"This is move {ply}; the moves go from 0 to {self.length}.")

    def check(self, ply: int) -> None:
        if not 0 <= ply <= self.length:
            raise BadInput(f"--ply must be from 0 to {self.length} in this match, not {ply}")

    def _state(self, ply: int) -> State:
        return fetch(self._server, Replay(self._record.match, ply, self._seat)).state
