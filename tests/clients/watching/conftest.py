import pytest

from plyground import registry
from tests.clients.watching.endless import ENTRIES
from tests.harness import install_plugins


@pytest.fixture
def env(tmp_path, monkeypatch):
    """Installs the problem `count` in this process, and gives the environment for another."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    environment = install_plugins(tmp_path / "site", "endless", ENTRIES)
    environment.pop("SDL_VIDEODRIVER", None)
    monkeypatch.syspath_prepend(tmp_path / "site")
    registry._discovered.cache_clear()
    yield environment
    registry._discovered.cache_clear()
