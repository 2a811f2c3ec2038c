"""The messages of the wire protocol, each declared once for both ends.

A request names its reply: `Request[Created]` is answered by an `ok` with the fields of `Created`.
"""

# ruff: noqa: F403, F405
from typing import Any, Final

from plyground.protocol.accounts import *
from plyground.protocol.events import *
from plyground.protocol.parts import *
from plyground.protocol.replies import *
from plyground.protocol.requests import *
from plyground.protocol.solving import *
from plyground.protocol.tournaments import *

REQUESTS: Final[tuple[type[Request[Any]], ...]] = (
    *(Hello, Ping, Games, Create, Join, Seek, Unseek, Lobby, Who, Watch, Unwatch, Move),
    *(Resign, Abort, Draw, Takeback, Rematch, Decline, Chat),
    *(History, Record, Replay, Ratings, Ledger),
    *(Tally, Prune, Import, Annotate, Annotations, Share),
    *(Organise, Tournaments, Standings, Pairings, Enter, Withdraw, Begin, Stop),
    *(Solve, Feed, Cancel),
    *(Password, Tokens, Revoke),
    *(Accounts, Issue, Reset, Mute, Kick, Ban, Rename, Remove, Promote, Halt, Void),
)

Event = (
    State | Invite | Table | Paired | Seeks | Said | Presence | Tournament | Scoreboard | Progress
    | Output | Dismissed
)  # fmt: skip
