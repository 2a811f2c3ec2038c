"""A match's analysis in the window: made in the background, and shown beside the moves."""

from contextlib import closing
from functools import partial

from plyground import CHANCE, PlygroundError
from plyground.protocol import Analysis, RecordPage, Verdict
from plyground_clients import wording
from plyground_clients.analysis import marks
from plyground_clients.analysis.analyst import Analyst, Cancelled
from plyground_clients.gui.app import App
from plyground_clients.gui.board.marks import Idea
from plyground_clients.gui.match.moves import Sign
from plyground_clients.gui.review.tape import Tape
from plyground_clients.gui.ui import Box, Ui, button, icon_button

VERDICT_HEIGHT = 54
_COLOURS = {"inaccuracy": "accent", "mistake": "warn", "blunder": "bad"}


class Study:
    """Verdicts, and the points of the graph, are by their place on the tape."""

    def __init__(self, app: App, tape: Tape, analysis: Analysis | None) -> None:
        self._app, self._tape = app, tape
        self._analyst: Analyst | None = None
        self._done = 0.0
        self._adopt(analysis)

    def start(self) -> None:
        assert self._app.session is not None
        analyst = Analyst(load=self._app.session.thinker.load)
        mailbox, server = self._app.mailbox, self._app.link.connection
        record, self._analyst, self._done = self._tape.record, analyst, 0.0

        def progress(done: int, total: int) -> None:
            if not analyst.cancelled.is_set():
                mailbox.post(partial(setattr, self, "_done", done / total))

        def work() -> tuple[Analysis, str | None]:
            with closing(analyst):
                analysis = analyst.analyse(record, progress)
            return analysis, marks.store(server, record, analysis)

        def finish(outcome: tuple[Analysis, str | None]) -> None:
            analysis, why_not = outcome
            self._analyst = None
            self._adopt(analysis)
            if why_not:
                self._app.toast(f"The analysis was not stored: {why_not}.")

        def fail(error: PlygroundError) -> None:
            if not isinstance(error, Cancelled):
                self._analyst = None
                self._app.complain(error)

        mailbox.work(work, finish, fail)

    def stop(self) -> None:
        if self._analyst:
            self._analyst.cancelled.set()
        self._analyst = None

    @property
    def is_running(self) -> bool:
        return self._analyst is not None

    def next_mark(self) -> int:
        """The place of the next marked move, going round; or else the present one."""
        marked, at = [at for at, each in self._verdicts.items() if each.mark], self._tape.at
        return min(marked, key=lambda place: (place <= at, place), default=at)

    def ideas(self) -> list[Idea]:
        verdict = self._verdicts.get(self._tape.shown_at)
        return [Idea(verdict.line[0], "Better", strong=True)] if verdict and verdict.mark else []

    def draw_button(self, ui: Ui, box: Box) -> None:
        if not self.is_running:
            button(ui, box, "Analyse", self.start, "primary")
            return
        icon_button(ui, box.cut_right(30, 4).centred(30, 30), "close", "Stop analysing", self.stop)
        box = box.inset(6, 2)
        track = box.cut_bottom(4, 4)
        ui.text(box, f"Analysing… {self._done:.0%}", "muted", size=13)
        ui.fill(track, "line", 2)
        ui.fill(track.cut_left(track.w * self._done), "accent", 2)

    def draw_verdict(self, ui: Ui, box: Box) -> None:
        """What was found of the move on show or, at the start, of each player."""
        box, step = box.inset(6, 0), self._tape.step
        if not (step and (verdict := self._verdicts.get(self._tape.shown_at))):
            self._draw_summary(ui, box)
            return
        line, move = box.cut_top(20), step.played.move
        swing = marks.swing(verdict).replace(" to ", " → ")
        ui.text(line.cut_right(ui.width(swing, 12), 6), swing, "muted", size=12, align="right")
        if verdict.mark:
            colour = ui.mix(_COLOURS[verdict.mark], "ink", 0.15)
            title = f"{verdict.mark.capitalize()} {marks.SIGNS[verdict.mark]}"
            ui.text(line, title, colour, size=13, bold=True)
            ui.paragraph(box, f"Better: {' '.join(verdict.shown)}", size=12)
        else:
            is_best = verdict.line[0] == move
            ui.text(line, "Best move" if is_best else "Good enough", size=13, bold=True)
            words = f"{'Next' if is_best else 'Best'}: {' '.join(verdict.shown[is_best:])}"
            if verdict.line[is_best:]:
                ui.paragraph(box, words, "muted", size=12)

    def _draw_summary(self, ui: Ui, box: Box) -> None:
        assert self.analysis is not None
        record = self._tape.record
        for each in marks.accuracies(self.analysis, record)[:3]:
            line = box.cut_top(18)
            counts = each.blunders, each.mistakes, each.inaccuracies
            for count, mark in zip(counts, reversed(list(marks.SIGNS)), strict=True):
                cell = line.cut_right(40)
                sign = cell.cut_right(18, 3)
                ui.text(sign, marks.SIGNS[mark], _COLOURS[mark], size=12, bold=True)
                ui.text(cell, f"{count}", size=12, align="right")
            ui.text(line, wording.name(record.players, each.seat), "muted", size=12)

    def _adopt(self, analysis: Analysis | None) -> None:
        tape, self.analysis = self._tape, analysis
        places = _places(tape.record)
        verdicts = analysis.verdicts if analysis else ()
        self._verdicts: dict[int, Verdict] = {places[each.ply]: each for each in verdicts}
        self.signs = {
            tape.steps[at - 1].ply: Sign(marks.SIGNS[each.mark], _COLOURS[each.mark])
            for at, each in self._verdicts.items()
            if each.mark
        }
        known = marks.chances(analysis, tape.record) if analysis else []
        #: The first seat's chances, from -1 to 1.
        self.points = [(places[each.ply], 2 * chance - 1) for each, chance in known]
        self.dots = {n: _COLOURS[each.mark] for n, (each, _) in enumerate(known) if each.mark}


def _places(record: RecordPage) -> dict[int, int]:
    plies = (ply for ply, played in enumerate(record.moves, 1) if played.seat != CHANCE)
    return {ply: place for place, ply in enumerate(plies, 1)}
