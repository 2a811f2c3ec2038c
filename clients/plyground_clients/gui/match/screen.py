"""A match, played or watched: its input, its news and its board."""

from collections import defaultdict, deque
from functools import partial

import pygame

from plyground import PlygroundError, Thought
from plyground.protocol import Played, Said, State
from plyground_clients import wording
from plyground_clients.gui import launch, sounds
from plyground_clients.gui.app import App
from plyground_clients.gui.board.board import ARROW_KEYS, key_name
from plyground_clients.gui.board.marks import Idea
from plyground_clients.gui.board.writer import Writer
from plyground_clients.gui.link import Link, News
from plyground_clients.gui.match.gestures import Buttons, verdict
from plyground_clients.gui.match.hint import Hint, is_installed
from plyground_clients.gui.match.mind import Thinking, thinking_of
from plyground_clients.gui.match.panels import Panels
from plyground_clients.gui.match.play import Play
from plyground_clients.gui.match.players import LOW
from plyground_clients.gui.match.realtime import Glide, RealTime
from plyground_clients.gui.match.reel import LONGEST_GLIDE
from plyground_clients.gui.match.stage import Stage, heading, scene_of
from plyground_clients.gui.screen import Question, Screen
from plyground_clients.gui.sitting import Sitting
from plyground_clients.gui.ui import Box, Ui, button

_ENDINGS: dict[str, sounds.Cue] = {"good": "won", "bad": "lost"}


class MatchScreen(Screen):
    """It is shown once every link of the sitting has a state, and has the whole window."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting, self.play = sitting, Play(sitting)
        state, game = self.play.shown, sitting.game
        self.stage = Stage(self.key, self._move)
        self.stage.seat = min(self.play.seated, default=0)
        self.stage.board.show(scene_of(state), animate=False)
        #: Each person at this keyboard has their own pencil marks.
        self._writers = defaultdict(Writer, {state.seat: self.stage.board.writer})
        #: Arrows that make moves, pressed while the move before was still on its way.
        self._early: deque[str] = deque()
        self._panels = Panels(app, self.play, self.stage)
        self.hint: Hint | None = None
        is_contest = state.rated or state.tournament
        self._may_hint = not is_contest and game.tick is None and is_installed(game.name)
        self._had_sequel, self._hurried = state.rematch is not None, False
        self.realtime = self._pace(state)
        self._glide: Glide | None = None

    # News and input

    def hear(self, link: Link, news: News) -> None:
        self.play.hear(link, news)
        if self.realtime and link is self.play.link:
            self.realtime.hear(news)
        if isinstance(news, Said) and news.match == self.sitting.match and link is self.app.link:
            self._panels.hear(news)
        sequel = self.play.newest.rematch
        if sequel and not self._had_sequel and self.play.seated:
            self._had_sequel = True
            launch.follow_rematch(self.app, self.sitting, sequel)

    def key(self, event: pygame.Event) -> bool:
        name, seated = key_name(event.key), self.play.seated
        if self.play.covered:
            return False
        if self.realtime and name in self.realtime.keys:
            self.stage.held.add(name)
            self.realtime.press(name)
        elif name == "escape" and self.realtime and self.realtime.running:
            self.realtime.pause()
        elif name in ARROW_KEYS and self.app.ui.focus is not self.stage:
            return False
        elif name in ARROW_KEYS and self._is_early():
            self._early.append(name)
        elif not self.realtime and self.stage.key(event):
            self.app.ui.keyboard = False  # the cursor shows where the keyboard is
        elif name == "escape" and self.app.ui.focus is self._panels.chat.field:
            self.app.ui.set_focus(self.stage)
        elif name == "x":
            self.stage.flip()
        elif name == "end":
            self.play.skip()
        elif event.unicode == "?" and (ask := self._hint_button().get("Hint")):
            ask()
        elif name.isdecimal() and self.sitting.game.race and int(name) - 1 in seated:
            self.play.switch(seated[int(name) - 1])
        else:
            return False
        return True

    def key_up(self, event: pygame.Event) -> None:
        self.stage.key_up(event)
        if self.realtime and event.type == pygame.WINDOWFOCUSLOST:
            self.realtime.pause()

    def back(self) -> None:
        state = self.play.newest
        if state.clock and state.seat is not None and not state.result:
            answers = {"Leave": super().back, "Stay": None}
            self.app.show(Question(self.app, "Leave the match?", "Your clock runs on.", answers))
        else:
            super().back()

    def closed(self) -> None:
        assert self.app.session is not None
        self._drop_hint()
        self.app.session.leave(self.sitting)

    def _is_early(self) -> bool:
        keys = (key for action in self.stage.scene.actions for key in action.keys)
        is_busy = bool(self._early) or not self.play.is_answered
        return self.sitting.game.race and is_busy and any(key in ARROW_KEYS for key in keys)

    def _move(self, move: str) -> None:
        self.play.move(move, self._refused)

    def _refused(self, why: str) -> None:
        self._early.clear()
        self.stage.board.undo()
        self._sound("refused")
        self.app.toast(why)

    def _pace(self, state: State) -> RealTime | None:
        game = self.sitting.game
        if game.tick is None or state.seat is None or state.result:
            return None
        try:
            return RealTime(self.play.link, game, state, self.app.complain)
        except (PlygroundError, ValueError):
            self.app.toast(f"To run in real time, {game.title} needs its plugin on this computer. "
                           "You can still play it one step at a time.")  # fmt: skip
            return None

    def _hint_button(self) -> Buttons:
        if not self._may_hint:
            return {}
        is_free = self.hint is None or self.hint.cancelled.is_set()
        return {"Hint": self._ask_for_hint if self.play.shown.legal and is_free else None}

    def _ask_for_hint(self) -> None:
        assert self.app.session is not None
        self.hint = Hint(
            self.app.mailbox, self.app.session.thinker.load, self.play.shown, self.play.moves
        )
        self._panels.explain()

    def _drop_hint(self) -> None:
        if self.hint:
            self.hint.cancelled.set()
        self.hint = None

    def _sound(self, cue: sounds.Cue) -> None:
        if self.app.preferences.sound:
            sounds.play(cue)

    # Keeping up

    def _update(self, ui: Ui) -> None:
        play, board, before = self.play, self.stage.board, self.play.shown
        if not self.is_on_top:  # keys go elsewhere, and their release with them
            self.key_up(pygame.Event(pygame.WINDOWFOCUSLOST))
        if play.advance(ui.now):
            self._arrive(before, play.shown)
        while self._early and play.is_answered:
            board.key(name := self._early.popleft(), {name})
        if (wait := play.wait(ui.now)) is not None:
            ui.redraw_in(wait)
        if self.realtime:
            board.show(self.realtime.scene(ui.now, self.stage.held), animate=False)
            if self.realtime.running:
                ui.redraw_in(0)
        elif glide := self._glide:
            board.show(glide.scene(ui.now), animate=False)
            self._glide = glide if ui.now < glide.ends else None
            ui.redraw_in(0)
        self._panels.update()
        self._tick(ui)

    def _arrive(self, before: State, state: State) -> None:
        board, is_paced = self.stage.board, self.sitting.game.tick is not None
        ended = state.result is not None and before.result is None
        if ended:
            self.realtime = None
        board.writer = self._writers[state.seat]
        if not self.realtime and (ended or (state.ply, state.scene) != (before.ply, before.scene)):
            last = next((played.move for played in state.last if played.seat >= 0), None)
            animate = not (is_paced or self.play.covered)
            board.show(scene_of(state), last or "", animate=animate, forward=state.ply > before.ply)
            is_rivals = self.sitting.game.race and all(x.seat != state.seat for x in state.last)
            if not (is_rivals and (state.seat, state.legal) == (before.seat, before.legal)):
                self._drop_hint()
            self._glide = self._glide_between(before, state)
        if self.sitting.game.secret and state.seat is not None:
            self.stage.seat = state.seat
        if ended:
            self._sound(_ENDINGS.get(verdict(self.play)[1], "drawn"))
        elif state.ply != before.ply and not is_paced:
            self._sound("capture" if board.captures else "move")
        elif any(
            state.seat not in state.offers[new] for new in state.offers.keys() - before.offers
        ):
            self._sound("notice")
        self._panels.gestures.tell_of_refusals(before, state)

    def _glide_between(self, before: State, state: State) -> Glide | None:
        tick, ticks = self.sitting.game.tick, state.ply - before.ply
        if tick is None or state.seat is not None or not 0 < ticks <= LONGEST_GLIDE:
            return None
        return Glide(scene_of(before), scene_of(state), self.play.shown_until, tick * ticks)

    def _tick(self, ui: Ui) -> None:
        """Ask for a frame when a clock next changes, and warn once of a low one."""
        state = self.play.newest
        if state.result or not state.clocks or not self.play.link.online:
            return
        for seat in state.running:
            if ms := self.play.clock(seat):
                ui.redraw_in(ms % (100 if ms < LOW else 1000) / 1000 + 0.002)
            if seat == state.seat and ms < LOW and not self._hurried:
                self._hurried = True
                self._sound("hurry")

    def _thinking(self) -> Thinking | None:
        if self.hint and (choice := self.hint.choice):
            state = self.play.shown
            played = Played(state.seat or 0, choice.move, written=self.hint.written)
            return thinking_of(state, "Hint", played, choice.thought or Thought())
        return self._panels.last_thought()

    # Drawing

    def draw(self, ui: Ui, box: Box) -> None:
        self._update(ui)
        state, stage, thinking = self.play.shown, self.stage, self._thinking()
        is_in_use = ui.focus is self._panels.chat.field or (ui.keyboard and ui.focus is not None)
        if self.is_on_top and not (self.play.covered or is_in_use):
            ui.focus = stage  # or after a click on a button, Space would press it again
        heading(
            self.app,
            box,
            self.sitting.game.title,
            wording.conditions(state, self.sitting.game.options),
            self.back,
            stage,
        )
        if self.play.covered:
            self._draw_cover(ui, box)
            return
        places = stage.columns(box, self._panels.wants_aside)
        hinted = self.hint.choice.move if self.hint and self.hint.choice else None
        if hinted:
            stage.board.suggest([Idea(hinted, strong=True)])
        else:
            stage.board.suggest(self._panels.mind.ideas(thinking))
        stage.draw(ui, places.board)
        if self.realtime:
            self._draw_keys(ui, places.tray, self.realtime)
        else:
            stage.tray(ui, places.tray, hinted)
        self._panels.draw(ui, places, thinking, self._hint_button(), self._note())
        if ui.keyboard and ui.focused is None and self.is_on_top:
            ui.set_focus(stage)

    def _note(self) -> str:
        if self.hint and not self.hint.cancelled.is_set():
            if not self.hint.choice:
                self.app.ui.redraw_in(0.5)  # the note changes with no news to tell of it
            return self.hint.note
        is_crowded_out = self.stage.board.entry.choices and not self.realtime
        return self.stage.scene.caption if is_crowded_out else ""

    def _draw_keys(self, ui: Ui, box: Box, realtime: RealTime) -> None:
        keys = wording.series([key.title() for key in realtime.keys])
        words = "Escape pauses." if realtime.running else "Press one to start."
        ui.text(box, f"Play with {keys}. {words}", "muted", size=15, align="centre")

    def _draw_cover(self, ui: Ui, box: Box) -> None:
        name, card = self.play.link.name, box.centred(420, 190)
        ui.panel(card, 12)
        card = card.inset(24)
        ui.text(card.cut_top(32, 4), f"Pass to {name}", size=22, bold=True, align="centre")
        ui.text(card.cut_top(24), "Everyone else, look away.", "muted", align="centre")
        show = partial(setattr, self.play, "covered", False)
        button(ui, card.cut_bottom(40).centred(180), "Show my view", show, "primary")
        self.stage.held.clear()
        if ui.focused is None and self.is_on_top:
            ui.set_focus("Show my view")
