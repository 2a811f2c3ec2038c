"""The History page's filters, on imported matches."""

from tests.clients.archive.test_files import HOSTILE, line
from tests.clients.gui.driver import Driver
from tests.harness import plyground


def test_history_shows_a_head_to_head_record_and_narrows_it(server):
    games = [line(ended=1e9, tags={"Event": "Open"}), line("bob", "ada"), line(*HOSTILE, None)]
    plyground("import", "-", "--db", server.db, stdin="".join(games))
    with Driver(server.address, "cleo", size=(800, 600)) as window:
        window.click("History")
        window.see("Unfinished")
        assert "Imported" in window.text
        window.fill("Player", "ada")
        window.fill("Opponent", "bob")
        window.press("return")
        window.see("ada against bob: 1 win, 0 draws, 1 loss")
        window.find("bob vs ada")
        window.fill("Until", "2001")
        window.press("return")
        window.see("1 win, 0 draws, 0 losses")
        window.click("Less: Result")
        window.see("No match fits.")
        window.click("More: Result")
        window.click("ada vs bob")
        window.see("Imported · Event: Open")
