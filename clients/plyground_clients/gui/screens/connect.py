"""Choosing a server: typed in, remembered, found on the local network, or this computer's."""

from collections.abc import Callable
from functools import partial

from plyground import BadInput, PlygroundError, Refused
from plyground._common import nearby
from plyground.address import Address, Remote
from plyground_clients.accounts.login import is_uninvited
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import ROW, Form, labelled
from plyground_clients.gui.ui import Box, Scroll, TextField, Ui, button, row_button

_WIDTH, _LIST = 460, 3 * 36


class Connect(Form):
    """`then` is called once we are signed in to whichever server was chosen."""

    def __init__(
        self, app: App, address: str = "", name: str = "", then: Callable[[], object] | None = None
    ) -> None:
        super().__init__(app)
        session, self._then = app.session, then
        if session and not session.link.connection.guest:
            name = name or session.link.name
        self._address = TextField("Address", address, hint="host:port", on_submit=self._submit)
        self._name = TextField(
            "Your name", name, hint="Empty to be a guest", longest=40, on_submit=self._submit
        )
        self._password = TextField(
            "Password", hint="Or a token; only the first time", secret=True, on_submit=self._submit
        )
        #: The field that the user must correct, until it has been given the focus.
        self._to_focus: TextField | None = None
        self._found: dict[str, Remote] = {}
        self._scroll = Scroll()
        self._attempt: object | None = None
        self._search: nearby.Search | None = None
        try:
            self._search = nearby.Search(lambda all: app.mailbox.post(partial(self._note, all)))
        except BadInput as error:
            self.fail(error)

    def fail(self, error: PlygroundError) -> None:
        super().fail(in_plain_words(error))
        if isinstance(error, Refused) and error.code == "auth":
            self._to_focus = self._password if self._needs_password(error) else self._name

    def _needs_password(self, error: Refused) -> bool:
        is_asked_for = self._password.text or is_uninvited(error)
        return bool(self._name.text and is_asked_for)

    def size(self, ui: Ui) -> tuple[float, float]:
        return _WIDTH, 48 + 3 * (ROW + 10) + 36 + _LIST + 54 + self.problem_height(ui, _WIDTH)

    def draw(self, ui: Ui, box: Box) -> None:
        if (self._to_focus or ui.focus is None) and self.is_on_top:
            ui.set_focus(self._to_focus or self._address)
            self._to_focus = None
        self.draw_heading(ui, box, "Connect to a server")
        self._address.draw(ui, labelled(ui, box, "Address"))
        self._name.draw(ui, labelled(ui, box, "Your name"))
        self._password.draw(ui, labelled(ui, box, "Password"))
        foot = box.cut_bottom(38, 16)
        self.draw_problem(ui, box)
        self._draw_servers(ui, box)
        session, is_busy = self.app.session, self.app.signing_in
        if not (session and session.is_local):
            button(ui, foot.cut_left(190), "Play on this computer", self._go_home)
        action = None if is_busy else self._submit
        button(ui, foot.cut_right(130), "Connecting…" if is_busy else "Connect", action, "primary")

    def closed(self) -> None:
        if self.app.signing_in is self._attempt:
            self.app.signing_in = None
        if self._search:
            self._search.close()

    def _draw_servers(self, ui: Ui, box: Box) -> None:
        ui.text(box.cut_top(30, 6), "Nearby and recent", bold=True, size=13)
        servers = {str(address): f"{name}, nearby" for name, address in self._found.items()}
        for address, name in self.app.preferences.servers.items():
            servers.setdefault(address, f"as {name or 'a guest'}")
        ui.outline(box, "line", 8)
        if not servers:
            words = "Servers on your network will appear here."
            ui.text(box, words, "muted", size=13, align="centre")
        for (address, note), row in self._scroll.rows(ui, box.inset(4), [*servers.items()], 34):
            is_it = address == self._address.text
            pick = partial(self._pick, address)
            row_button(ui, row, address, pick, selected=is_it, group=self._scroll)
            line = row.inset(10, 0)
            line.cut_left(ui.text(line, address.partition("#")[0]), 12)
            ui.text(line, note, "muted", size=13, align="right")

    def _note(self, found: dict[str, Remote]) -> None:
        self._found = found

    def _pick(self, address: str) -> None:
        if address != self._address.text:
            self._password.text = ""  # it was meant for another server
        self._address.text = address
        self._name.text = self.app.preferences.servers.get(address, self._name.text)
        self._submit()

    def _submit(self) -> None:
        try:
            if not self._address.text.strip():
                raise BadInput("type the server's address, such as 192.168.1.20:7474")
            self._sign_in(Remote.parse(self._address.text), self._name.text.strip() or None)
        except BadInput as error:
            self.fail(error)

    def _go_home(self) -> None:
        app = self.app  # with no session, it may be the usual name that was refused
        name = app.preferences.name if app.session else self._name.text.strip() or None
        if app.session or self._address.text:
            self._password.text = ""  # it was meant for another server
        self._sign_in(app.home, name)

    def _sign_in(self, address: Address, name: str | None) -> None:
        self.problem = ""
        self.app.sign_in(address, name, self._arrive, self.fail, self._password.text or None)
        self._attempt = self.app.signing_in

    def _arrive(self) -> None:
        self.app.close(self)
        if self._then:
            self._then()


def in_plain_words(error: PlygroundError) -> PlygroundError:
    """A failure to sign in, for someone who has never heard of tokens."""
    if isinstance(error, Refused) and error.code == "auth" and "is taken" in error.message:
        return BadInput("that name is taken on this server; choose another, or give its password")
    return error
