"""The operator's requests about accounts and results."""

from collections.abc import Callable

import sqlalchemy as sa
from msgspec.structs import replace

from plyground.errors import Refused
from plyground.protocol import (
    AccountInfo,
    AccountPage,
    Accounts,
    Ban,
    Changed,
    Committed,
    Dismissed,
    Halt,
    Issue,
    Kick,
    Measure,
    Mute,
    Promote,
    Reissued,
    Remove,
    Rename,
    Rerated,
    Reset,
    Roll,
    Void,
)
from plyground.tokens import new_token
from plyground_server import audit
from plyground_server.accounts import FOREVER, Account, digest
from plyground_server.match import removals
from plyground_server.requests.credentials import require_operator, take_effect
from plyground_server.revision import dismiss
from plyground_server.server import Server
from plyground_server.storage import moderation, voiding
from plyground_server.switchboard import Session


async def accounts(server: Server, session: Session, request: Accounts) -> AccountPage:
    require_operator(session, "list accounts")
    page, ids = await server.store.read(moderation.page, request, server.timebase.wall())
    listed = zip(page.accounts, ids, strict=True)
    page.accounts = [replace(info, online=server.board.is_online(each)) for info, each in listed]
    return page


async def issue(server: Server, session: Session, request: Issue) -> Roll:
    require_operator(session, "issue tokens")
    issued = await server.store.write(moderation.issue, request.invitees)
    for invitee, outcome in zip(request.invitees, issued, strict=True):
        if outcome.status == "new":
            audit.note("issue", session, player=invitee.name)
    return Roll(issued, server.settings.web_url)


async def reset(server: Server, session: Session, request: Reset) -> Reissued:
    require_operator(session, "reset a token")
    token = new_token()
    account = await server.store.write(moderation.reset, request.name, digest(token))
    audit.note("reset", session, player=account.name)
    await take_effect(server, session, [account.id])
    return Reissued(account.name, token)


async def restrain(server: Server, session: Session, request: Mute | Ban) -> Changed:
    seconds, reason = request.seconds, request.reason
    until = FOREVER if seconds is None else server.timebase.wall() + seconds if seconds else None
    if isinstance(request, Mute):
        action, columns = "mute", {"muted": until, "mute_reason": reason}
    else:
        action, columns = "ban", {"banned": until, "ban_reason": reason}
    return await _change(
        *(server, session, request, action if until else f"un{action}"),
        lambda connection, account: moderation.change(connection, account, **columns),
        seconds=seconds or None,
    )


async def rename(server: Server, session: Session, request: Rename) -> Changed:
    def give_name(connection: sa.Connection, account: Account) -> None:
        moderation.rename(connection, account, request.to, server.timebase.wall())

    return await _change(server, session, request, "rename", give_name, to=request.to)


async def remove(server: Server, session: Session, request: Remove) -> Changed:
    def close(connection: sa.Connection, account: Account) -> None:
        moderation.remove(connection, account, server.timebase.wall())

    return await _change(server, session, request, "remove", close)


async def promote(server: Server, session: Session, request: Promote) -> Changed:
    def appoint(connection: sa.Connection, account: Account) -> None:
        if account.guest:
            raise Refused("forbidden", "a guest cannot be an operator")
        moderation.change(connection, account, operator=request.operator)

    action = "promote" if request.operator else "demote"
    return await _change(server, session, request, action, appoint)


async def _change(
    server: Server,
    session: Session,
    request: Measure,
    action: str,
    change: Callable[[sa.Connection, Account], None],
    **details: object,
) -> Changed:
    def write(connection: sa.Connection) -> tuple[Account, AccountInfo]:
        account = moderation.subject(connection, request.name)
        change(connection, account)
        return account, moderation.describe(connection, account.id, server.timebase.wall())

    require_operator(session, f"{action} an account")
    account, info = await server.store.write(write)
    audit.note(action, session, player=account.name, reason=request.reason, **details)
    info = replace(info, online=server.board.is_online(account.id) and not info.banned)
    await take_effect(server, session, [account.id])
    return Changed(info)


async def kick(server: Server, session: Session, request: Kick) -> Changed:
    require_operator(session, "kick an account")
    account = await server.store.read(moderation.subject, request.name)
    info = await server.store.read(moderation.describe, account.id, server.timebase.wall())
    others = [each for each in server.board.of(account.id) if each is not session]
    if not others:
        raise Refused("not_found", f"{account.name} is not connected")
    words = "the operator has sent you away" + (f": {request.reason}" if request.reason else "")
    for other in others:
        dismiss(other, Dismissed("kicked", words), server)
    audit.note("kick", session, player=account.name, reason=request.reason)
    return Changed(info)


async def halt(server: Server, session: Session, request: Halt) -> Committed:
    require_operator(session, "abort the match of others")
    seq = await server.rooms[request.match].run(removals.halt, request.reason)
    audit.note("abort", session, match=request.match, reason=request.reason)
    return Committed(seq)


async def void(server: Server, session: Session, request: Void) -> Rerated:
    require_operator(session, "void a result")
    store, reason, done = server.store, request.reason, None
    async with server.locks.hold("voiding"):
        while done is None:
            plan = await store.read(voiding.plan, request.match)
            if plan is None:
                return Rerated(0, 0)
            while plan.rerating is not None and await store.read(plan.rerating.advance):
                pass
            done = await store.write(voiding.carry_out, plan, reason, server.timebase.wall())
    touched = done.rerating.touched if done.rerating else set()
    matches = done.rerating.matches if done.rerating else 0
    audit.note("void", session, match=request.match, reason=reason, rerated=matches)
    await take_effect(server, session, sorted(touched | done.match.members()))
    return Rerated(matches, len(touched))
