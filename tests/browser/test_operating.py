"""A browser on a server with TLS, which its host stops and starts."""

import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground.protocol import Create
from tests.browser.tables import play
from tests.browser.visitor import Visitor
from tests.server.web.visitors import member, serving

pytestmark = pytest.mark.slow


def test_a_match_over_https_goes_on_after_the_server_is_stopped(browser, tmp_path):
    with serving(tmp_path, "tls_self_signed = true") as site:
        match = member(site, "ada").call(Create("tictactoe", seats=["open", "me"])).match
        guest = Visitor(browser, site.pages, ignore_https_errors=True).go(f"/match/{match}")
        guest.click("Take a seat")
        guest.move("b2")
        guest.sees_moves("b2")
        site.process.terminate()
        assert site.process.wait(5) == 0
        site.start()
        play(member(site, "ada"), match, "a1")
        guest.move("c3")
        guest.sees_moves("b2", "a1", "c3")
        assert guest.page.url.startswith("https://")
        assert [error for error in guest.errors if "WebSocket connection" not in error] == []
        guest.context.close()
