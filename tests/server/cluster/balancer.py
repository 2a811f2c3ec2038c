"""HAProxy on loopback, with the settings that docs/cluster.md gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest

from tests.harness import ROOT, eventually

#: The settings that a node needs to stand behind it.
BEHIND = 'monitor_port = 0\nproxies = ["127.0.0.1"]\nproxy_protocol = true\n'


@contextmanager
def balancer(folder, nodes, port_of=lambda node: node.port):
    program = shutil.which("haproxy") or shutil.which("haproxy", path="/usr/sbin")
    if not program:
        pytest.skip("HAProxy is not installed (Debian's package is haproxy)")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    manual = (ROOT / "docs" / "cluster.md").read_text()
    settings = re.search(r"```text\n(defaults.*?)    server one", manual, re.DOTALL)[1]
    settings = settings.replace("bind :7474", f"bind 127.0.0.1:{port}")
    for index, node in enumerate(nodes):
        monitor = urlsplit(node.metrics).port
        settings += f"    server n{index} 127.0.0.1:{port_of(node)} port {monitor}\n"
    (config := folder / f"haproxy{port}.cfg").write_text(settings)

    def answers():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with (
        config.with_suffix(".log").open("w") as log,
        subprocess.Popen([program, "-db", "-f", config], stderr=log) as process,
    ):
        try:
            eventually(answers)
            yield f"127.0.0.1:{port}"
        finally:
            process.kill()
