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
        """A `given` value that is not one of its option's choices gives way to the default."""
        self._infos = infos
        self._picked: dict[str, Any] = {}
        self._fields: dict[str, TextField] = {}
        for info in infos:
            value = given.get(info.name, info.default)
            is_switch = isinstance(info.default, bool)
            if choices := (True, False) if is_switch else option_choices(info).values():
                self._picked[info.name] = next((c for c in choices if c == value), info.default)
            else:
                hint = _written(info.default) or "Not set"
                field = TextField(info.name, _written(value), hint=hint, on_submit=submit)
                self._fields[info.name] = field

    def __iter__(self) -> Iterator[Row]:
        for info in self._infos:
            label = info.name.replace("_", " ").capitalize()
            change = partial(self._picked.__setitem__, info.name)
            if field := self._fields.get(info.name):
                yield Row(label, field.draw, info.help)
            elif isinstance(info.default, bool):
                yield toggle_row(label, self._picked[info.name], change, info.help)
            else:
                row = choice_row(label, option_choices(info), self._picked[info.name], change)
                yield row._replace(note=info.help)

    def pairs(self) -> list[str]:
        """Those that differ from their defaults, as `key=value`."""
        texts = {name: _written(value) for name, value in self._picked.items()}
        texts |= {name: field.text.strip() for name, field in self._fields.items()}
        changed = (i.name for i in self._infos if texts[i.name] not in ("", _written(i.default)))
        return [f"{name}={texts[name]}" for name in changed]

    def values(self, *, typed: bool = True) -> dict[str, Any]:
        """The same by name. Those that are `typed` may be anything until they are checked."""
        return {
            name: self._picked.get(name, value)
            for name, value in read_options(self.pairs(), self._infos).items()
            if typed or name in self._picked
        }


def _written(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
