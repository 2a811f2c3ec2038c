"""Who plays, with their ratings and clocks."""

from collections.abc import Callable, Mapping, Sequence

from plyground.protocol import Result, State
from plyground_clients import wording
from plyground_clients.gui.ui import Box, Ui, badge, row_button

#: Milliseconds at which a clock turns red, and shows tenths.
LOW = 10_000
_MOST_SHOWN = 8
#: A long name is set smaller, down to this size, before it is cut short.
_FINEST_NAME = 11


def time_left(state: State, seat: int, seconds_since: float) -> float:
    assert state.clocks is not None
    runs = seat in state.running and not state.result
    return max(0.0, state.clocks[seat] - 1000 * seconds_since * runs)


def draw_players(
    ui: Ui,
    box: Box,
    state: State,
    seats: Sequence[int],
    clocks: Callable[[int], float] | None,
    result: Result | None,
    picks: Mapping[int, Callable[[], object]] | None = None,
    picked: int | None = None,
) -> None:
    """Cuts a row for each of `seats` off the top of `box`. A click on one of `picks` calls it."""
    tall = len(state.players) <= 2
    for seat in seats[:_MOST_SHOWN]:
        row, name = box.cut_top(48 if tall else 28), wording.name(state.players, seat)
        if picks and seat in picks:
            row_button(ui, row.inset(0, 1), name, picks[seat], selected=seat == picked)
        row, on_move = row.inset(8, 0), seat in state.movers and not state.result
        if on_move:  # a pointer, as colour alone would not do
            ui.icon(Box(row.x - 6, row.y, 14, row.h), "right", "good", 14)
        row.cut_left(12)
        if clocks:
            _clock(ui, row.cut_right(76 if tall else 60, 6), clocks(seat), on_move, tall)
        notes = _notes(state, seat, result)
        if tall:
            row = row.inset(0, 5)
            line = row.cut_bottom(18)
            if (player := state.seats[seat]) and player.bot:
                badge(ui, line, "BOT")
            _write(ui, line, notes)
        else:
            _write(ui, row.cut_right(min(row.w * 0.55, _width(ui, notes))), notes)
        ink = "muted" if seat in state.out else "ink"
        size = ui.size_to_fit(row, name, 15 if tall else 13, _FINEST_NAME)
        ui.text(row, name, ink, size=size, bold=True)


def _notes(state: State, seat: int, result: Result | None) -> list[tuple[str, str]]:
    player, notes = state.seats[seat], []
    if len(state.sides) > 1:
        notes.append(("out" if seat in state.out else state.sides[seat], "muted"))
    if result and result.ratings:
        before, after = (
            round(n) for n in (result.ratings[seat].before, result.ratings[seat].after)
        )
        notes += [
            (str(after), "muted"),
            (f"{after - before:+}", "bad" if after < before else "good"),
        ]
    elif state.rated and player and player.rating is not None:
        notes.append((wording.rating(player.rating, player.provisional), "muted"))
    return notes or [("Solo", "muted")]


def _width(ui: Ui, notes: list[tuple[str, str]]) -> float:
    return sum(ui.width(text, 12) + 6 for text, _ in notes)


def _write(ui: Ui, line: Box, notes: list[tuple[str, str]]) -> None:
    for text, colour in notes:
        line.cut_left(ui.text(line, text, colour, size=12), 6)


def _clock(ui: Ui, box: Box, ms: float, running: bool, tall: bool) -> None:
    box, tint = box.centred(height=34 if tall else 22), "bad" if ms < LOW else "good"
    ui.fill(box, ui.mix("surface", tint, 0.2) if running else ui.mix("surface", "ink", 0.05), 6)
    text, ink = wording.clock(ms), "ink" if running else "muted"
    size = (20 if tall else 14) * min(1, 5.5 / len(text))
    ui.text(box, text, ink, size=size, bold=running, mono=True, align="centre")
