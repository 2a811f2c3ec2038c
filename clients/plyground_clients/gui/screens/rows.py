"""The rows of a form, and those for a plugin's declared options."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from plyground.options import OptionInfo, read_options
from plyground_clients.gui.screens.form import ROW, choice, labelled
from plyground_clients.gui.ui import Box, Scroll, TextField, Ui, toggle

_MOST_CHOICES = 8
_NOTE = 12


class Row(NamedTuple):
    label: str
    draw: Callable[[Ui, Box], object]
    note: str = ""
    #: Room under the row, which `draw` may fill.
    below: float = 0


def draw_rows(ui: Ui, box: Box, scroll: Scroll, rows: Sequence[Row]) -> None:
    width = box.w - 104
    notes = [ui.height(row.note, width, _NOTE) if row.note else row.below for row in rows]
    with scroll.view(ui, box.inset(-4), sum(notes) + len(rows) * (ROW + 10)) as content:
        content = content.inset(4)
        for row, note in zip(rows, notes, strict=True):
            cell = labelled(ui, content, row.label, 10 + note)
            under = Box(cell.x, cell.bottom + 3, width, note)
            row.draw(ui, cell)
            ui.paragraph(under, row.note, "muted", size=_NOTE)


def choice_row(
    label: str, choices: Mapping[str, Any], value: Any, pick: Callable[[Any], object]
) -> Row:
    return Row(label, lambda ui, box: choice(ui, box, label, choices, value, pick))


def toggle_row(label: str, value: bool, change: Callable[[bool], object], note: str) -> Row:
    def draw(ui: Ui, box: Box) -> None:
        toggle(ui, box.cut_left(40, 12), label, value, change)
        words = box.centred(height=min(ui.height(note, box.w, _NOTE), ROW))
        ui.paragraph(words, note, "muted", size=_NOTE)

    return Row(label, draw)


def option_row(
    info: OptionInfo, value: Any, change: Callable[[Any], object], field: TextField | None
) -> Row:
    """`field` is for an option that has to be typed."""
    label = info.name.replace("_", " ").capitalize()
    if field:
        return Row(label, field.draw, info.help)
    if isinstance(info.default, bool):
        return toggle_row(label, value, change, info.help)
    return choice_row(label, option_choices(info), value, change)._replace(note=info.help)


def option_choices(info: OptionInfo) -> dict[str, Any]:
    """An option's values by caption, if they are few enough to list."""
    values: list[Any] = list(info.choices)
    if not values and type(info.default) is int and None not in (info.least, info.most):
        span = range(int(info.least or 0), int(info.most or 0) + 1)
        values = list(span) if len(span) <= _MOST_CHOICES else []
    return {str(value)[:1].upper() + str(value)[1:]: value for value in values}


class OptionRows:
    """A plugin's options as the user has set them. An empty field stands for the default."""

    def __init__(
        self, infos: Sequence[OptionInfo], given: Mapping[str, Any], submit: Callable[[], object]
    ) -> None:
        self._infos = infos
        self._values = {info.name: given.get(info.name, info.default) for info in infos}
        self._fields = {
            info.name: TextField(
                info.name,
                _written(self._values[info.name]),
                hint=_written(info.default) or "Not set",
                on_submit=submit,
            )
            for info in infos
            if not (option_choices(info) or isinstance(info.default, bool))
        }

    def __iter__(self) -> Iterator[Row]:
        for info in self._infos:
            change = partial(self._values.__setitem__, info.name)
            yield option_row(info, self._values[info.name], change, self._fields.get(info.name))

    def pairs(self) -> list[str]:
        """Those that differ from their defaults, as `key=value`."""
        texts = {name: _written(value) for name, value in self._values.items()}
        texts |= {name: field.text.strip() for name, field in self._fields.items()}
        changed = (i.name for i in self._infos if texts[i.name] not in ("", _written(i.default)))
        return [f"{name}={texts[name]}" for name in changed]

    def values(self) -> dict[str, Any]:
        return read_options(self.pairs())


def _written(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
