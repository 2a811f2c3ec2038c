"""Brings all that a node holds in memory into line with accounts that have been changed."""

from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING

import sqlalchemy as sa

from plyground.errors import Refused
from plyground.protocol import Dismissed
from plyground_server.accounts import FOREVER, Account
from plyground_server.match import removals
from plyground_server.match.match import Match
from plyground_server.rooms import Elsewhere
from plyground_server.storage import credentials, people
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn

if TYPE_CHECKING:
    from plyground_server.server import Server

#: Accounts to a read.
_PAGE = 500
_AGAIN = 1.0
_REMOVED = Dismissed("removed", "this account has been removed")
_REVOKED = Dismissed("revoked", "this token has been revoked; sign in again")


async def revise(server: "Server", accounts: Collection[int] | None) -> None:
    server.revisions += 1
    server.reviewed.clear()
    wanted = list(_concerned(server) if accounts is None else accounts)
    for start in range(0, len(wanted), _PAGE):
        try:
            # One at a time, or an older reading might be acted on after a newer one.
            async with server.locks.hold("revising"):
                await _revise_page(server, wanted[start : start + _PAGE])
        except Refused:
            # The change is stored, so it must take effect once the database can be read again.
            server.timebase.later(_AGAIN, _try_again, server, wanted[start:])
            return


def _try_again(server: "Server", accounts: Collection[int] | None) -> None:
    spawn(revise(server, accounts))


async def _revise_page(server: "Server", accounts: list[int]) -> None:
    # Only these: whoever comes during the read may have a token that is newer than it.
    present = {account: list(server.board.of(account)) for account in accounts}
    stored, tokens = await server.store.read(_read, accounts)
    for account in stored:
        _update_sessions(server, account, present[account.id], tokens)
        _update_matches(server, account)
    for director in list(server.circuit.directors.values()):
        members = director.contest.members()
        if concerned := [account for account in stored if account.id in members]:
            gone = [each.id for each in concerned if each.ban and each.ban.until >= FOREVER]
            with suppress(Elsewhere):  # its new node reads it all afresh
                await director.revise({each.id: each.name for each in concerned}, gone)


def dismiss(session: Session, why: Dismissed, server: "Server") -> None:
    server.board.tell([session], why)
    server.matchmaker.unseek(session)
    session.link.close()


def _concerned(server: "Server") -> set[int]:
    found = {account.id for account in server.board.accounts()}
    found.update(*(match.members() for match in server.rooms.unfinished()))
    found.update(*(each.contest.members() for each in server.circuit.directors.values()))
    return found


def _read(
    connection: sa.Connection, accounts: list[int]
) -> tuple[list[Account], set[tuple[int, str]]]:
    return people.numbered(connection, accounts), credentials.valid(connection, accounts)


def _update_sessions(
    server: "Server", stored: Account, sessions: list[Session], tokens: set[tuple[int, str]]
) -> None:
    if resident := server.house.residents.get(stored.id):
        resident.account.skills = stored.skills
    online = server.board.account(stored.id)
    if online is None:
        return
    # A client learns its name and its rights only from `hello`, so it is made to say that again.
    is_outdated = (online.name, online.operator) != (stored.name, stored.operator)
    is_changed = is_outdated or (online.mute, online.ban) != (stored.mute, stored.ban)
    if is_changed and server.board.here([stored.id]):
        # Another node may have read it again before it was sent this node's outdated copy.
        server.board.relay.revised([stored.id])
    online.skills, online.operator, online.removed = stored.skills, stored.operator, stored.removed
    online.mute, online.ban = stored.mute, stored.ban
    if online.name != stored.name:
        server.rename(online, stored.name)
    ban = stored.ban and stored.ban.refusal("banned", server.timebase.wall())
    for session in sessions:
        if session.remote or not session.connected:
            continue
        if stored.removed:
            dismiss(session, _REMOVED, server)
        elif ban:
            dismiss(session, Dismissed("banned", ban.message), server)
        elif session.token and (stored.id, session.token) not in tokens:
            dismiss(session, _REVOKED, server)
        elif is_outdated:
            session.link.close()


def _update_matches(server: "Server", account: Account) -> None:
    is_banned = account.ban is not None and account.ban.until > server.timebase.wall()

    def update(match: Match, now: float) -> None:
        match.rename({account.id: account.name})
        if is_banned:
            removals.expel(match, now, account.id)

    for room in server.rooms.of(account.id):
        spawn(room.run(update))
    for listed in server.board.relay.tables_of(account.id):
        listed.rename({account.id: account.name})
