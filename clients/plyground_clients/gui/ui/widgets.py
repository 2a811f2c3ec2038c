"""Widgets that remember nothing: each is told its value, and whom to call with a new one."""

from collections.abc import Callable, Container, Hashable, Mapping
from functools import partial
from typing import Literal, TypeVar

import pygame

from plyground_clients.gui.ui.box import Box
from plyground_clients.gui.ui.canvas import Colour
from plyground_clients.gui.ui.controls import Control, Pointer, Ui

T = TypeVar("T")
Action = Callable[[], object]
Style = Literal["plain", "primary", "danger", "quiet"]

_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


def button(
    ui: Ui,
    box: Box,
    label: str,
    on_click: Action | None,
    style: Style = "plain",
    *,
    key: Hashable = None,
) -> None:
    """With no `on_click` it is greyed out."""
    ink = _button_face(ui, box, label, on_click, style, key)
    ui.text(box.inset(6, 0), label, ink, bold=style in ("primary", "danger"), align="centre")


def button_width(ui: Ui, label: str) -> float:
    return max(72, ui.width(label, bold=True) + 28)


def button_row(
    ui: Ui,
    row: Box,
    actions: Mapping[str, Action],
    standing_out: Container[str] = (),
    style: Style = "primary",
) -> None:
    """Buttons by their labels, cut off the right of a row. Those `standing_out` get the `style`."""
    room = row.cut_right(sum(button_width(ui, label) + 8 for label in actions) - 8, 12)
    for label, action in actions.items():
        cell = room.cut_left(button_width(ui, label), 8)
        button(ui, cell, label, action, style if label in standing_out else "plain")


def icon_button(
    ui: Ui, box: Box, icon: str, label: str, on_click: Action | None, style: Style = "quiet"
) -> None:
    """A button that shows one of `shapes.ICONS` instead of its label."""
    ui.icon(box, icon, _button_face(ui, box, label, on_click, style, None))


def row_button(
    ui: Ui,
    box: Box,
    label: str,
    on_click: Action,
    *,
    selected: bool = False,
    key: Hashable = None,
    group: Hashable = None,
) -> None:
    """A row of a list on a panel. The caller draws its contents on top."""
    control = ui.add(Control(label, box, on_click, key=key, group=group))
    if selected or control.hovered:
        ui.fill(box, ui.mix("surface", *(("accent", 0.16) if selected else ("ink", 0.06))), 6)
    ui.ring(control, margin=0)


def badge(ui: Ui, line: Box, text: str, colour: Colour = "muted") -> None:
    """A small tag, such as BOT, which is cut off the left of a line."""
    box = line.cut_left(ui.width(text, 10, bold=True) + 10, 6).centred(height=16)
    ui.fill(box, ui.mix("surface", colour, 0.16), 4)
    ui.text(box, text, ui.mix(colour, "ink", 0.25), size=10, bold=True, align="centre")


def segmented(
    ui: Ui, box: Box, label: str, choices: Mapping[str, T], value: T, pick: Callable[[T], object]
) -> None:
    """One of a few choices, side by side. `choices` has each one's caption and value."""
    values = list(choices.values())
    at = values.index(value) if value in values else -1

    def step(by: int) -> None:
        pick(values[min(max(at + by, 0), len(values) - 1)])

    whole = ui.add(Control(label, box, on_key=partial(_step_key, step)))
    ui.fill(box, ui.mix("surface", "ink", 0.07), 7)
    rest = box.inset(3)
    widths = [ui.width(caption, 13, bold=True) + 8 for caption in choices]
    spare = (rest.w - sum(widths)) / len(widths)
    for index, (caption, choice) in enumerate(choices.items()):
        cell = rest.cut_left(widths[index] + spare)
        part = ui.add(Control(caption, cell, partial(pick, choice), focusable=False))
        if index == at:
            ui.fill(cell, "surface" if ui.theme == "light" else "line", 5)
            ui.outline(cell, "line" if ui.theme == "light" else ui.mix("line", "ink", 0.1), 5)
        ink = "ink" if index == at or part.hovered else "muted"
        ui.text(cell, caption, ink, size=13, bold=index == at, align="centre")
    ui.ring(whole, 7)


def toggle(ui: Ui, box: Box, label: str, value: bool, change: Callable[[bool], object]) -> None:
    """A switch at the left of a box. The caller writes its label."""
    track = box.copy().cut_left(40).centred(height=22)
    control = ui.add(Control(label, track, lambda: change(not value)))
    ui.fill(track, "accent" if value else ui.mix("line", "muted", 0.25), 11)
    ui.disc((track.right - 11 if value else track.x + 11, track.centery), 8, "#ffffff")
    ui.ring(control, 11)


def stepper(
    ui: Ui, box: Box, label: str, caption: str, less: Action | None, more: Action | None
) -> None:
    """A value between two arrows, for choices that are too many to lay side by side."""

    def step(by: int) -> None:
        if action := less if by < 0 else more:
            action()

    whole = ui.add(Control(label, box, on_key=partial(_step_key, step)))
    ui.fill(box, ui.mix("surface", "ink", 0.07), 7)
    rest = box.copy()
    ends = (
        (rest.cut_left(box.h), "left", "Less", less),
        (rest.cut_right(box.h), "right", "More", more),
    )
    for cell, icon, word, action in ends:
        part = ui.add(Control(f"{word}: {label}", cell, action, focusable=False))
        ui.icon(cell, icon, "line" if not action else "ink" if part.hovered else "muted", 16)
    ui.text(rest, caption, size=13, bold=True, align="centre")
    ui.ring(whole, 7)


def slider(
    ui: Ui, box: Box, label: str, value: int, least: int, most: int, change: Callable[[int], object]
) -> None:
    track, span = box.inset(8, 0).centred(height=4), max(1, most - least)

    def move_to(wanted: int) -> None:
        if (wanted := min(max(wanted, least), most)) != value:
            change(wanted)

    def drag(pointer: Pointer) -> None:
        move_to(least + round((pointer.x - track.x) / max(1, track.w) * span))

    on_key = partial(_step_key, lambda by: move_to(value + by))
    control = ui.add(Control(label, box, on_key=on_key, on_pointer=drag))
    done = track.copy().cut_left(track.w * (value - least) / span)
    ui.fill(track, "line", 2)
    ui.fill(done, "accent", 2)
    ui.disc(done.midright, 8 if control.hovered or control.pressed else 7, "accent")
    ui.ring(control, margin=1)


def _step_key(step: Callable[[int], object], event: pygame.Event) -> bool:
    if event.key in _STEPS:
        step(_STEPS[event.key])
    return event.key in _STEPS


def _button_face(
    ui: Ui, box: Box, label: str, on_click: Action | None, style: Style, key: Hashable
) -> Colour:
    """Draw a button's background, and return the colour for what goes on it."""
    if on_click is None:
        if style != "quiet":
            ui.fill(box, ui.mix("surface", "ink", 0.05), 6)
        return ui.mix("surface", "muted", 0.55)
    control = ui.add(Control(label, box, on_click, key=key))
    shade = 0.14 if control.pressed else 0.07 if control.hovered else 0
    solid = {"primary": "accent", "danger": "bad"}.get(style)
    if shade or style != "quiet":
        ui.fill(box, ui.mix(solid or "surface", "ink", shade * (2 if solid else 1)), 6)
    if style == "plain":
        ui.outline(box, "line", 6)
    ui.ring(control)
    if solid:
        return "surface" if ui.theme == "light" else "background"
    return "muted" if style == "quiet" and not shade else "ink"
