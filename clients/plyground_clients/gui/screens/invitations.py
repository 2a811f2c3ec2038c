"""An invitation, shown under any screen. It takes no focus, since a clock may be running."""

from functools import partial

from plyground.protocol import Decline, Invite
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import ignore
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
    row.cut_left(ui.text(row, f"{invite.creator} invites you", bold=True), 12)
    ui.text(row, session.describe(invite), size=13)
    button(ui, decline, "Decline", partial(_answer, app, invite, False), key=(invite.match, False))
    yes = partial(_answer, app, invite, True)
    button(ui, accept, "Accept", yes, "primary", key=(invite.match, True))


def _answer(app: App, invite: Invite, accept: bool) -> None:
    assert app.session is not None
    app.session.dismiss(invite.match)
    if accept:
        launch.enter(app, invite.match, join=True)
    else:
        app.link.send(Decline(invite.match), failed=ignore, patient=True)
