"""Matches from start to finish, through reloads and lost connections."""

import json
import re
import subprocess

import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground.protocol import Chat, Create, Draw, Move, Resign, Takeback
from tests.browser.graffiti import MARKUP
from tests.browser.tables import alternate, play, seated, turn
from tests.browser.visitor import PHONE, expect
from tests.harness import PATIENCE, PLYGROUND, next_event

pytestmark = pytest.mark.slow


def test_two_browsers_finish_a_game_and_start_the_rematch(visit, person):
    host = person()
    match = host.call(Create("tictactoe", clock=(600, 0))).match
    ada = visit(host, reduced_motion="no-preference").go(f"/match/{match}")
    bob = visit(device=PHONE).go(f"/match/{match}")
    bob.page.get_by_label("Your name").fill("bob")
    bob.click("Take a seat")
    for number, spot in enumerate(["a1", "b1", "a2", "b2", "a3"]):
        (ada, bob)[number % 2].move(spot)
    ada.sees("You won")
    bob.sees("You lost")
    bob.sees_moves("a1", "b1", "a2", "b2", "a3")
    bob.sees(f"{host.name}: a2, X.", "#commentary")
    bob.sees(f"{host.name} wins.", "#commentary")
    assert bob.fits()
    bob.say("Well played")
    ada.sees("bob Well played", "#chat")
    bob.click("Rematch")
    ada.click("Accept")
    bob.sees("Your move", "#gestures")
    ada.sees("Waiting for bob", "#gestures")
    assert ada.match == bob.match != match


def test_a_browser_plays_a_bot_that_came_over_tcp(visit, person, site):
    command = ["bot", "tictactoe", "--agent", "random", "--name", "hal", "--games", "1"]
    with subprocess.Popen([*PLYGROUND, *command, "--server", site.address]) as bot:
        try:
            me = person()
            visitor = visit(me).go("/")
            visitor.sees("hal", "#wanted")
            visitor.click("Play")
            while not (state := turn(me, visitor.match)).result:
                expect(visitor.page.locator(".move")).to_have_count(state.ply)
                visitor.move(state.legal[0])
            assert bot.wait(PATIENCE) == 0
        finally:
            bot.kill()
    expect(visitor.button("Rematch")).to_be_visible()
    visitor.sees_moves(*(played.move for played in me.record(visitor.match).moves))


def test_a_reload_returns_a_guest_to_the_same_seat(visit, person):
    other = person()
    match = other.call(Create("tictactoe", seats=["open", "me"])).match
    guest = visit(device=PHONE).go(f"/match/{match}")
    guest.click("Take a seat")
    guest.move("b2")
    play(other, match, "a1")
    guest.page.reload()
    guest.move("c3")
    guest.sees_moves("b2", "a1", "c3")


class Line:
    """Stands between a page and the server. At the first move, it fails as it is told to."""

    def __init__(self, page, loses, closes):
        self.moves, self._loses, self._closes = [], loses, closes
        page.route_web_socket("**/ws", self._connect)

    def _connect(self, page):
        server, is_dead = page.connect_to_server(), False

        def upwards(text):
            nonlocal is_dead
            is_move = json.loads(text)["t"] == "move"
            fails = is_move and not self.moves
            self.moves += [json.loads(text)] * is_move
            if not (is_dead or (fails and self._loses == "move")):
                server.send(text)
            is_dead |= fails
            if fails and self._closes:
                page.close()

        page.on_message(upwards)
        server.on_message(lambda text: is_dead or page.send(text))


@pytest.mark.parametrize(("loses", "closes"), [("move", True), ("reply", True), ("move", False)])
def test_a_move_counts_once_when_the_line_drops_or_goes_dead(visit, person, loses, closes):
    me, other = person(), person()
    match, visitor = seated("tictactoe", me, other), visit(me)
    line = Line(visitor.page, loses, closes)
    visitor.enter(match).move("b2")
    visitor.sees_moves("b2")
    play(other, match, "a1")
    visitor.move("c3")
    visitor.sees_moves("b2", "a1", "c3")
    assert [move["move"] for move in line.moves] == ["b2", "b2", "c3"]
    assert [played.move for played in other.record(match).moves] == ["b2", "a1", "c3"]
    expect(visitor.page.locator(".notice")).to_have_count(0)


def test_a_short_retry_after_is_waited_out_and_a_long_one_is_told(visit, person):
    me, other = person(), person()
    match, visitor = seated("tictactoe", me, other), visit(me)
    waits, sent = [11, 3], []

    def refuse_two_moves(page):
        server = page.connect_to_server()

        def upwards(text):
            request = json.loads(text)
            sent.extend([request["move"]] if request["t"] == "move" else [])
            if request["t"] == "move" and waits:
                error = {"code": "unavailable", "message": "too busy", "retry_after": waits.pop(0)}
                page.send(json.dumps({"t": "error", "id": request["id"], **error}))
                page.send(json.dumps({"t": "chat", "match": match, "name": "x", "text": sent[-1]}))
            else:
                server.send(text)

        page.on_message(upwards)

    visitor.page.route_web_socket("**/ws", refuse_two_moves)
    visitor.page.clock.install(time=0)
    visitor.enter(match).move("a1")
    visitor.sees("Too busy.", "#notices")
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 2)
    visitor.move("b2")
    visitor.sees("x b2", "#chat")  # so the refusal has come
    visitor.page.clock.run_for(2900)
    assert sent == ["a1", "b2"]
    visitor.page.clock.run_for(200)
    visitor.sees_moves("b2")


#: A phone's timers stop while it sleeps, and its count of time misses `slept` milliseconds.
DROWSY = """{
    window.setInterval = () => 0;
    const now = performance.now.bind(performance);
    performance.now = () => now() - (window.slept ?? 0);
}"""
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def test_a_phone_that_wakes_on_a_dead_line_comes_back_to_its_seat(visit, person):
    me, other = person(), person()
    match, phone, lines = seated("tictactoe", other, me), visit(me, device=PHONE), []
    phone.page.add_init_script(DROWSY)
    phone.page.route_web_socket("**/ws", lambda page: lines.append(page.connect_to_server()))
    phone.enter(match)
    lines[0].on_message(lambda text: None)
    play(other, match, "a1")
    phone.page.evaluate(WAKE)
    phone.move("b2")
    phone.sees_moves("a1", "b2")
    assert len(lines) == 2


def test_a_phone_that_wakes_on_a_live_line_sets_its_clocks_right(visit, person):
    me, other = person(), person()
    match, phone = seated("tictactoe", me, other, clock=(1800, 0)), visit(me, device=PHONE)
    alternate(me, other, match, "b2 a1")
    phone.page.add_init_script(DROWSY)
    clock = phone.enter(match).page.get_by_role("timer").first
    phone.page.evaluate("window.slept = 1_200_000")
    expect(clock).to_have_text(re.compile(r"^4\d:"))
    phone.page.evaluate(WAKE)
    expect(clock).to_have_text(re.compile(r"^2\d:"))


def test_no_frame_holds_the_other_players_card(visit, person):
    me, other = person(), person()
    match = seated("kuhn", me, other, options={"hands": 1})
    player, watcher = visit(me, device=PHONE).enter(match), visit().enter(match)
    player.sees(player.state["view"]["hand"]["cards"][0], "#commentary")
    player.press(player.page.locator("[data-move=check]"))
    state = turn(other, match)
    secret = state.view["hand"]["cards"][1]
    other.call(Move(match, state.seq, "bet", {"note": f"I hold {secret}"}))
    for visitor in player, watcher:
        visitor.sees_moves("check", "bet")
        visitor.page.reload()
        visitor.sees_moves("check", "bet")

    def words(visitor):
        # The list of games has the rules, which may name any card.
        about = [json.loads(frame) for frame in visitor.frames if match in frame]
        assert {"state", "ok"} <= {message["t"] for message in about}
        return {word for message in about for text in texts(message) for word in text.split()}

    own = player.state["view"]["hand"]["cards"][0]
    assert own in words(player) and secret not in words(player)
    assert not {own, secret} & words(watcher)
    player.press(player.page.locator("[data-move=call]"))
    expect(player.button("Rematch")).to_be_visible()
    assert secret in words(player)


def texts(data):
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from texts(part)
    elif isinstance(data, str):
        yield data


def test_offers_are_made_answered_and_refused(visit, person):
    me, other = person(), person()
    match = seated("tictactoe", me, other, clock=(600, 0))
    alternate(me, other, match, "b2 a1")
    visitor = visit(me).enter(match)
    clocks = visitor.page.get_by_role("timer")
    expect(clocks.first).not_to_have_text(clocks.first.inner_text())
    other.call(Draw(match))
    visitor.click("Decline")
    visitor.click("Undo")
    next_event(other, where=lambda state: "takeback" in state.offers)
    other.call(Takeback(match))
    visitor.sees_moves()
    visitor.move("c3")
    play(other, match, "b1")
    visitor.sees_moves("c3", "b1")
    other.close()
    visitor.sees("away", "#players")
    visitor.click("Resign")
    visitor.click("Yes, resign")
    visitor.sees(f"{other.name} wins by resignation.", "#gestures")


def test_a_phone_shows_the_latest_chat_line_over_its_board(visit, person):
    me, other = person(), person()
    match, phone = seated("chess", me, other), visit(me, device=PHONE)
    phone.enter(match).page.evaluate("() => { window.setTimeout = () => 0; }")  # so that it stays
    for text in "Hello", "Good luck":
        other.call(Chat(text, match))
    expect(phone.page.locator(".notice")).to_have_text([f"{other.name}: Good luck"])


def test_a_real_time_game_is_watched_and_says_where_to_play_it(visit, person):
    runner = person()
    match = seated("runner", runner)
    watcher = visit().enter(match)
    watcher.sees("plyground play runner")
    state = turn(runner, match)
    runner.call(Move(match, state.seq, state.legal[0], then=state.legal[:1] * 4))
    watcher.sees_moves(*state.legal[:1] * 5)


def test_markup_stays_text_wherever_it_is_put(visit, person):
    me, other = person(MARKUP), person(MARKUP[:20])
    visitor, asked = visit(me), []
    visitor.page.on("request", lambda request: asked.append(request.url))

    def sees_as_text(*labels):
        for label in labels:
            expect(visitor.page.locator("body")).to_contain_text(f"{label}{MARKUP}")
        assert visitor.page.locator("i, [onerror]").count() == 0

    visitor.go("/").sees(other.name, "#online")
    other.call(Chat(f"Lobby {MARKUP}"))
    options = {"motto": f"Motto {MARKUP}"}
    match = other.call(Create("graffiti", options=options, seats=[f"@{me.name}", "me"])).match
    visitor.click(f"Title {MARKUP}")
    sees_as_text("Lobby ", "Title ", "Rules ", "Help ", "Motto ", "Text ")
    visitor.go(f"/match/{match}").sees(other.name, "#door")
    sees_as_text("Side ", "Motto ")
    visitor.click("Take a seat")
    visitor.sees("Your move")
    sees_as_text("Text ", "Card ", "Art ", "Caption ", "Go ", "Position ")
    visitor.page.locator("[data-spot]").click()
    thought = {"note": f"Note {MARKUP}", "rule": MARKUP, "pv": ["a", MARKUP], "score": MARKUP}
    thought["candidates"] = [{"move": f"Weighed {MARKUP}", "note": f"Why {MARKUP}"}]
    play(other, match, f"press{MARKUP}", thought)
    visitor.say(f"Mine {MARKUP}")
    sees_as_text("click", "press", "Note ", "Rule: ", "score: ", "Weighed ", "Why ", "Mine ")
    visitor.go("/projector").sees(me.name, "#wall")
    other.call(Resign(match))
    visitor.sees(f"{me.name} wins by resignation.", "#wall")
    sees_as_text("Title ", "Text ")
    visitor.enter(match).sees("2 / 2")
    sees_as_text("Note ")
    assert [url for url in asked if url.endswith(("/x", "/leak"))] == []
