"""What a person at a terminal is asked, where the flags of `play` leave it open."""

from dataclasses import replace

from plyground.protocol import GameInfo
from plyground_clients.lineup import COMPUTER, HUMAN, Wishes, free_opener, side_names
from plyground_clients.terminal.console import Console

_LEVELS = {"a fair game": COMPUTER, "an easy game": "best:level=1", "a hard game": "best"}


def ask_opponent(console: Console, wishes: Wishes, game: GameInfo, remote: bool) -> Wishes:
    menu: dict[str, tuple[str, list[str]]] = {}
    if remote:
        menu["Whoever else is looking for a game"] = wishes.me, []
        for bot in (name.removeprefix("house:") for name in game.house):
            menu[f"The server's bot {bot}"] = wishes.me, [f"house:{bot}"]
    for label, agent in _LEVELS.items():
        menu[f"The computer, for {label}"] = wishes.me, [agent]
    menu["A friend at this keyboard"] = wishes.me, [HUMAN]
    menu["Nobody: watch the computer play itself"] = COMPUTER, [COMPUTER]
    me, opponents = list(menu.values())[console.choose("Against whom?", list(menu))]
    return replace(wishes, me=me, opponents=opponents)


def ask_side(console: Console, wishes: Wishes, game: GameInfo) -> Wishes:
    """Ask for a side and who starts, unless the flags say or it makes no difference."""
    is_settled = wishes.side is not None or wishes.first is not None
    if is_settled or wishes.me != HUMAN or not wishes.opponents or game.race:
        return wishes
    sides, opener = side_names(wishes, game), free_opener(wishes, game)
    has_starter = not (opener or game.secret or wishes.position)
    question = f"Which side? {sides[0]} starts." if has_starter else "Which side?"
    side = sides[console.choose(question, sides)]
    return replace(wishes, side=side, first=console.confirm("Do you start?") if opener else None)
