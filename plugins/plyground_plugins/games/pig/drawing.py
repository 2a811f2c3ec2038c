"""Pig as text and as a scene: a track for each seat, the die and the stake."""

from collections.abc import Iterator, Sequence

from plyground import Action, Disc, Rect, Scene, Shape, Sprite, Text
from plyground_plugins.games.pig.table import GOAL, HOLD, ROLL, Table

_WIDTH, _TOP, _ROW = 10.0, 3.4, 0.8
_LEFT, _LENGTH = 2.3, 6.4
_POINTS_A_CHARACTER = 4
#: The pips of each face, as cells of a three by three grid.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def text(table: Table, sides: Sequence[str]) -> str:
    lines = []
    for seat, side in enumerate(sides):
        banked, stake = table.banked[seat], _stake(table, seat)
        safe, hoped = (min(n, GOAL) // _POINTS_A_CHARACTER for n in (banked, banked + stake))
        track = ("#" * safe).ljust(hoped, "+").ljust(GOAL // _POINTS_A_CHARACTER, ".")
        remark = " out" if seat in table.out else f" +{stake}" if stake else ""
        lines.append(f"{'>' if _on_turn(table, seat) else ' '} {side} [{track}] {banked:3}{remark}")
    return "\n".join([*lines, "", _caption(table, sides)])


def scene(table: Table, sides: Sequence[str], legal: Sequence[str]) -> Scene:
    shapes = [*_felt(table)]
    for seat, side in enumerate(sides):
        shapes += _track(table, seat, side)
    labels = {ROLL: "Roll", HOLD: f"Hold {table.stake}" if table.stake else "Hold"}
    return Scene(
        _WIDTH,
        _TOP + _ROW * len(sides) + 0.2,
        tuple(shapes),
        actions=tuple(Action(move, keys=(move[0],), label=labels[move]) for move in legal),
        art={f"die{table.die}": _die(table.die)},
        caption=_caption(table, sides),
    )


def _felt(table: Table) -> Iterator[Shape]:
    yield Rect(0.3, 0.3, _WIDTH - 0.6, 2.8, 0.25, fill="felt")
    # Each throw takes a slightly different path, so that the same face twice still shows a roll.
    thrown = table.stake or table.die == 1
    toss = ((3.0 + 0.03 * (table.stake % 7) + 0.005 * table.turn, 1.4),) if thrown else ()
    opacity = 1.0 if table.die else 0.35
    yield Sprite(3.7, 1.7, f"die{table.die}", 1.9, id="die", trail=toss, opacity=opacity)
    yield Text(6.4, 1.45, str(table.stake), 1.2, "white", bold=True, id="stake")
    yield Text(6.4, 2.35, "at stake", 0.34, "white")


def _die(face: int | None) -> tuple[Rect | Disc, ...]:
    cells = [divmod(int(cell), 3) for cell in _PIPS[face]] if face else []
    ink = "red" if face == 1 else "black"
    pips = [Disc(0.26 * (x - 1), 0.26 * (y - 1), 0.09, fill=ink) for y, x in cells]
    return Rect(-0.5, -0.5, 1, 1, 0.16, fill="white"), *pips


def _track(table: Table, seat: int, side: str) -> Iterator[Shape]:
    y, banked, stake = _TOP + _ROW * (seat + 0.5), table.banked[seat], _stake(table, seat)
    gone, on_turn = seat in table.out, _on_turn(table, seat)
    colour, ink = ("grey", "muted") if gone else (f"seat{seat}", "ink")

    def bar(points: int, fill: str, opacity: float = 1.0) -> Rect:
        length = _LENGTH * min(points, GOAL) / GOAL
        return Rect(_LEFT, y - 0.16, length, 0.32, 0.06, fill=fill, opacity=opacity)

    if on_turn:
        box = 0.3, y - 0.35, _WIDTH - 0.6, 0.7, 0.15
        yield Rect(*box, fill="surface", stroke=colour, id="turn")
    yield Text(0.5, y, side, 0.34, ink, align="left", bold=on_turn)
    yield bar(GOAL, "line")
    if stake:
        yield bar(banked + stake, colour, opacity=0.4)
    if banked:
        yield bar(banked, colour)
    yield Text(
        _WIDTH - 0.45, y, "out" if gone else str(banked), 0.38, ink, align="right", bold=True
    )


def _on_turn(table: Table, seat: int) -> bool:
    return seat == table.turn and not table.over


def _stake(table: Table, seat: int) -> int:
    return table.stake if _on_turn(table, seat) else 0


def _caption(table: Table, sides: Sequence[str]) -> str:
    if table.over:
        winner = max(table.order, key=table.banked.__getitem__)
        feat = f"has reached {GOAL}" if table.banked[winner] >= GOAL else "is the last one left"
        return f"{sides[winner]} {feat}"
    side = sides[table.turn]
    if table.stake:
        return f"{side} rolled a {table.die} and has {table.stake} at stake"
    return f"A one! The die passes to {side}" if table.die == 1 else f"{side} has the die"
