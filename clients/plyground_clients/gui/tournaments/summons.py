"""Takes the user to each of their tournament games as it begins, from any screen."""

from plyground.protocol import State
from plyground_clients.gui import launch, sounds
from plyground_clients.gui.app import App
from plyground_clients.gui.match.screen import MatchScreen


class Summons:
    """Once for each game, so that it can be left. One tournament game never interrupts another."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._announced: set[str] = set()
        self._served: set[str] = set()

    def check(self) -> None:
        app = self._app
        due = (
            [state.match for state in app.session.unfinished if _is_due(state)]
            if app.session
            else []
        )
        shown = {each.sitting.match for each in app.screens if isinstance(each, MatchScreen)}
        self._served |= shown.intersection(due)
        if not (waiting := [match for match in due if match not in self._served]):
            return
        is_news = not self._announced.issuperset(waiting)
        self._announced.update(waiting)
        if is_news and app.preferences.sound:
            sounds.play("notice")
        on_the_way = {each.match for each in app.screens if isinstance(each, launch.Usher)}
        if (shown | on_the_way).intersection(due):
            if is_news:
                app.toast("Your game in another tournament has begun. It waits under Games.")
        # A game that ended while it was being fetched would otherwise arrive last, and on top.
        elif on_the_way.isdisjoint(self._served):
            self._served.add(waiting[0])
            launch.enter(app, waiting[0])


def _is_due(state: State) -> bool:
    """A bot that runs under the user's name plays its own games."""
    holder = None if state.seat is None else state.seats[state.seat]
    return bool(state.tournament and holder and not holder.bot and state.seat not in state.out)
