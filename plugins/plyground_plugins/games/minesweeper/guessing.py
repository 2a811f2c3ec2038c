"""Chooses a cell when none is safe. The safest is not always best: a guess should also tell."""

from collections.abc import Iterator, Mapping
from functools import cache

from plyground_plugins.games.minesweeper.field import Field, cells
from plyground_plugins.games.minesweeper.layouts import Layouts

#: With no more layouts than this, the rest of the game is searched to its end.
ENDGAME = 120
#: How much riskier than the safest cell a guess may be, and how many are looked into.
_LEEWAY, _MOST_TRIED = 0.1, 12
#: What a guess gains by proving some cell safe, beyond being spared the next guess.
_PROGRESS = 0.08


def best_guess(field: Field, layouts: Layouts, risk: Mapping[int, float]) -> tuple[int, str]:
    """A cell, and the name of the rule that chose it."""
    if layouts.count <= ENDGAME:
        return _endgame(field, layouts), "wins in the most layouts"
    best, record = min(risk, key=risk.__getitem__), 0.0
    for cell in _shortlist(field, layouts, risk):
        if (promise := _promise(field, layouts, cell, 1 - risk[cell], record)) > record:
            best, record = cell, promise
    return best, "likeliest to survive two moves"


def _shortlist(field: Field, layouts: Layouts, risk: Mapping[int, float]) -> list[int]:
    """The safer cells. Of equals, those with few unknown neighbours tell the most."""
    limit, unknown, sea = min(risk.values()) + _LEEWAY, layouts.known.unknown, layouts.sea
    kinds: dict[tuple[float, int, int], int] = {}
    for cell, chance in risk.items():
        if chance <= limit and chance < 1:
            near = field.around[cell]
            kinds.setdefault((chance, (near & sea).bit_count(), near & unknown & ~sea), cell)
    ranked = sorted(kinds, key=lambda kind: kind[0] + 0.004 * kind[1])
    return [kinds[kind] for kind in ranked[:_MOST_TRIED]]


def _promise(field: Field, layouts: Layouts, cell: int, safety: float, to_beat: float) -> float:
    """The chance of surviving this guess and the move after it, with a bonus for progress."""
    promise, told = safety * (1 + _PROGRESS), 0
    outcomes = _outcomes(field, layouts, cell)
    while promise > to_beat and (after := next(outcomes, None)):
        told += 1
        is_stuck = after.known.safe == 1 << cell
        if is_stuck and (least := min(after.risks().values(), default=0)):
            promise -= after.count / layouts.count * (least + _PROGRESS)
    return promise if told > 1 else promise / 2  # a number known in advance tells nothing


def _outcomes(field: Field, layouts: Layouts, cell: int) -> Iterator[Layouts]:
    """The layouts that would remain, for each number that the cell might show."""
    near = field.around[cell] & layouts.known.unknown
    for number in range(near.bit_count() + 1):
        known = layouts.known.given((1 << cell, 0), (near, number))
        if known and (after := Layouts(known)).count:
            yield after


def _endgame(field: Field, layouts: Layouts) -> int:
    """The cell with which perfect play wins in the most layouts."""
    unknown = list(cells(layouts.known.unknown))
    every = list(layouts)
    # From here on a set of layouts is an int, with a bit for each.
    splits: dict[int, list[int]] = {}
    for cell in unknown:
        by_number = [0] * 9
        for at, mines in enumerate(every):
            if not mines >> cell & 1:
                by_number[(field.around[cell] & mines).bit_count()] |= 1 << at
        splits[cell] = list(filter(None, by_number))

    @cache
    def search(left: int) -> tuple[int, int]:
        """The number of wins, and the cell that gets them."""
        options = []
        for cell, split in splits.items():
            parts = [part & left for part in split if part & left]
            if parts and parts != [left]:
                options.append((sum(parts).bit_count(), cell, parts))
        best = 1, -1
        for survivors, cell, parts in sorted(options, reverse=True):
            if best[1] >= 0 and survivors <= best[0]:
                break
            wins = sum(search(part)[0] if part & part - 1 else 1 for part in parts)
            if wins > best[0] or best[1] < 0:
                best = wins, cell
            if survivors == left.bit_count():  # a safe cell costs nothing to open
                break
        return best

    return search((1 << len(every)) - 1)[1]
