"""A finished match, move by move."""

import time
from functools import partial
from typing import NamedTuple

import pygame

from plyground import BadInput, Connection, PlygroundError, Thought
from plyground.protocol import Analysis, GameInfo, RecordPage, Replay
from plyground_clients import wording
from plyground_clients.analysis import marks
from plyground_clients.analysis.analyst import can_analyse
from plyground_clients.analysis.retrace import position_after
from plyground_clients.gui.app import App
from plyground_clients.gui.match.mind import Mind, Thinking, standing_thought, thinking_of
from plyground_clients.gui.match.moves import MoveList
from plyground_clients.gui.match.players import draw_players
from plyground_clients.gui.match.stage import Stage, aside_panel, heading, scene_of
from plyground_clients.gui.review.play_on import PlayOn, can_play_on
from plyground_clients.gui.review.study import VERDICT_HEIGHT, Study
from plyground_clients.gui.review.tape import Tape
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.ui import Box, Ui, button, icon_button, plot, segmented, slider
from plyground_clients.terminal.visitor import fetch

_SECONDS_A_STEP = 0.9


class _Loaded(NamedTuple):
    record: RecordPage
    analysis: Analysis | None
    can_analyse: bool
    can_play_on: bool


def _load(server: Connection, match: str) -> _Loaded:
    record = server.record(match)
    fetch(server, Replay(match, 0))  # its refusal says why it cannot be replayed
    can_be_scored = bool(record.moves) and can_analyse(record)
    return _Loaded(record, marks.stored(server, record), can_be_scored, can_play_on(record))


class ReviewScreen(Screen):
    """It has the whole window, and reads the match through `app.link`."""

    def __init__(self, app: App, match: str) -> None:
        super().__init__(app)
        self.match = match
        self.tape: Tape | None = None
        self.stage = Stage(self.key)
        self._mind, self._tab = Mind(on_board=True), "Moves"
        self._playing_since: float | None = None
        server = app.link.connection
        app.mailbox.work(partial(_load, server, match), self._begin, self._fail)

    def key(self, event: pygame.Event) -> bool:
        if (tape := self.tape) is None:
            return False
        places = {pygame.K_LEFT: tape.at - 1, pygame.K_RIGHT: tape.at + 1}
        places |= {pygame.K_PAGEUP: tape.at - 10, pygame.K_PAGEDOWN: tape.at + 10}
        places |= {pygame.K_HOME: 0, pygame.K_END: tape.length}
        places[pygame.K_m] = self.study.next_mark()
        if self.app.ui.focus is self.stage:
            places |= {pygame.K_UP: 0, pygame.K_DOWN: tape.length}
        if event.key in places:
            self._go(places[event.key])
        elif event.key == pygame.K_SPACE:
            self._toggle_play()
        elif event.key == pygame.K_x:
            self.stage.flip()
        else:
            return False
        return True

    def closed(self) -> None:
        if self.tape:
            self.study.stop()

    def _begin(self, loaded: _Loaded) -> None:
        self._loaded, record = loaded, loaded.record
        try:
            self._game: GameInfo = self.app.game(record.game)
        except PlygroundError as error:
            self._fail(error)
            return
        self.tape = Tape(self.app.link, record, self._fail)
        self._list = MoveList(self._game, len(record.players), follow=False)
        self._list.show(self.tape.steps)
        self.study = Study(self.app, self.tape, loaded.analysis)

    def _fail(self, error: PlygroundError) -> None:
        self.app.close(self)
        self.app.complain(error)

    def _go(self, at: int) -> None:
        assert self.tape is not None
        self._playing_since = None
        self.tape.go(at)

    def _play_on(self, tape: Tape) -> None:
        self._playing_since = None
        try:
            position = position_after(tape.record, tape.ply)
        except BadInput as error:
            self.app.complain(error)
        else:
            self.app.show(PlayOn(self.app, self._game, tape.record, position, tape.seat or 0))

    def _toggle_play(self) -> None:
        assert self.tape is not None
        if self._playing_since is not None:
            self._playing_since = None
            return
        self.tape.go(self.tape.at + 1 if self.tape.at < self.tape.length else 0)
        self._playing_since = time.monotonic()

    def _update(self, ui: Ui, tape: Tape) -> None:
        if self._playing_since is not None:
            pace = self._game.tick or _SECONDS_A_STEP
            if due := int((ui.now - self._playing_since) / pace):
                self._playing_since += due * pace
                tape.go(tape.at + due)
            ui.redraw_in(self._playing_since + pace - ui.now)
            if tape.at == tape.length:
                self._playing_since = None
        before = tape.shown_at
        if state := tape.advance():
            animate = abs(tape.shown_at - before) == 1 and not self._game.tick
            last = tape.step.played.move if tape.step else None
            self.stage.seat = tape.seat or 0
            self.stage.board.show(
                scene_of(state), last or "", animate=animate, forward=tape.shown_at > before
            )

    def draw(self, ui: Ui, box: Box) -> None:
        tape = self.tape
        if tape:
            self._update(ui, tape)
        if not (tape and tape.state):
            heading(self.app, box, "Review", "", self.back, self.stage)
            ui.text(box, "Loading the match…", "muted", align="centre")
            return
        if self.is_on_top and (ui.focus is None or not ui.keyboard):
            ui.focus = self.stage
        detail = f"Review · {wording.conditions(tape.state, self._game.options)}"
        if origin := tape.record.origin:
            detail = " · ".join(["Review", "Imported", *wording.tags(origin)])[:300]
        heading(self.app, box, self._game.title, detail, self.back, self.stage)
        places = self.stage.columns(box, wants_aside=tape.has_thoughts)
        thinking = None
        played = tape.step.played if tape.step else None
        if self._game.tick:  # a plan is made for more than one tick
            played = standing_thought(tape.record.moves[: tape.state.ply])
        if played and played.thought is not None:
            who = wording.name(tape.record.players, played.seat)
            thinking = thinking_of(tape.state, who, played, Thought.read(played.thought))
        self.stage.board.suggest(self.study.ideas() or self._mind.ideas(thinking))
        self.stage.draw(ui, places.board)
        self._draw_transport(ui, places.tray, tape)
        if aside := places.aside:
            self._draw_mind(ui, aside_panel(ui, aside, "Mind"), thinking)
        self._draw_side(ui, places.side, tape, thinking, tape.has_thoughts and not aside)

    def _draw_transport(self, ui: Ui, box: Box, tape: Tape) -> None:
        box, at, playing = box.centred(height=36), tape.at, self._playing_since is not None
        for icon, label, action in (
            ("first", "First move", partial(self._go, 0)),
            ("left", "Previous move", partial(self._go, at - 1)),
            ("pause" if playing else "play", "Autoplay", self._toggle_play),
            ("right", "Next move", partial(self._go, at + 1)),
            ("last", "Last move", partial(self._go, tape.length)),
        ):
            icon_button(ui, box.cut_left(34, 2), icon, label, action)
        counter = box.cut_right(ui.width(f"{tape.length} / {tape.length}", 13) + 8, 4)
        ui.text(counter, f"{at} / {tape.length}", "muted", size=13, align="right")
        slider(ui, box, "Position", at, 0, tape.length, self._go)

    def _draw_side(
        self, ui: Ui, box: Box, tape: Tape, thinking: Thinking | None, has_tabs: bool
    ) -> None:
        assert tape.state is not None
        record = tape.record
        ui.panel(box)
        box = box.inset(8)
        seats = range(len(record.players))
        picks = {seat: partial(tape.look_from, seat) for seat in seats if record.result}
        draw_players(ui, box, tape.state, seats, None, record.result, picks, tape.seat)
        words = wording.outcome(record.players, record.result) if record.result else "Unfinished."
        line = box.cut_bottom(min(ui.height(words, box.w, 13), 40), 6)
        ui.paragraph(line, words, size=13, align="centre")
        self._draw_buttons(ui, box, tape)
        if len(self.study.points or tape.scores) > 1 and box.h > 260:
            self._draw_graph(ui, box.cut_bottom(110 if box.h > 420 else 90, 4), tape)
        if self.study.analysis:
            self.study.draw_verdict(ui, box.cut_bottom(VERDICT_HEIGHT, 4))
        ui.rule(box.cut_bottom(1, 4))
        box.cut_top(6)
        if has_tabs:
            tabs = {"Moves": "Moves", "Mind": "Mind"}
            segmented(
                ui, box.cut_top(30, 6), "Panel", tabs, self._tab, partial(setattr, self, "_tab")
            )
        else:
            ui.rule(box.cut_top(1, 6))
        if has_tabs and self._tab == "Mind":
            self._draw_mind(ui, box, thinking)
        else:
            self._list.signs = self.study.signs
            self._list.draw(ui, box, tape.state, tape.ply, lambda ply: self._go(tape.index(ply)))

    def _draw_buttons(self, ui: Ui, box: Box, tape: Tape) -> None:
        """Cuts a row off the foot of the box, if there is any button to show."""
        loaded, study = self._loaded, self.study
        can_analyse = loaded.can_analyse and study.analysis is None
        if not (can_analyse or loaded.can_play_on):
            return
        row = box.cut_bottom(32, 6)
        if loaded.can_play_on and not study.is_running:
            result = tape.record.result
            is_final = tape.at == tape.length and result is not None and result.reason == "rules"
            play_on = None if is_final else partial(self._play_on, tape)
            cell = row.cut_right(0.6 * row.w, 6) if can_analyse else row
            button(ui, cell, "Play on from here", play_on)
        if can_analyse:
            study.draw_button(ui, row)

    def _draw_graph(self, ui: Ui, box: Box, tape: Tape) -> None:
        assert tape.state is not None
        if points := self.study.points:
            title, reach = f"Winning chances of {tape.state.sides[0]}", 1.0
        else:
            points, title = tape.scores, f"Score for {tape.state.sides[tape.scored_seat]}"
            reach = max(abs(score) for _, score in points) or 1
        ui.text(box.cut_top(18).inset(6, 0), title, "muted", size=12)
        marked = max(0, sum(at <= tape.at for at, _ in points) - 1)

        def pick(index: int) -> None:
            self._go(points[index][0])

        plot(
            ui,
            box,
            "Score graph",
            points,
            span=(-reach, reach),
            axis=False,
            marked=marked,
            dots=self.study.dots,
            on_pick=pick,
        )

    def _draw_mind(self, ui: Ui, box: Box, thinking: Thinking | None) -> None:
        instead = "Step to a bot's move to see what it weighed."
        self._mind.draw(ui, box, thinking, bool(self.stage.scene.spots), instead)
