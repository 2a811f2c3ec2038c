"""An invitation, shown under any screen. It takes no focus, since a clock may be running."""

from functools import partial

from plyground.protocol import Decline, Enter, Invite, Tournament, Withdraw
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import ignore
from plyground_clients.gui.tournaments.page import visit
from plyground_clients.gui.ui import Box, Control, Ui, button


def draw_invitation(app: App, ui: Ui, strip: Box) -> None:
    session = app.session
    if session is None or not session.invitations:
        return
    invite = session.invitations[0]
    ui.add(Control("Invitation", strip, on_pointer=lambda _: None, focusable=False))
    ui.fill(strip, ui.mix("surface", "accent", 0.16))
    ui.rule(strip)
    row = strip.inset(20, 6).centred(760)
    decline, accept = row.cut_right(200, 12).columns(2, 8)
    if isinstance(invite, Tournament):
        words, key = f"{invite.organiser} invites you to {invite.name}", invite.tournament
    else:
        words, key = f"{invite.creator} invites you", invite.match
    row.cut_left(ui.text(row, words, bold=True), 12)
    ui.text(row, session.describe(invite), size=13)
    button(ui, decline, "Decline", partial(_answer, app, invite, False), key=(key, False))
    yes = partial(_answer, app, invite, True)
    button(ui, accept, "Accept", yes, "primary", key=(key, True))


def _answer(app: App, invite: Invite | Tournament, accept: bool) -> None:
    assert app.session is not None
    if isinstance(invite, Tournament):
        app.session.dismiss(invite.tournament)
        app.link.send((Enter if accept else Withdraw)(invite.tournament), patient=True)
        if accept and len(app.screens) == 1:  # a match or a form is not to be lost for it
            visit(app, invite.tournament)
        return
    app.session.dismiss(invite.match)
    if accept:
        launch.enter(app, invite.match, join=True)
    else:
        app.link.send(Decline(invite.match), failed=ignore, patient=True)
