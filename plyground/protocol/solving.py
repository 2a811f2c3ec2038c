"""The messages for solving a problem on the server."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from plyground.protocol.parts import MAX_FRAME, Blob, Seed, Word
from plyground.protocol.replies import Ok
from plyground.protocol.requests import Request


class Progress(
    Struct, frozen=True, omit_defaults=True, tag_field="t", tag="progress", kw_only=True
):
    """Where a job stands, a few times a second. A job's last has one of the last three statuses."""

    job: str
    status: Literal["queued", "preparing", "running", "done", "cancelled", "failed"]
    #: While it is queued, how many jobs must end before it begins.
    ahead: int = 0
    #: The instance in hand, from 1, of `instances`.
    instance: int = 0
    instances: int = 0
    #: Of search, in the whole job.
    seconds: float = 0.0
    #: For the instance in hand.
    counters: dict[str, int] = {}
    #: Why it failed, or else the solver at work.
    message: str = ""


class Output(Struct, frozen=True, tag_field="t", tag="output"):
    """The next piece of what `plyground solve` prints for a job. It may end in mid-line."""

    job: str
    text: str


class Queued(Ok):
    job: str


class Solve(Request[Queued], kw_only=True):
    """Have a worker solve each instance in some input. The job lasts as long as the connection."""

    problem: Word
    #: The input itself. The server never reads a file for a client.
    input: Annotated[str, Meta(max_length=MAX_FRAME)] = ""
    #: The same as bytes, for a file.
    data: Blob = b""
    #: Whether the input goes on in `feed` requests.
    more: bool = False
    #: The file's name, whose suffix may tell the format.
    name: Word = ""
    options: dict[str, Any] = {}
    #: Each is `NAME` or `NAME:key=value,...`. With none, the problem's own are used.
    solvers: Annotated[list[Annotated[str, Meta(max_length=500)]], Meta(max_length=20)] = []
    #: Tabulate the work of several solvers. Naming more than one does so too.
    compare: bool = False
    #: Seconds for an instance or, when comparing, for a solver. The server's own limit still holds.
    time: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    seed: Seed | None = None
    #: JSON Lines, or else text for people.
    json: bool = True


class Feed(Request[Ok]):
    """Add to a job's input."""

    job: Word
    data: Blob
    more: bool = False


class Cancel(Request[Ok]):
    """End a job of this connection's, waiting or running."""

    job: Word
