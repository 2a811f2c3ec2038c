"""HAProxy on loopback, handing connections to each node in turn."""

import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.harness import eventually

_SETTINGS = """
defaults
    mode tcp
    timeout connect 2s
    timeout client 1h
    timeout server 1h
    option redispatch 1
listen games
    bind 127.0.0.1:{port}
    balance roundrobin
"""


@contextmanager
def balancer(folder, ports):
    program = shutil.which("haproxy") or shutil.which("haproxy", path="/usr/sbin")
    if not program:
        pytest.skip("HAProxy is not installed (Debian's package is haproxy)")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    servers = "".join(f"    server n{each} 127.0.0.1:{each} check inter 500\n" for each in ports)
    (folder / "haproxy.cfg").write_text(_SETTINGS.format(port=port) + servers)

    def answers():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen([program, "-db", "-q", "-f", folder / "haproxy.cfg"]) as process:
        try:
            eventually(answers)
            yield f"127.0.0.1:{port}"
        finally:
            process.kill()
