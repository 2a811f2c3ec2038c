"""Steps through a stored match. The server replays it, so no plugin is needed."""

from typing import Any

from msgspec.structs import asdict

from plyground import BadInput, Connection, Thought
from plyground.protocol import Analysis, Games, Replay, State
from plyground_clients import wording
from plyground_clients.analysis import marks
from plyground_clients.lineup import find_game
from plyground_clients.terminal import narration
from plyground_clients.terminal.analysing import analyse_one
from plyground_clients.terminal.console import Console
from plyground_clients.terminal.marks import overview
from plyground_clients.terminal.visitor import fetch
from plyground_clients.thoughts import details

_KEYS = "Enter or next, back, first, last, {}a move's number, or quit"


class Review:
    """A match from one seat's point of view, or a spectator's. Ply 0 is the start."""

    def __init__(self, server: Connection, match: str, seat: int | None) -> None:
        self._server, self._seat = server, seat
        self._record = server.record(match)
        self.length = len(self._record.moves)
        self._adopt(marks.stored(server, self._record))

    def analyse(self, agent: str | None) -> None:
        self._adopt(analyse_one(self._server, self._record, agent))

    def overview(self) -> list[str]:
        """What the analysis found, if there is one."""
        return overview(self._analysis, self._record) if self._analysis else []

    def heading(self) -> list[str]:
        start = self._state(0)  # first, since its refusal says why it cannot be replayed
        lines = narration.heading(start, find_game(start.game, self._server.call(Games())))
        if origin := self._record.origin:
            lines += ["Imported from a file.", *(f"  {tag}" for tag in wording.tags(origin))]
        return lines

    def page(self, ply: int) -> list[str]:
        """A move, the thought behind it and the board after it."""
        state, record = self._state(ply), self._record
        lines = ["", "Start"]
        if ply:
            played = record.moves[ply - 1]
            spent = f" ({played.ms / 1000:.1f} s)" if played.ms >= 50 else ""
            lines[1] = f"{ply}/{self.length}: {narration.move(record.players, played)}{spent}"
            lines += [f"  {line}" for line in details(Thought.read(played.thought))]
            if verdict := self._verdicts.get(ply):
                lines += [f"  {line}" for line in marks.explain(verdict)]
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
        verdict, summary = self._verdicts.get(ply), None
        if (analysis := self._analysis) and ply == self.length:
            summary = {"agent": analysis.agent, "seats": marks.accuracies(analysis, record)}
        return {
            "match": record.match,
            "game": record.game,
            "players": record.players,
            "ply": ply,
            **{key: getattr(played, key, None) for key in ("seat", "move", "ms", "thought")},
            "view": state.view,
            "text": state.text,
            "result": record.result if ply == self.length else None,
            "verdict": asdict(verdict) if verdict else None,
            "analysis": summary,
        }

    def browse(self, console: Console, ply: int) -> None:
        console.say(*self.page(ply), "")
        marked = [number for number, verdict in self._verdicts.items() if verdict.mark]
        keys = _KEYS.format("mark (the next one), " if marked else "")
        while True:
            answer = console.ask(keys).lower() or "next"
            steps = {"next": ply + 1, "back": ply - 1, "first": 0, "last": self.length}
            if marked:
                steps["mark"] = next((number for number in marked if number > ply), marked[0])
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

    def _adopt(self, analysis: Analysis | None) -> None:
        self._analysis = analysis
        self._verdicts = {each.ply: each for each in analysis.verdicts} if analysis else {}

    def _state(self, ply: int) -> State:
        return fetch(self._server, Replay(self._record.match, ply, self._seat)).state
