"""Saving the standings and the cross-table as CSV."""

from collections.abc import Callable
from pathlib import Path

from platformdirs import user_documents_path

from plyground._common import standings
from plyground.protocol import Scoreboard
from plyground_clients.archive.output import output
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.saving import SaveAs


class SaveCsv(SaveAs):
    """`newest` gives the standings, which may move on while the name is typed."""

    def __init__(self, app: App, newest: Callable[[], Scoreboard]) -> None:
        super().__init__(app, "Save CSV", user_documents_path(), newest().tournament.name, ".csv")
        self._newest = newest
        self.note = "The standings and the cross-table, for a spreadsheet."

    def write(self, path: Path) -> None:
        board = self._newest()

        def job() -> None:
            with output(path) as file:
                file.write("".join(standings.csv_lines(board)).encode("utf-8-sig"))

        self.app.mailbox.work(job, lambda _: self.saved(), self.fail)
