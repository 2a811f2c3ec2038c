"""Finds an opponent on a server: at a table that is waiting, or else through a seek."""

from contextlib import suppress

from plyground import Connection, Disconnected, Dropped, Refused, Resumed
from plyground.protocol import (
    Decline,
    GameInfo,
    Invite,
    Join,
    Listing,
    Lobby,
    Paired,
    Seek,
    Unseek,
    Unwatch,
)
from plyground_clients import wording
from plyground_clients.lineup import suits
from plyground_clients.terminal import narration
from plyground_clients.terminal.console import Arrival, Console, Leave


def meet(console: Console, me: Connection, game: GameInfo, seek: Seek) -> str:
    """The match in which the user has been given a seat."""
    tables = me.call(Lobby(game=game.name)).matches
    me.call(Unwatch())
    for table in tables:
        if _is_invited(table, me.name) and _accepts(console, me, game, table):
            return table.match
    for table in reversed(tables):
        if suits(table, me.name, game, seek):
            with suppress(Refused):  # someone else was quicker
                me.call(Join(table.match))
                return table.match

    me.call(seek)
    terms = wording.terms(seek.clock, seek.rated)
    console.say(f"Waiting as {me.name} for someone else who wants {game.title} ({terms}).")
    earlier = {*me.live, *(table.match for table in tables if table.status == "open")}
    while True:
        match console.next(typing=console.interactive):
            case Arrival(_, Paired(match=found)):
                return found
            case Arrival(_, Invite(game=game.name) as table) if table.match not in earlier:
                me.call(Unseek())  # or a pairing could come while the user makes up their mind
                if _accepts(console, me, game, table):
                    return table.match
                me.call(seek)
            case Arrival(_, Dropped(reason=reason, final=True)):
                raise Disconnected(reason)
            case Arrival(_, Dropped()):
                console.say("Connection lost. Trying again.")
            case Arrival(_, Resumed(live=live)):
                console.say("Connection restored.")
                if paired_meanwhile := set(live) - earlier:
                    return paired_meanwhile.pop()
                with suppress(Disconnected):  # another Resumed will follow
                    me.call(seek)
            case "q" | "quit" | "exit":
                raise Leave
            case str():
                console.say("Still waiting. Type quit to leave.")


def _accepts(console: Console, me: Connection, game: GameInfo, table: Listing) -> bool:
    """Answer an invitation, and tell whether the user now sits at that table."""
    console.say(narration.invitation(table, game))
    is_welcome = not console.interactive or console.confirm("Accept?")
    try:
        if is_welcome:
            me.call(Join(table.match))
        else:
            me.call(Decline(table.match))
    except Refused as refusal:
        console.say(f"Sorry: {refusal}")
        return False
    return is_welcome


def _is_invited(table: Listing, name: str) -> bool:
    return table.status == "open" and name in table.invited and name not in table.players
