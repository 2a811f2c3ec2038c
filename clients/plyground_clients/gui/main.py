"""`play` in a window."""

from plyground.address import Address
from plyground_clients import lineup
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.session import Session
from plyground_clients.gui.ui import Box, Ui
from plyground_clients.lineup import COMPUTER, Wishes


class Home(Screen):
    def draw(self, ui: Ui, box: Box) -> None:
        ui.text(box, "Plyground", size=24, align="centre")

    def back(self) -> None:
        pass


def begin(app: App, address: Address, wishes: Wishes) -> None:
    """Show the first screen, sign in behind it, and then do what the flags ask."""

    def arrive(session: Session) -> None:
        app.session = session
        if match := wishes.watch or wishes.join:
            launch.enter(app, match, join=wishes.join is not None)
        elif wishes.game:
            game = session.game(wishes.game)
            launch.start(app, lineup.fill_seats(wishes, game, COMPUTER), game)

    app.show(Home(app))
    name = wishes.names[0] if wishes.names else None
    app.mailbox.work(lambda: Session(app.mailbox, address, name, app.hear), arrive)
