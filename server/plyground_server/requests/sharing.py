"""Opening a running server to the local network, so that hosting needs no second database."""

from plyground.errors import BadInput, Refused
from plyground.protocol import Share, Shared
from plyground_server.server import Server
from plyground_server.switchboard import Session


async def share(server: Server, session: Session, request: Share) -> Shared:
    if not session.operator or server.listen is None:
        raise Refused("forbidden", "only the operator may open a port")
    if request.host is None:
        server.unshare(session)
        return Shared([])
    if session not in server.shared:
        try:
            server.shared[session] = server.listen(request.host, request.port, request.web_port)
        except BadInput as error:
            raise Refused("bad_request", str(error)) from None
    return Shared(server.shared[session].addresses, server.shared[session].pages)
