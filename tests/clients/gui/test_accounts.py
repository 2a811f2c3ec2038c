from plyground.protocol import Tokens
from tests.clients.gui.driver import Driver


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
