"""The columns beside a match's board: players, moves, a bot's mind, chat and the buttons."""

from collections import deque
from functools import partial

from plyground import Thought
from plyground.protocol import Played, Said
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.chat import MOST_SAID, ChatBox
from plyground_clients.gui.match.gestures import Buttons, Gestures
from plyground_clients.gui.match.mind import Mind, Thinking, standing_thought, thinking_of
from plyground_clients.gui.match.moves import MoveList, Step, steps
from plyground_clients.gui.match.play import Play
from plyground_clients.gui.match.players import draw_players
from plyground_clients.gui.match.stage import Columns, Stage, aside_panel
from plyground_clients.gui.ui import Box, Ui, segmented


class Panels:
    def __init__(self, app: App, play: Play, stage: Stage) -> None:
        self._app, self._play, self._stage = app, play, stage
        state = play.shown
        self.gestures = Gestures(app, play)
        self.mind = Mind(on_board=state.seat is None)
        self.chat = ChatBox(lambda: play.link, app.complain, state.match)
        self._said, self._is_unread = deque[Said](maxlen=MOST_SAID), False
        self._list, self._steps = MoveList(play.game, len(state.players), follow=True), list[Step]()
        self._listed: list[Played] = []
        self._tab = "Moves"
        self._bots = {seat for seat, player in enumerate(state.seats) if player and player.bot}

    def hear(self, said: Said) -> None:
        self._said.append(said)
        self._is_unread = said.name != self._play.link.name

    def update(self) -> None:
        if self._play.game.tick is None and (moves := self._play.moves) != self._listed:
            self._listed, self._steps = moves, steps(moves)
            self._list.show(self._steps)

    def last_thought(self) -> Thinking | None:
        """The newest thought that came with a move, if it may be shown during play."""
        state = self._play.shown
        if not (state.rated or self._play.game.secret):
            is_paced = self._play.game.tick is not None  # its moves are not listed
            moves = self._play.moves if is_paced else [step.played for step in self._steps]
            if played := standing_thought(moves):
                who = wording.name(state.players, played.seat)
                return thinking_of(state, who, played, Thought.read(played.thought))
        return None

    def explain(self) -> None:
        """Bring the reasons for a hint into sight, if they are behind a tab."""
        self._tab = "Mind"

    @property
    def wants_aside(self) -> bool:
        return bool(self._wanted(has_thought=False))

    def draw(
        self, ui: Ui, places: Columns, thinking: Thinking | None, hint: Buttons, note: str
    ) -> None:
        wanted = self._wanted(thinking is not None)
        tabs = ["Moves"] if places.aside else ["Moves", *wanted]
        self._draw_side(ui, places.side, tabs, thinking, hint, note)
        if places.aside:
            self._draw_aside(ui, places.aside, wanted, thinking)

    def _wanted(self, has_thought: bool) -> list[str]:
        """There is nobody to talk to in a match on this computer's own server with no guest."""
        state, session = self._play.shown, self._app.session
        here = {link.name for link in self._play.sitting.links}
        others = any(each and not each.bot and each.name not in here for each in state.seats)
        talks = others or self._said or (session and not session.is_local)
        return ["Mind"] * bool(self._bots or has_thought) + ["Chat"] * bool(talks)

    def _draw_side(
        self, ui: Ui, box: Box, tabs: list[str], thinking: Thinking | None, hint: Buttons, note: str
    ) -> None:
        play, state = self._play, self._play.shown
        ui.panel(box)
        box = box.inset(8)
        seats = list(range(len(state.players)))
        picks = {}
        if play.game.race and len(play.seated) > 1:
            picks = {seat: partial(play.switch, link) for seat, link in play.seated.items()}
        clocks = play.clock if state.clocks else None
        draw_players(ui, box, state, seats, clocks, state.result, picks, state.seat)
        self.gestures.draw(ui, box, hint, note)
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
        return "Chat •" if tab == "Chat" != self._tab and self._is_unread else tab

    def _draw_aside(self, ui: Ui, box: Box, panels: list[str], thinking: Thinking | None) -> None:
        height = (box.h - 12 * (len(panels) - 1)) / len(panels)
        for name in panels:
            self._draw_panel(ui, aside_panel(ui, box.cut_top(height, 12), name), name, thinking)

    def _draw_panel(self, ui: Ui, box: Box, name: str, thinking: Thinking | None) -> None:
        state = self._play.shown
        if name == "Chat":
            self._is_unread = False
            self.chat.draw(ui, box, self._said)
        elif name == "Moves":
            self._list.draw(ui, box, state, state.ply)
        else:
            self.mind.draw(ui, box, thinking, bool(self._stage.scene.spots), self._why_no_thought())

    def _why_no_thought(self) -> str:
        play, state = self._play, self._play.shown
        if state.rated or play.game.secret:
            kind = "a rated match" if state.rated else "a game with secrets"
            return f"In {kind}, what a bot weighed is kept for the review."
        for played in reversed(play.moves):
            if played.seat in self._bots:
                return f"{wording.name(state.players, played.seat)} gave no reason for its move."
        return "What a bot weighed appears here once it has moved."
