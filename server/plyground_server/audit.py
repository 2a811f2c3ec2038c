"""The trail that changes to accounts and results leave in the log. No secret belongs in it."""

import logging

from plyground_server.switchboard import Session

log = logging.getLogger(__name__)
# The trail is kept however quiet the rest of the log is.
log.setLevel(logging.INFO)


def note(action: str, session: Session | None, **details: object) -> None:
    """`session` is who did it, if they are signed in."""
    by = session and session.account.name
    if session and session.operator and session.account.guest:
        by = "the local operator"
    fields = {key: value for key, value in {"by": by, **details}.items() if value is not None}
    log.info(action.replace("_", " "), extra={"action": action, **fields})
