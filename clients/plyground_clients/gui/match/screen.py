"""A match, played or watched."""

from functools import partial

import pygame

from plyground import PlygroundError, Thought
from plyground.protocol import Chat, Played, Said, State
from plyground_clients import wording
from plyground_clients.gui import launch, sounds
from plyground_clients.gui.app import App
from plyground_clients.gui.board.board import key_name
from plyground_clients.gui.board.marks import Idea
from plyground_clients.gui.link import Link, News
from plyground_clients.gui.match.chat import Talk
from plyground_clients.gui.match.gestures import Buttons, Gestures, verdict
from plyground_clients.gui.match.hint import Hint, is_installed
from plyground_clients.gui.match.mind import Mind, Thinking
from plyground_clients.gui.match.moves import MoveList, Step, steps
from plyground_clients.gui.match.play import Play
from plyground_clients.gui.match.players import LOW, draw_players
from plyground_clients.gui.match.realtime import RealTime
from plyground_clients.gui.match.stage import Stage, describe, heading, scene_of
from plyground_clients.gui.screen import Question, Screen
from plyground_clients.gui.sitting import Sitting
from plyground_clients.gui.ui import Box, Ui, button, segmented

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
        self._gestures = Gestures(app, self.play)
        self._list, self._steps = MoveList(game, len(state.players), follow=True), list[Step]()
        self._listed: list[Played] = []
        self._mind = Mind(on_board=state.seat is None)
        self._talk = Talk(lambda text: self.play.link.send(Chat(text, state.match)))
        self._tab = "Moves"
        self.hint: Hint | None = None
        self._may_hint = not state.rated and game.tick is None and is_installed(game.name)
        self._has_bots = any(player and player.bot for player in state.seats)
        self._had_sequel, self._hurried = state.rematch is not None, False
        self.realtime = self._pace(state)

    # News and input

    def hear(self, link: Link, news: News) -> None:
        self.play.hear(link, news)
        if self.realtime and link is self.play.link:
            self.realtime.hear(news)
        if isinstance(news, Said) and news.match == self.sitting.match and link is self.app.link:
            self._talk.add(news, news.name == self.play.link.name)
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
        elif name in ("left", "right", "up", "down") and self.app.ui.focus is not self.stage:
            return False
        elif not self.realtime and self.stage.key(event):
            self.app.ui.keyboard = False  # the cursor shows where the keyboard is
        elif name == "escape" and self.app.ui.focus is self._talk.field:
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

    def _move(self, move: str) -> None:
        self.play.move(move, self._refused)

    def _refused(self, why: str) -> None:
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
        if self.app.screens[-1] is not self:  # keys go elsewhere, and their release with them
            self.key_up(pygame.Event(pygame.WINDOWFOCUSLOST))
        if play.advance(ui.now):
            self._arrive(before, play.shown)
        if (wait := play.wait(ui.now)) is not None:
            ui.redraw_in(wait)
        if self.realtime:
            board.show(self.realtime.scene(ui.now, self.stage.held), animate=False)
            if self.realtime.running:
                ui.redraw_in(0)
        if self.sitting.game.tick is None and (moves := play.moves) != self._listed:
            self._listed, self._steps = moves, steps(moves)
            self._list.show(self._steps)
        self._tick(ui)

    def _arrive(self, before: State, state: State) -> None:
        board, is_paced = self.stage.board, self.sitting.game.tick is not None
        ended = state.result is not None and before.result is None
        if ended:
            self.realtime = None
        if not self.realtime and (ended or (state.ply, state.scene) != (before.ply, before.scene)):
            last = next((played.move for played in state.last if played.seat >= 0), None)
            animate = not (is_paced or self.play.covered)
            board.show(scene_of(state), last or "", animate=animate, forward=state.ply > before.ply)
            self._drop_hint()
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
        elif not state.result and not state.rematch:
            for offer, makers in before.offers.items():
                if offer not in state.offers and state.seat in makers and state.ply == before.ply:
                    self.app.toast(f"The offer of a {offer} is off.")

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
        """The thought to show now, with whose it is and its move."""
        state = self.play.shown
        if self.hint and (choice := self.hint.choice):
            return Thinking("Hint", choice.move, choice.thought or Thought())
        if not (state.rated or self.sitting.game.secret):
            for played, _, _ in reversed(self._steps[-12:]):
                if played.thought is not None:
                    who = wording.name(state.players, played.seat)
                    return Thinking(who, played.move, Thought.read(played.thought))
        return None

    # Drawing

    def draw(self, ui: Ui, box: Box) -> None:
        self._update(ui)
        state, stage, thinking = self.play.shown, self.stage, self._thinking()
        is_in_use = ui.focus is self._talk.field or (ui.keyboard and ui.focus is not None)
        if self.app.screens[-1] is self and not (self.play.covered or is_in_use):
            ui.focus = stage  # or after a click on a button, Space would press it again
        heading(
            self.app,
            box,
            self.sitting.game.title,
            describe(state, self.sitting.game),
            self.back,
            stage,
        )
        if self.play.covered:
            self._draw_cover(ui, box)
            return
        wanted = self._panels(thinking is not None)
        places = stage.columns(box, wants_aside=self._has_bots or "Chat" in wanted)
        hinted = self.hint.choice.move if self.hint and self.hint.choice else None
        if hinted:
            stage.board.suggest([Idea(hinted, strong=True)])
        else:
            stage.board.suggest(self._mind.ideas(thinking))
        stage.draw(ui, places.board)
        if self.realtime:
            self._draw_keys(ui, places.tray, self.realtime)
        else:
            stage.tray(ui, places.tray, hinted)
        self._draw_side(
            ui, places.side, ["Moves"] if places.aside else ["Moves", *wanted], thinking
        )
        if places.aside:
            self._draw_aside(ui, places.aside, wanted, thinking)
        if ui.keyboard and ui.focused is None and self.app.screens[-1] is self:
            ui.set_focus(stage)

    def _panels(self, has_thought: bool) -> list[str]:
        """There is nobody to talk to in a match on this computer's own server with no guest."""
        state, session = self.play.shown, self.app.session
        here = {link.name for link in self.sitting.links}
        others = any(each and not each.bot and each.name not in here for each in state.seats)
        talks = others or self._talk.lines or (session and not session.is_local)
        return ["Mind"] * (self._has_bots or has_thought) + ["Chat"] * bool(talks)

    def _draw_side(self, ui: Ui, box: Box, tabs: list[str], thinking: Thinking | None) -> None:
        play, state = self.play, self.play.shown
        ui.panel(box)
        box = box.inset(8)
        seats = list(range(len(state.players)))
        picks = {}
        if self.sitting.game.race and len(play.seated) > 1:
            picks = {seat: partial(play.switch, link) for seat, link in play.seated.items()}
        clocks = play.clock if state.clocks else None
        draw_players(ui, box, state, seats, clocks, state.result, picks, state.seat)
        self._gestures.draw(ui, box, self._hint_button(), self._note())
        ui.rule(box.cut_bottom(1, 4))
        box.cut_top(6)
        tab = self._tab if self._tab in tabs else "Moves"
        if len(tabs) > 1:
            captions = {self._caption(name): name for name in tabs}
            segmented(
                ui, box.cut_top(30, 6), "Panel", captions, tab, partial(setattr, self, "_tab")
            )
        else:
            ui.rule(box.cut_top(1, 6))
        self._draw_panel(ui, box, tab, thinking)

    def _caption(self, tab: str) -> str:
        if tab == "Moves" and not self._steps:
            return "Rules"
        return "Chat •" if tab == "Chat" != self._tab and self._talk.unread else tab

    def _note(self) -> str:
        if self.hint and not self.hint.cancelled.is_set():
            if not self.hint.choice:
                self.app.ui.redraw_in(0.5)  # the note changes with no news to tell of it
            return self.hint.note
        is_crowded_out = self.stage.board.entry.choices and not self.realtime
        return self.stage.scene.caption if is_crowded_out else ""

    def _draw_aside(self, ui: Ui, box: Box, panels: list[str], thinking: Thinking | None) -> None:
        height = (box.h - 12 * (len(panels) - 1)) / len(panels)
        for name in panels:
            panel = box.cut_top(height, 12)
            ui.panel(panel)
            panel = panel.inset(8)
            ui.text(panel.cut_top(24, 2).inset(6, 0), name, bold=True)
            self._draw_panel(ui, panel, name, thinking)

    def _draw_panel(self, ui: Ui, box: Box, name: str, thinking: Thinking | None) -> None:
        state = self.play.shown
        if name == "Chat":
            self._talk.draw(ui, box)
        elif name == "Moves":
            self._list.draw(ui, box, state, state.ply)
        elif thinking:
            self._mind.draw(ui, box.inset(6, 0), thinking, bool(self.stage.scene.spots))
        else:
            words = "What a bot weighed appears here once it has moved."
            if state.rated or self.sitting.game.secret:
                kind = "a rated match" if state.rated else "a game with secrets"
                words = f"In {kind}, what a bot weighed is kept for the review."
            ui.paragraph(box.inset(6, 2), words, "muted", size=13)

    def _draw_keys(self, ui: Ui, box: Box, realtime: RealTime) -> None:
        keys = wording.series([key.title() for key in realtime.keys])
        words = "Escape pauses." if realtime.running else "Press one to start."
        ui.text(box, f"Play with {keys}. {words}", "muted", size=15, align="centre")

    def _draw_cover(self, ui: Ui, box: Box) -> None:
        name, card = wording.clean(self.play.link.name), box.centred(420, 190)
        ui.panel(card, 12)
        card = card.inset(24)
        ui.text(card.cut_top(32, 4), f"Pass to {name}", size=22, bold=True, align="centre")
        ui.text(card.cut_top(24), "Everyone else, look away.", "muted", align="centre")
        show = partial(setattr, self.play, "covered", False)
        button(ui, card.cut_bottom(40).centred(180), "Show my view", show, "primary")
        self.stage.held.clear()
        if ui.focused is None and self.app.screens[-1] is self:
            ui.set_focus("Show my view")
