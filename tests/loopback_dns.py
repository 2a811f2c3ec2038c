"""Real mDNS packets between real responders, without multicast and without leaving 127.0.0.1.

Each responder binds a free port, leaves its number in a folder, and sends whatever it would have
multicast to each port that is listed there.
"""

from pathlib import Path

from zeroconf import Zeroconf

from plyground._common import nearby
from tests.harness import customised


class Looped(Zeroconf):
    def __init__(self, folder):
        self.folder = Path(folder)
        super().__init__(["127.0.0.1"], unicast=True)
        (self.folder / f"{self.engine.senders[0].sock_name[1]}.port").touch()

    def async_send(self, out, addr=None, port=None, v6_flow_scope=(), transport=None):
        for listed in self.folder.glob("*.port"):
            super().async_send(out, "127.0.0.1", int(listed.stem))


def install(folder, patch=setattr):
    patch(nearby, "responder", lambda host: Looped(folder))


def environment(folder):
    """One in which a child process joins in."""
    code = f"from tests.loopback_dns import install\ninstall({str(folder)!r})\n"
    return customised(folder, code)
