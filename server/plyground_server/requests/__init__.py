"""What the server does for each request, whichever way it came in."""

from collections.abc import Awaitable, Callable
from typing import Any

from plyground import protocol
from plyground.protocol import Ok
from plyground_server.requests import (
    archive,
    curating,
    lobby,
    organising,
    play,
    sharing,
    solving,
    tables,
    tournaments,
)
from plyground_server.server import Server
from plyground_server.switchboard import Session

HANDLERS: dict[type, Callable[[Server, Session, Any], Awaitable[Ok]]] = {
    protocol.Games: lobby.games,
    protocol.Lobby: lobby.lobby,
    protocol.Who: lobby.who,
    protocol.Watch: lobby.watch,
    protocol.Unwatch: lobby.unwatch,
    protocol.Chat: lobby.chat,
    protocol.Create: tables.create,
    protocol.Join: tables.join,
    protocol.Seek: tables.seek,
    protocol.Unseek: tables.unseek,
    protocol.Move: play.move,
    protocol.Resign: play.resign,
    protocol.Abort: play.gesture,
    protocol.Draw: play.gesture,
    protocol.Takeback: play.gesture,
    protocol.Decline: play.decline,
    protocol.Rematch: play.rematch,
    protocol.History: archive.history,
    protocol.Record: archive.record,
    protocol.Replay: archive.replay,
    protocol.Ratings: archive.ratings,
    protocol.Ledger: archive.ledger,
    protocol.Tally: archive.tally,
    protocol.Import: curating.import_,
    protocol.Prune: curating.prune,
    protocol.Annotate: curating.annotate,
    protocol.Annotations: curating.annotations,
    protocol.Share: sharing.share,
    protocol.Solve: solving.solve,
    protocol.Feed: solving.feed,
    protocol.Cancel: solving.cancel,
    protocol.Organise: organising.organise,
    protocol.Tournaments: tournaments.tournaments,
    protocol.Standings: tournaments.standings,
    protocol.Pairings: tournaments.pairings,
    protocol.Enter: tournaments.enter,
    protocol.Withdraw: tournaments.withdraw,
    protocol.Begin: tournaments.begin_or_stop,
    protocol.Stop: tournaments.begin_or_stop,
}
