"""`play` in a window."""

from functools import partial

from plyground import BadInput, PlygroundError
from plyground.address import Address, Local
from plyground.protocol import Seek
from plyground_clients import lineup, wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.match.hint import is_installed
from plyground_clients.gui.screen import Question
from plyground_clients.gui.screens.connect import Connect
from plyground_clients.gui.screens.home import HomePage
from plyground_clients.gui.screens.invitations import draw_invitation
from plyground_clients.gui.screens.plan import bots_for
from plyground_clients.gui.screens.seeking import Seeking
from plyground_clients.gui.session import Session
from plyground_clients.gui.tournaments.summons import Summons
from plyground_clients.lineup import COMPUTER, OPEN, Wishes


def play_in_window(address: Address, wishes: Wishes) -> None:
    app = App()
    try:
        begin(app, address, wishes)
        app.run()
    finally:
        app.quit()


def begin(app: App, address: Address, wishes: Wishes) -> None:
    """Show the first page, sign in behind it, and then do what the flags ask."""
    is_local = isinstance(address, Local)
    usual = app.preferences.name if is_local else app.preferences.servers.get(str(address))
    name = wishes.names[0] if wishes.names else usual or None

    def obey() -> None:
        assert app.session is not None
        try:
            _obey(app, app.session, wishes)
        except BadInput as error:
            _explain(app, error)

    def ask_again(error: PlygroundError) -> None:
        dialog = Connect(app, "" if is_local else str(address), name or "", obey)
        dialog.fail(error)
        app.show(dialog)

    if is_local:
        app.home = address
    app.draw_invitation = partial(draw_invitation, app)
    app.heed = Summons(app).check
    app.show(HomePage(app))
    app.sign_in(address, name, obey, ask_again)


def _obey(app: App, session: Session, wishes: Wishes) -> None:
    explain = partial(_explain, app)
    game = None if wishes.game is None else session.game(wishes.game)
    if match := wishes.watch or wishes.join:
        is_new = wishes.join is not None and match not in session.link.connection.live
        launch.enter(app, match, join=is_new, failed=explain)
    elif wishes.resume:
        session.find_unfinished(wishes.game, partial(launch.enter, app), explain)
    elif game and not session.is_local and wishes.seekable and len(game.sides) > 1:
        seek = Seek(game.name, options=wishes.options, clock=wishes.clock, rated=wishes.rated)
        app.show(Seeking(app, game, seek, explain))
    elif game:
        usual = COMPUTER if session.is_local else OPEN
        if usual == COMPUTER and not is_installed(game.name):
            usual = bots_for(game, is_installed=False).get("4", OPEN)
        launch.start(app, lineup.fill_seats(wishes, game, usual), game, explain)


def _explain(app: App, error: PlygroundError) -> None:
    app.show(Question(app, "That did not work", wording.sentence(str(error)), {"OK": None}))
