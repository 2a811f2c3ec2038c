"""What the server does for each request, whichever way it came in."""

import logging

from plyground import protocol
from plyground.errors import Refused
from plyground_server.relay import Handler
from plyground_server.requests import (
    admin,
    archive,
    credentials,
    curating,
    lobby,
    organising,
    play,
    sharing,
    solving,
    tables,
    tournaments,
)

log = logging.getLogger(__name__)

HANDLERS: dict[type, Handler] = {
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
    protocol.Password: credentials.password,
    protocol.Tokens: credentials.tokens,
    protocol.Revoke: credentials.revoke,
    protocol.Accounts: admin.accounts,
    protocol.Issue: admin.issue,
    protocol.Reset: admin.reset,
    protocol.Mute: admin.restrain,
    protocol.Ban: admin.restrain,
    protocol.Kick: admin.kick,
    protocol.Rename: admin.rename,
    protocol.Remove: admin.remove,
    protocol.Promote: admin.promote,
    protocol.Halt: admin.halt,
    protocol.Void: admin.void,
}


def as_refusal(error: Exception, request: object) -> Refused:
    """What to tell the client of an error in a handler."""
    if isinstance(error, Refused):
        return error
    log.error("cannot answer a %s", type(request).__name__.lower(), exc_info=error)
    return Refused("unavailable", "the server could not do that; try again", 1.0)
