"""The user's name and password, the theme, the size of things, and sound."""

from functools import partial

from plyground import PlygroundError
from plyground.protocol import Password
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.connect import in_plain_words
from plyground_clients.gui.screens.form import ROW, Form, labelled
from plyground_clients.gui.ui import Box, TextField, Ui, button, segmented, toggle

_WIDTH = 420
_THEMES = {"Light": "light", "Dark": "dark"}
_ZOOMS = {"100%": 1.0, "125%": 1.25, "150%": 1.5, "200%": 2.0}


class Settings(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        name = app.link.name if app.session else ""
        self._name = TextField("Name", name, longest=40, on_submit=self._rename)
        self._password = TextField(
            "Password", hint="To sign in elsewhere", secret=True, on_submit=self._set_password
        )

    def size(self, ui: Ui) -> tuple[float, float]:
        return _WIDTH, 48 + 5 * (ROW + 10) - 10 + self.problem_height(ui, _WIDTH)

    def draw(self, ui: Ui, box: Box) -> None:
        chosen = self.app.preferences
        self.draw_heading(ui, box, "Settings")
        self.draw_problem(ui, box)
        row = labelled(ui, box, "Name")
        self._name.draw(ui, row.cut_left(row.w - 96, 8))
        button(ui, row, "Change", self._rename if self._is_new_name else None)
        row = labelled(ui, box, "Password")
        self._password.draw(ui, row.cut_left(row.w - 96, 8))
        button(ui, row, "Set", self._set_password if self._password.text else None)
        for label, name, choices in (("Theme", "theme", _THEMES), ("Size", "zoom", _ZOOMS)):
            value, change = getattr(chosen, name), partial(self._set, name)
            segmented(
                ui, labelled(ui, box, label), label, dict[str, object](choices), value, change
            )
        toggle(ui, labelled(ui, box, "Sound"), "Sound", chosen.sound, partial(self._set, "sound"))

    def fail(self, error: PlygroundError) -> None:
        super().fail(in_plain_words(error))

    @property
    def _is_new_name(self) -> bool:
        app = self.app
        is_free = app.session is not None and not app.signing_in
        return is_free and self._name.text.strip() not in ("", app.link.name)

    def _set(self, name: str, value: object) -> None:
        setattr(self.app.preferences, name, value)
        self.app.preferences.save()

    def _set_password(self) -> None:
        if self.app.session and self._password.text:
            self.problem = ""
            self.app.link.send(Password(self._password.text), self._password_is_set, self.fail)

    def _password_is_set(self, _: object) -> None:
        self._password.text = ""
        self.app.toast("Your password is set.")

    def _rename(self) -> None:
        if self.app.session and self._is_new_name:
            self.problem = ""
            name = self._name.text.strip()
            self.app.sign_in(self.app.session.address, name, self._renamed, self.fail)

    def _renamed(self) -> None:
        app = self.app
        self._name.text = app.link.name
        if app.session and app.session.is_local:
            self._set("name", app.link.name)
        app.toast(f"You are now {app.link.name}.")
