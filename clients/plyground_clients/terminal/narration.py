"""Tells a match as lines of text, from its states and the differences between them."""

from collections.abc import Sequence
from itertools import groupby

from plyground import CHANCE, Thought
from plyground.notation import list_moves
from plyground.protocol import GameInfo, Listing, Played, Result, State
from plyground_clients import wording
from plyground_clients.thoughts import describe

#: More legal moves than this are listed only on request.
_FEW_MOVES = 16
#: A longer chance move is a whole layout, which the board shows better.
_SHORT_DRAW = 20
_OFFERS = {"draw": "a draw", "takeback": "a takeback", "rematch": "a rematch"}


def heading(state: State, game: GameInfo) -> list[str]:
    return [
        ": ".join(filter(None, [game.title, opponents(state)])),
        f"Match {state.match}, {_terms(state, game)}.",
    ]


def opponents(state: State) -> str:
    """`ada (Black) vs best (White, bot)`."""
    sides: Sequence[str | None] = state.sides if len(state.seats) > 1 else [None]
    seated = zip(state.seats, sides, strict=False)
    return " vs ".join(wording.player(who, side, state.rated) for who, side in seated if who)


def promise(state: State) -> list[str]:
    """The hash of the match's key, which proves something only if it is seen before the end."""
    if state.key_hash is None or state.result:
        return []
    return [
        "To check the rolls and deals afterwards, give review this option:",
        f"  --key-hash {wording.clean(state.key_hash)}",
    ]


def invitation(table: Listing, game: GameInfo) -> str:
    return f"{table.creator} invites you to {game.title} ({_terms(table, game)})."


def move(players: Sequence[str | None], played: Played, times: int = 1) -> str:
    who = wording.name(players, played.seat)
    if played.move is None:
        return "Drawn in secret" if played.seat == CHANCE else f"{who} moves in secret"
    what = wording.clean(played.written or played.move) + (f"*{times}" if times > 1 else "")
    return f"Drawn at random: {what}" if played.seat == CHANCE else f"{who} plays {what}"


def moves_between(before: State | None, after: State) -> list[str]:
    """What was played or taken back, with the bots' thoughts, and who dropped out."""
    count = after.ply - (before.ply if before else 0)
    if count < 0:
        return [f"{wording.counted(-count, 'move')} taken back."]
    lines = []
    fresh = after.last[-count:] if count else ()
    for _, run in groupby(fresh, lambda played: (played.seat, played.move, played.thought)):
        first, *repeats = run
        if first.seat == CHANCE and (first.move is None or len(first.move) > _SHORT_DRAW):
            continue
        lines.append(move(after.players, first, 1 + len(repeats)))
        if thought := describe(Thought.read(first.thought)):
            lines.append(f"  {wording.clean(thought)}")
    if len(after.players) == 1:  # the result says how a solo player left
        return lines
    gone = [seat for seat in after.out if not before or seat not in before.out]
    return lines + [f"{wording.name(after.players, seat)} is out." for seat in gone]


def offers_between(before: State | None, after: State) -> list[str]:
    lines = []
    for kind, what in _OFFERS.items():
        old, new = before.offers.get(kind, ()) if before else (), after.offers.get(kind, ())
        for seat in sorted(set(new) - set(old)):
            line = f"{wording.name(after.players, seat)} proposes {what}."
            is_asked = after.seat is not None and after.seat not in new
            lines.append(f"{line} Type {kind} to accept, or decline." if is_asked else line)
        is_as_it_was = before and (before.ply, before.result) == (after.ply, after.result)
        if old and not new and is_as_it_was and not after.rematch:
            lines.append(f"The {kind} is declined.")
    return lines


def board(state: State) -> str:
    return "\n".join(f"  {row}".rstrip() for row in (state.text or "").splitlines())


def clocks(state: State, elapsed: float = 0.0) -> list[str]:
    """Everyone's time, `elapsed` seconds after the state arrived."""
    times = [
        f"{wording.name(state.players, seat)} "
        + wording.clock(ms - 1000 * elapsed if seat in state.running else ms)
        for seat, ms in enumerate(state.clocks or ())
    ]
    return [f"Clocks: {', '.join(times)}"] if times else []


def ending(players: Sequence[str | None], result: Result) -> list[str]:
    changes = wording.rating_changes(players, result)
    return [wording.outcome(players, result), *(f"  {line}" for line in changes)]


def status(state: State) -> list[str]:
    """The result, or whose move it is."""
    if state.result:
        return ending(state.players, state.result)
    if state.seat is None or not state.legal:
        movers = [_with_side(state, seat) for seat in state.movers]
        return [f"Waiting for {wording.series(movers)}."]
    call = f"Your move, {_with_side(state, state.seat)}"
    legal = state.written or state.legal
    if len(legal) <= _FEW_MOVES:
        return [f"{call}: {list_moves(legal)}"]
    return [f"{call}: one of {len(legal)}, written like {legal[0]}"]


def _with_side(state: State, seat: int) -> str:
    name = wording.name(state.players, seat)
    return f"{name} ({state.sides[seat]})" if seat != CHANCE and len(state.sides) > 1 else name


def _terms(match: State | Listing, game: GameInfo) -> str:
    unusual = {key: value for key, value in match.options.items() if value != game.options.get(key)}
    parts = [wording.terms(match.clock, match.rated), wording.settings(unusual)]
    return ", ".join(filter(None, parts))
