"""History, leaderboards and review."""

from plyground.protocol import Create, Join, Move, Resign, State
from plyground_clients.gui.review.screen import ReviewScreen
from tests.clients.archive.test_files import HOSTILE, line
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import move
from tests.clients.gui.rivals import against
from tests.harness import next_event, plyground


def finish(winner, loser, game):
    """A rated match that ends in a resignation once both have moved."""
    match = winner.call(Create(game, seats=["me", f"@{loser.name}"], rated=True)).match
    loser.call(Join(match))
    for player in (winner, loser):
        state = next_event(player, State, lambda state: state.match == match and state.legal)
        player.call(Move(match, state.seq, state.legal[0]))
    loser.call(Resign(match))
    return match


def test_history_is_filtered_and_leads_to_review(ada, bob, host):
    cleo, me = host.connect("cleo"), host.connect(ada.name)
    mine, theirs = f"{ada.name} vs {bob.name}", f"{bob.name} vs cleo"
    match = finish(me, bob, "othello")
    finish(bob, cleo, "checkers")
    ada.click("History")
    ada.find(theirs)
    ada.click("Mine")
    ada.see("WON")
    assert ada.control(theirs) is None
    ada.fill("Player", bob.name)
    ada.press("return")
    ada.click("Checkers")
    ada.find(theirs)
    assert ada.control(mine) is None
    ada.click("Othello")
    ada.click(mine)
    assert isinstance(ada.screen, ReviewScreen)
    assert ada.screen.match == match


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


def test_the_leaderboard_plots_the_chosen_players_rating(ada, bob, host):
    dora = host.connect("dora")
    match = finish(dora, bob, "tictactoe")
    change = dora.record(match).result.ratings[0]
    for label in ("Leaderboards", "Tic-tac-toe", "dora"):
        ada.click(label)
    ada.see("Rating of dora")
    ada.see(f"{round(change.after)} ({round(change.after) - 1500:+})")
    ada.find("Rating over time")


def test_a_leaderboard_that_is_refused_says_why(ada):
    ada.click("Leaderboards")
    ada.click("Minesweeper")
    ada.see("No scores yet.")
    ada.screen._set_option("level", "impossible")
    ada.see("impossible")
    assert "Loading…" not in ada.text


def test_review_goes_by_keys_slider_list_and_autoplay_from_any_seat(host, name):
    window, rival, _ = against(host, name, "rps", options={"rounds": 2})
    with window as ada:
        for own, reply in ("rock", "paper"), ("scissors", "paper"):
            state = next_event(rival, State, lambda state: state.legal and state.ply % 2 == 0)
            move(ada, own)
            ada.see("Waiting for")
            rival.call(Move(state.match, state.seq, reply))
        ada.click("Review")
        assert isinstance(ada.screen, ReviewScreen)
        slider, tape = ada.find("Position").box, ada.screen.tape

        def reaches(ply):
            ada.until(lambda: tape.state.ply == ply and tape.state.seat == tape.seat)

        ada.press("right", "right", "left")
        reaches(1)
        assert tape.state.view["choice"] == "rock"
        ada.click(rival.name)
        reaches(1)
        assert tape.state.view["choice"] is None
        ada.click("scissors")
        reaches(3)
        ada.drag(slider.center, slider.midleft)
        reaches(0)
        ada.press("space")
        reaches(2)
        ada.press("escape")
        ada.find("Rematch")
