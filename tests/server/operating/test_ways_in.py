"""What a server that has started says about reaching it."""

import sys
from types import SimpleNamespace

import pytest

from plyground.address import Remote
from plyground_server.operating.process import _show_ways_in


@pytest.mark.parametrize(
    ("bound", "address", "on_terminal", "said"),
    [
        ("0.0.0.0", "192.168.1.20", True, "players connect to 192.168.1.20:7474\n"),
        ("0.0.0.0", "192.168.1.20", False, ""),
        ("192.168.1.20", "192.168.1.20", True, ""),
        ("127.0.0.1", "127.0.0.1", False, ""),
    ],
)
def test_a_person_is_told_an_address_to_pass_on(
    bound, address, on_terminal, said, capsys, monkeypatch
):
    """The ports are pretended, as tests listen only on loopback."""
    monkeypatch.setattr(sys.stdout, "isatty", lambda: on_terminal)
    ports = SimpleNamespace(bound=Remote(bound), addresses=[f"{address}:7474"], pages=[])
    _show_ways_in(ports, False, None)
    assert capsys.readouterr().out == said
