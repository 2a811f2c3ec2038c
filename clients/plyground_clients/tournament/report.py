"""A tournament in the terminal, as JSON and as a CSV file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict

from plyground import BadInput
from plyground._common import standings
from plyground.protocol import Placing, Scoreboard, Tournament
from plyground_clients import wording
from plyground_clients.archive.output import output
from plyground_clients.printing import print_json
from plyground_clients.terminal.tables import align
from plyground_clients.tournament.entrants import LeftOut

#: A wider cross-table fits no terminal.
_MOST_CROSSED = 32


class Outlet(NamedTuple):
    """Where standings go."""

    json: bool = False
    csv: Path | None = None

    def check(self) -> None:
        """Better now than after the last game."""
        if self.csv == Path("-") and self.json:
            raise BadInput("--csv - and --json both want standard output; give --csv a file")
        if self.csv and (self.csv.is_dir() or not self.csv.parent.is_dir()):
            why = "it is a folder" if self.csv.is_dir() else "there is no such folder"
            raise BadInput(f"cannot write {self.csv}: {why}")

    def show(
        self, board: Scoreboard, left_out: Sequence[LeftOut] = (), logs: str | None = None
    ) -> None:
        if self.json:
            print_json({**as_data(board), "left_out": left_out, "logs": logs})
        elif self.csv != Path("-"):
            parts = [as_text(board), left_out_text(left_out), logs and f"The logs are in {logs}"]
            print("\n\n".join(filter(None, parts)), flush=True)
        if self.csv:
            path = None if self.csv == Path("-") else self.csv
            with output(path) as file:  # the mark tells a spreadsheet that a file is UTF-8
                missing = [(each.name, each.reason) for each in left_out]
                text = "".join(standings.csv_lines(board, missing))
                file.write(text.encode("utf-8-sig" if path else "utf-8"))


def as_data(board: Scoreboard) -> dict[str, Any]:
    return {
        **asdict(board.tournament),
        "standings": [_placing_data(board, each) for each in board.placings],
        "live": board.live,
        "sprt": board.sprt,
    }


def as_text(board: Scoreboard) -> str:
    tournament, placings = board.tournament, board.placings
    lines = [f"{tournament.name} ({tournament.tournament}). {standings.progress(tournament)}."]
    if tournament.status == "open" and tournament.starts is not None:
        lines.append(f"Starts: {wording.when(tournament.starts)}")
    if tournament.invited:
        lines.append(f"Invited: {', '.join(tournament.invited)}")
    parts = ["\n".join(map(wording.clean, lines))]
    if placings:
        parts.append(_aligned(standings.table(board)))
    if any(each.meetings for each in placings):
        fits = len(placings) <= _MOST_CROSSED
        parts.append(
            _aligned(standings.cross_table(board)) if fits else "--csv has the cross-table."
        )
    if board.sprt:
        parts.append(standings.trial(board.sprt))
    return "\n\n".join(parts)


def left_out_text(left_out: Sequence[LeftOut]) -> str:
    lines = [wording.clean(f"  {each.name}: {each.reason}") for each in left_out]
    return "\n".join(["Left out:", *lines]) if lines else ""


def listing(tournaments: Sequence[Tournament]) -> str:
    rows = [
        [each.tournament, each.name, each.game, each.organiser, standings.progress(each)]
        for each in tournaments
    ]
    return align(["Tournament", "Name", "Game", "Organiser", "Progress"], rows)


def _aligned(sheet: standings.Sheet) -> str:
    return align(sheet.headings, sheet.rows, right={0, *range(2, len(sheet.headings))})


def _placing_data(board: Scoreboard, placing: Placing) -> dict[str, Any]:
    data = {"name": placing.player.name, **asdict(placing)}
    del data["player"], data["strength"], data["meetings"]
    strength = placing.strength
    return data | {
        "elo": strength and strength.elo,
        "elo_interval": strength and (strength.low, strength.high),
        "los": strength and strength.los,
        "against": {board.placings[m.opponent].player.name: m.score for m in placing.meetings},
    }
