"""The QR code of a link, for a window or a terminal to show."""

from itertools import zip_longest

_BLACK_ON_WHITE, _RESET = "\x1b[38;5;16;48;5;231m", "\x1b[0m"


def modules(link: str) -> list[list[bool]]:
    """Which squares are dark, by row, with the blank margin that a scanner needs."""
    import segno

    return [list(map(bool, row)) for row in segno.make_qr(link, error="m").matrix_iter(border=4)]


def text(link: str) -> str:
    """Two rows to a line. It sets its own colours, since some scanners refuse light on dark."""
    rows = modules(link)
    lines = (
        "".join(" ▄▀█"[2 * top + low] for top, low in zip_longest(upper, lower, fillvalue=False))
        for upper, lower in zip(rows[::2], [*rows[1::2], []], strict=False)
    )
    return "\n".join(f"{_BLACK_ON_WHITE}{line}{_RESET}" for line in lines)
