"""Choosing a server and a name, hosting, and losing the connection."""

import socket

import pytest

from plyground import Connection, Dropped
from plyground.protocol import Create, Tokens
from tests import loopback_dns
from tests.clients.gui.driver import Driver
from tests.clients.gui.rivals import received
from tests.clients.lost_rules import Tiles
from tests.harness import ServerProcess, install_plugins
from tests.server.web.visitors import Visitor


def test_a_wrong_address_and_a_taken_name_are_said_and_then_the_server_is_remembered(host):
    host.connect("taken", token="someone else's long token")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with Driver(f"127.0.0.1:{unused.getsockname()[1]}", "taken", game="pig") as window:
            window.see("Cannot reach a server at 127.0.0.1")
            window.fill("Address", host.address)
            window.press("return")
            window.see("That name is taken")
            assert window.app.ui.focused.label == "Your name"
            window.fill("Your name", "free")
            window.click("Connect")
            window.see("Looking for an opponent")
    with Driver(host.address) as window:
        window.see(f"free on {host.address}")


@pytest.mark.slow
def test_settings_last_until_the_next_run():
    with Driver() as window:
        window.find("Checkers")
        for label in ("Settings", "Dark", "Sound"):
            window.click(label)
        window.fill("Name", "Zoë")
        window.click("Change")
        window.see("You are now Zoë.")
    with Driver() as window:
        window.see("Zoë on this computer")
        assert (window.app.ui.theme, window.app.preferences.sound) == ("dark", False)


def test_a_friend_can_join_while_we_host_and_is_sent_away_when_we_stop():
    with Driver(name="ada") as window:
        window.click("Host a game")
        window.click("Start hosting")
        [address] = window.until(lambda: window.app.session.shared)
        window.see(address)
        [link] = window.app.session.pages
        window.see(link)
        assert "Leaderboards" in Visitor(link).page("/").text
        with Connection(address, "bob") as bob:
            bob.call(Create("pig", seats=["me", "@ada"]))
            window.see("bob invites you")
            window.click("Stop hosting")
            assert received(window, bob, Dropped).final


@pytest.mark.slow
def test_a_server_on_the_network_is_found_and_joined_with_a_click(ada, tmp_path, monkeypatch):
    loopback_dns.install(tmp_path, monkeypatch.setattr)
    with ServerProcess(tmp_path / "near.db", env=loopback_dns.environment(tmp_path)) as near:
        ada.click("Connect to a server")
        ada.click(near.address)
        ada.until(lambda: str(ada.app.session.address) == near.address)


@pytest.mark.slow
def test_a_lost_connection_shows_a_banner_and_the_page_catches_up(server):
    with Driver(server.address, "ada") as window:
        window.find("Checkers")
        server.kill()
        window.see("Connection lost")
        window.click("Lobby")
        server.start()
        server.connect("bob").call(Create("pig"))
        window.find("Join Pig")
        assert "Connection lost" not in window.text


@pytest.mark.slow
def test_the_games_are_those_that_the_server_has_when_it_comes_back(server, tmp_path):
    with Driver(server.address, "ada") as window:
        window.find("Checkers")
        server.env = install_plugins(
            tmp_path, "more", {"games": {"tiles": f"{Tiles.__module__}:Tiles"}}
        )
        server.restart()
        window.find("Tiles")


@pytest.mark.slow
def test_a_server_with_tls_is_joined_by_its_advert_and_outlasts_a_stop(ada, tmp_path, monkeypatch):
    loopback_dns.install(tmp_path, monkeypatch.setattr)
    environment = loopback_dns.environment(tmp_path)
    with ServerProcess(tmp_path / "near.db", "tls_self_signed = true", environment) as near:
        ada.click("Connect to a server")
        ada.click(near.address)
        ada.until(lambda: str(ada.app.session.address) == near.address)
        near.process.terminate()
        ada.see("Connection lost")
        near.process.wait()
        near.start()
        ada.until(lambda: not ada.app.session.trouble)


def test_a_password_set_in_one_window_opens_the_name_in_another(server, home, monkeypatch):
    with Driver(server.address, "ada") as window:
        window.see(f"ada on {server.address}")
        window.click("Settings")
        window.fill("Password", "open sesame")
        assert "sesame" not in window.text
        window.click("Set")
        window.see("Your password is set")
    monkeypatch.setenv("PLYGROUND_HOME", str(home / "laptop"))
    with Driver(server.address, "ada") as window:
        window.see("give its password")
        window.fill("Password", "open barley")
        window.click("Connect")
        window.see("not the password")
        window.fill("Password", "open sesame")
        window.click("Connect")
        window.see(f"ada on {server.address}")
    assert len(server.connect("ada").call(Tokens()).tokens) == 2


@pytest.mark.slow
def test_a_password_for_another_server_is_not_tried_on_this_computers(ada):
    ada.click("Connect to a server")
    ada.fill("Password", "open sesame")
    ada.click("Play on this computer")
    ada.until(lambda: ada.app.session.is_local)
