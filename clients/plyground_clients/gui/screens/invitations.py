"""An invitation, shown over any screen. It takes no focus, since a clock may be running."""

from functools import partial

from plyground.protocol import Decline, Invite
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import ignore
from plyground_clients.gui.ui import Box, Control, Ui, button


def draw_invitation(app: App, ui: Ui, whole: Box) -> None:
    session = app.session
    if session is None or not session.invitations:
        return
    invite = session.invitations[0]
    card = whole.cut_bottom(132).inset(16, 0).cut_top(116).cut_right(320)
    ui.add(Control("Invitation", card, on_pointer=lambda _: None, focusable=False))
    ui.fill(card, "surface", 10)
    ui.outline(card, "accent", 10, 2)
    inner = card.inset(16, 14)
    ui.text(inner.cut_top(22), f"{invite.creator} invites you", bold=True)
    terms = f"{session.title(invite.game)} · {session.terms(invite)}"
    ui.text(inner.cut_top(22), terms, "muted", size=13)
    decline, accept = inner.cut_bottom(34).columns(2, 8)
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
