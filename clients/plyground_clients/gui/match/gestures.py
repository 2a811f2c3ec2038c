"""The foot of the side panel: what is going on, and what a player can do besides moving."""

from collections.abc import Callable
from functools import partial

from plyground import CHANCE
from plyground.protocol import (
    Abort,
    Decline,
    Draw,
    Gesture,
    Offer,
    Rematch,
    Resign,
    State,
    Takeback,
)
from plyground_clients import wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.match.play import Play
from plyground_clients.gui.screen import Question
from plyground_clients.gui.tournaments.page import visit
from plyground_clients.gui.ui import Box, Ui, button
from plyground_clients.gui.ui.widgets import Style

Buttons = dict[str, Callable[[], object] | None]

_OFFERS: dict[Offer, tuple[type[Gesture], str]] = {
    "draw": (Draw, "a draw"),
    "takeback": (Takeback, "a takeback"),
    "rematch": (Rematch, "a rematch"),
}


def verdict(play: Play) -> tuple[str, str]:
    """A finished match's headline for whoever is here, and its colour."""
    result, seats = play.shown.result, list(play.seated)
    assert result is not None
    if result.reason in wording.UNSCORED:
        return result.reason.capitalize(), "muted"
    if len(seats) != 1 or (len(result.scores) == 1 and result.won is None):
        return "Game over", "ink"
    winners = wording.winners(result)
    if len(result.scores) > 1 and not winners:
        return "Draw", "ink"
    return ("You won", "good") if seats[0] in winners else ("You lost", "bad")


class Gestures:
    def __init__(self, app: App, play: Play) -> None:
        self._app, self._play = app, play
        self._withdrawn: set[str] = set()

    def tell_of_refusals(self, before: State, state: State) -> None:
        """An offer that goes with no move made was declined, unless we withdrew it."""
        for offer in before.offers.keys() - state.offers.keys():
            stood = state.ply == before.ply and state.result == before.result and not state.rematch
            if stood and state.seat in before.offers[offer] and offer not in self._withdrawn:
                self._app.toast(f"Your offer of a {offer} was declined.")
            self._withdrawn.discard(offer)

    def draw(self, ui: Ui, box: Box, hint: Buttons, note: str) -> None:
        """Cuts what it needs off the bottom of `box`."""
        state = self._play.shown
        if state.result:
            _row(ui, box.cut_bottom(36, 8), self._afterwards(), primary=not state.offers)
            if state.tournament:
                back = partial(visit, self._app, state.tournament)
                button(ui, box.cut_bottom(36, 8), "Back to the tournament", back, "primary")
        elif state.seat is not None and state.seat not in state.out:
            _row(ui, box.cut_bottom(32, 8), hint | self._during())
        self._offers(ui, box)
        if state.result:
            words = wording.outcome(state.players, state.result)
            height = min(ui.height(words, box.w, 13), 60)
            ui.paragraph(box.cut_bottom(height), words, "muted", size=13, align="centre")
            headline, colour = verdict(self._play)
            ui.text(box.cut_bottom(30, 4), headline, colour, size=20, bold=True, align="centre")
        else:
            if note:
                line = box.cut_bottom(min(ui.height(note, box.w, 13), 40))
                ui.paragraph(line, note, "muted", size=13, align="centre")
            ink = "ink" if state.legal else "muted"
            line = box.cut_bottom(24, 6)
            ui.text(line, self._status(), ink, bold=bool(state.legal), align="centre")

    def _status(self) -> str:
        state = self._play.shown
        if state.legal and len(self._play.seated) > 1:
            return f"{wording.name(state.players, state.seat or 0)} to move"
        if state.legal:
            return "Be the first" if self._play.game.race and state.players[1:] else "Your move"
        names = [wording.name(state.players, seat) for seat in state.movers]
        return f"Waiting for {wording.series(names)}" if names else ""

    def _during(self) -> Buttons:
        play, buttons = self._play, Buttons()
        state, game = play.shown, play.game
        moved = {played.seat for played in play.moves} - {CHANCE}
        if not (state.rated or state.tournament or game.secret or game.chance or game.race):
            can = bool(moved) if len(play.seated) > 1 else state.seat in moved
            buttons["Undo"] = self._take_back if can and "takeback" not in state.offers else None
        if len(state.players) > 1:
            buttons["Draw"] = None if "draw" in state.offers else partial(self._send, Draw)
        is_early = not moved or (not game.race and len(moved | set(state.out)) < len(state.players))
        if is_early and not state.tournament:
            buttons["Abort"] = partial(self._send, Abort)
        else:
            buttons["Resign"] = self._ask_to_resign
        return buttons

    def _afterwards(self) -> Buttons:
        state, sitting, buttons = self._play.shown, self._play.sitting, Buttons()
        if state.rematch:
            buttons["Next match"] = partial(launch.enter, self._app, state.rematch)
        elif sitting.again:
            buttons["Again"] = sitting.again
        elif state.seat is not None and not (state.tournament or "rematch" in state.offers):
            label = "Rematch" if len(state.players) > 1 else "Play again"
            buttons[label] = partial(self._all_send, Rematch)
        return buttons | {"Review": partial(launch.review, self._app, state.match)}

    def _offers(self, ui: Ui, box: Box) -> None:
        state, here = self._play.shown, self._play.seated
        for offer, (accept, thing) in _OFFERS.items():
            makers = state.offers.get(offer)
            if not makers or state.rematch or (offer == "rematch") != bool(state.result):
                continue
            card = box.cut_bottom(72 if here else 34, 8)
            ui.fill(card, ui.mix("surface", "accent", 0.12), 8)
            card = card.inset(8, 6)
            names = wording.series([wording.name(state.players, seat) for seat in makers])
            words = f"{names} {'offers' if len(makers) == 1 else 'offer'} {thing}"
            decline = partial(self._decline, offer)
            answers: Buttons = {"Accept": partial(self._all_send, accept), "Decline": decline}
            if here and here.keys() <= set(makers):
                words = f"You have offered {thing}"
                answers = {"Withdraw": partial(self._withdraw, offer)}
            ui.text(card.cut_top(22), words, size=13, bold=True, align="centre")
            if here:
                _row(ui, card.cut_bottom(32), answers, primary=True)

    def _withdraw(self, offer: Offer) -> None:
        self._withdrawn.add(offer)
        self._decline(offer)

    def _decline(self, offer: Offer) -> None:
        self._play.link.send(Decline(self._play.shown.match, offer=offer))

    def _ask_to_resign(self) -> None:
        answers = {"Play on": None, "Yes, resign": partial(self._send, Resign)}
        self._app.show(Question(self._app, "Resign this match?", "", answers, "danger"))

    def _take_back(self) -> None:
        """People at one keyboard have agreed already, and mean the last move that one made."""
        play = self._play
        here = play.seated
        asker = next((here[p.seat] for p in reversed(play.moves) if p.seat in here), play.link)
        others = [link for link in here.values() if link is not asker]

        def agree(_: object) -> None:
            for link in others:
                link.send(Takeback(play.shown.match))

        asker.send(Takeback(play.shown.match), agree)

    def _send(self, gesture: type[Gesture]) -> None:
        self._play.link.send(gesture(self._play.shown.match))

    def _all_send(self, gesture: type[Gesture]) -> None:
        state = self._play.shown
        for seat, link in self._play.seated.items():
            if seat not in state.offers.get(gesture.__name__.lower(), ()):
                link.send(gesture(state.match))


def _row(ui: Ui, box: Box, buttons: Buttons, primary: bool = False) -> None:
    """Buttons as wide as their words ask. With `primary`, the first of several stands out."""
    widths = [ui.width(label, bold=primary) for label in buttons]
    spare = (box.w - sum(widths) - 4 * (len(widths) - 1)) / len(widths)
    for index, (label, action) in enumerate(buttons.items()):
        style: Style = "primary" if primary and index == 0 and len(buttons) > 1 else "plain"
        button(ui, box.cut_left(widths[index] + spare, 4), label, action, style)
