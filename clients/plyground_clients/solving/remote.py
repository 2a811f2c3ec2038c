"""Has a server solve something, and prints what comes back."""

from collections.abc import Callable

from msgspec import Raw
from msgspec.structs import replace

from plyground import Connection, PlygroundError, Refused, Source
from plyground.address import locate
from plyground.protocol import Feed, Output, Progress, Solve
from plyground_clients.solving.printing import Printer
from plyground_clients.terminal.visitor import visit
from plyground_clients.wording import clean

#: Bytes of input to a request, well inside a frame.
_PIECE = 1 << 19


def solve_remotely(address: str, request: Solve, source: Source) -> None:
    """Closing the connection, as Ctrl-C does, cancels the job."""
    with visit(locate(address), None) as server, Printer(request.json) as printer:
        _follow(
            server, _submit(server, replace(request, name=source.name), source.content), printer
        )


def _follow(server: Connection, job: str, printer: Printer) -> None:
    partial: list[str] = []
    with printer.status() as say:
        for event in server:
            if isinstance(event, Output) and event.job == job:
                *whole, rest = event.text.split("\n")
                for line in whole:
                    _print("".join([*partial, line]), printer)
                    partial = []
                partial.append(rest)
            elif isinstance(event, Progress) and event.job == job:
                if event.status == "done":
                    return
                _tell(event, say)


def _submit(server: Connection, request: Solve, data: bytes) -> str:
    pieces = [data[start : start + _PIECE] for start in range(0, len(data), _PIECE)] or [b""]
    try:
        job = server.call(replace(request, data=pieces[0], more=len(pieces) > 1)).job
    except Refused as refusal:
        if refusal.retry_after is None:
            raise
        raise PlygroundError(f"{refusal.message}; try again shortly") from None
    for number, piece in enumerate(pieces[1:], start=2):
        server.call(Feed(job, piece, more=number < len(pieces)))
    return job


def _print(line: str, printer: Printer) -> None:
    if printer.json:
        printer.data(Raw(line.encode()))
    else:
        printer.text(clean(line))


def _tell(progress: Progress, say: Callable[[str], object]) -> None:
    if progress.status in ("failed", "cancelled"):
        raise PlygroundError(clean(progress.message) or "the server cancelled the job")
    if progress.status == "queued":
        say(f"Waiting, at place {progress.ahead} in the queue")
    elif progress.status == "preparing":
        say("Preparing")
    else:
        which = f"instance {progress.instance:,} of {progress.instances:,}"
        counts = (f"{name} {count:,}" for name, count in progress.counters.items())
        parts = [which] * (progress.instances > 1) + [f"{progress.seconds:.0f} s", *counts]
        say(clean(f"{progress.message}: {', '.join(parts)}"))
