"""Entering moves by tap, drag and key, and how they are shown."""

import json
import re

import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground import registry
from plyground.primitives import turned
from plyground.protocol import Move, Resign
from plyground_plugins.games.set.cards import FACES
from tests.browser.tables import alternate, play, seated, turn
from tests.browser.visitor import PHONE, expect
from tests.harness import eventually, next_event

pytestmark = pytest.mark.slow

TURN_BASED = {name: cls() for name, cls in registry.working("game").items() if not cls().tick}
KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown"}


def by_tap(visitor, scene):
    if scene.pad:
        visitor.touch(scene.pad.empty[-1], scene.pad.keys[0])
        return f"{scene.pad.empty[-1]}={scene.pad.keys[0]}"
    action = scene.actions[0]
    visitor.touch(*action.clicks)
    if action.keys or not action.clicks:
        visitor.press(visitor.page.locator(f"[data-move='{action.move}']"))
    elif visitor.button(f"Play {action.clicks[-1]}").count():
        visitor.click(f"Play {action.clicks[-1]}")
    return action.move


def by_keyboard(visitor, scene):
    press = visitor.page.keyboard.press
    if scene.pad:
        press("ArrowRight")
        press(scene.pad.keys[-1])
        return f"{scene.pad.empty[0]}={scene.pad.keys[-1]}"
    if action := next((each for each in scene.actions if each.keys), None):
        press("+".join(KEYS.get(key, key) for key in action.keys))
        return action.move
    order = [spot.name for spot in sorted(scene.spots, key=lambda s: (round(s.centre[1], 3), s.x))]
    action = min(scene.actions, key=lambda a: order.index(a.clicks[0]) if a.clicks else len(order))
    press("ArrowRight")
    for name in action.clicks:
        cursor = visitor.page.get_by_label("Board", exact=True).get_attribute(
            "aria-activedescendant"
        )
        gap = order.index(name) - order.index(visitor.page.get_attribute(f"#{cursor}", "data-spot"))
        for _ in range(abs(gap)):
            press("ArrowRight" if gap > 0 else "ArrowLeft")
        press("Enter")
    return action.move


@pytest.mark.parametrize("enter", [by_tap, by_keyboard])
def test_every_turn_based_game_can_be_moved_in(visit, person, enter):
    players = [person(scenes=True) for _ in range(max(g.seats for g in TURN_BASED.values()))]
    me = players[0]
    visitor = visit(me, device=PHONE) if enter is by_tap else visit(me)
    for name, game in TURN_BASED.items():
        match = seated(name, *players[: game.seats])
        state = turn(me, match)
        scene = turned(state.scene) if 0 in state.scene.turned_for else state.scene
        move = enter(visitor.enter(match), scene)
        after = next_event(me, where=lambda new, old=state: new.match == old.match)
        assert (after.last[0].seat, after.last[0].move) == (0, move), name
        assert visitor.fits(), name
        if not after.result:
            me.call(Resign(match))


def test_a_piece_is_dragged_and_a_promotion_is_chosen(visit, person):
    me, other = person(), person()
    match = seated("chess", me, other, position="7k/P7/8/8/8/8/6P1/K7 w - - 0 1")
    visitor = visit(me).enter(match)
    visitor.spot("g2").drag_to(visitor.spot("g5"), force=True, steps=3)
    visitor.spot("g2").drag_to(visitor.spot("g4"), force=True, steps=3)
    play(other, match, "h8h7")
    visitor.sees_moves("g4", "Kh7")
    visitor.move("a7", "a8")
    visitor.click("Rook")
    visitor.sees_moves("g4", "Kh7", "a8=R")


def test_a_finger_drags_a_piece_but_scrolls_from_an_empty_square(visit, person):
    me, other = person(), person()
    visitor = visit(me, device=PHONE).enter(seated("chess", me, other))
    tools = visitor.context.new_cdp_session(visitor.page)

    def swipe(*names):
        boxes = [visitor.spot(name).bounding_box() for name in names]
        for number, box in enumerate(boxes):
            finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            kind = "touchMove" if number else "touchStart"
            tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe("e2", "e3", "e4")
    visitor.sees_moves("e4")
    assert visitor.page.evaluate("scrollY") == 0
    swipe("a3", "a4", "a5", "a6")
    eventually(lambda: visitor.page.evaluate("scrollY"))


def test_a_multiple_jump_goes_hop_by_hop_and_slides_along_its_trail(visit, person):
    me, other = person(), person()
    match = seated("checkers", me, other, position="B:W6,14,32:B1")
    visitor = visit(me).enter(match)
    watcher = visit(reduced_motion="no-preference").enter(match)
    # The first seat sits at the top edge, so its board is turned.
    heights = [[v.spot(n).bounding_box()["y"] for n in ("1", "32")] for v in (visitor, watcher)]
    assert [first > last for first, last in heights] == [True, False]
    watcher.page.evaluate(
        """() => new MutationObserver(() => {
            const all = document.getAnimations().map((each) => each.effect.getKeyframes());
            if (all.length) window.seen ??= all;
        }).observe(document.querySelector(".shapes"), { childList: true })"""
    )
    visitor.move("1", "10")
    expect(visitor.spot("10")).to_have_attribute("aria-pressed", "true")
    visitor.touch("17")
    watcher.sees_moves("1x10x17")
    seen = watcher.page.evaluate("window.seen")
    assert sorted(float(frames[-1]["opacity"]) for frames in seen) == [0, 0, 1]
    slide = next(frames for frames in seen if float(frames[-1]["opacity"]))
    xs = [float(re.match(r"translate\(([\d.]+)", frame["transform"])[1]) for frame in slide]
    assert [xs[0], max(xs), xs[-1]] == pytest.approx([150, 350, 150], abs=5)
    watcher.page.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")
    expect(watcher.page.locator(".shapes > [data-id]")).to_have_count(2)


def test_a_small_spot_takes_two_taps_but_one_click(visit, person):
    me, other = person(), person()
    match = seated("go", me, other, options={"size": 19})
    phone, desktop = visit(me, device=PHONE).enter(match), visit(other).enter(match)
    first, second, third = (phone.state["legal"][index] for index in (60, 61, 200))
    phone.move(first, second)
    expect(phone.button(f"Play {second}")).to_be_visible()
    assert me.record(match).moves == []
    phone.touch(second)
    desktop.move(third)
    phone.sees_moves(second, third)


def test_a_flag_guards_its_cell_and_outlasts_a_reload(visit, person):
    me = person()
    match = seated("minesweeper", me, options={"level": "intermediate"})
    state = turn(me, match)
    me.call(Move(match, state.seq, state.legal[0]))
    cell, visitor = turn(me, match).legal[-1], visit(me, device=PHONE).enter(match)
    visitor.click("Flags")
    visitor.touch(cell)
    visitor.enter(match).touch(cell, cell)
    expect(visitor.spot(cell)).to_have_accessible_name(re.compile("flagged"))
    visitor.sees_moves(state.legal[0])
    visitor.spot(cell).click(button="right")
    expect(visitor.spot(cell)).not_to_have_accessible_name(re.compile("flagged"))


def test_a_pad_writes_pencils_and_rubs_out(visit, person):
    me = person(scenes=True)
    match = seated("sudoku", me)
    pad, visitor = turn(me, match).scene.pad, visit(me).enter(match)
    groups = ([cell for cell in group if cell in pad.empty] for group in pad.groups)
    noted, written, *_ = max(groups, key=len)
    visitor.touch(noted, "pencil", "4", "pencil")
    visitor.page.keyboard.press("Shift+Digit7")
    expect(visitor.spot(noted)).to_have_attribute("aria-label", f"{noted}, pencilled 4 7")
    visitor.touch(pad.fixed[0], "1", written)
    visitor.page.keyboard.type("47")
    visitor.sees_moves(f"{written}=4", f"{written}=7")
    expect(visitor.spot(noted)).to_have_attribute("aria-label", noted)
    visitor.page.keyboard.press("Backspace")
    visitor.sees_moves(f"{written}=4", f"{written}=7", f"{written}=")


def test_digits_typed_ahead_in_a_race_outlast_a_rivals_move(visit, person):
    me, rival = person(scenes=True), person()
    match, visitor = seated("sudoku", me, rival, options={"seats": 2}), visit(me)
    cell, held = turn(me, match).scene.pad.empty[0], []

    def hold_moves(page):
        server = page.connect_to_server()

        def upwards(text):
            if json.loads(text)["t"] == "move" and not passing:
                held.append((server, text))
            else:
                server.send(text)

        page.on_message(upwards)

    passing = False
    visitor.page.route_web_socket("**/ws", hold_moves)
    visitor.enter(match).touch(cell)
    visitor.page.keyboard.type("47")
    play(rival, match, f"{cell}=1")
    visitor.sees_moves("in secret")
    passing = True
    for server, text in held:
        server.send(text)
    visitor.sees_moves("in secret", f"{cell}=4", f"{cell}=7")


def test_a_screen_reader_is_told_what_is_on_each_spot(visit, person):
    me, other = person(), person()
    match = seated("othello", me, other)
    alternate(me, other, match, "d3 c3")
    visitor = visit(me).enter(match)
    for label in "d3, black disc", "c3, white disc", "a1":
        expect(visitor.button(label)).to_be_disabled()
    expect(visitor.button("b3")).to_be_enabled()
    expect(visitor.page.locator("#position")).to_have_text(visitor.state["text"])


def test_a_screen_reader_is_told_what_each_move_did(visit, person):
    me, other = person(), person()
    match = seated("chess", me, other, position="1r5k/P7/8/8/8/8/8/K5N1 w - - 0 1")
    visitor = visit(me).enter(match)
    for player, move, words in [
        (me, "g1f3", "Nf3, white knight from g1 to f3."),
        (other, "h8h7", "Kh7, black king from h8 to h7."),
        (me, "a7b8q", "axb8=Q, white pawn from a7 to b8, taking black rook, now white queen."),
    ]:
        play(player, match, move)
        visitor.sees(f"{player.name}: {words}", "#commentary")
    match = seated("minesweeper", me)
    expect(visitor.enter(match).button("a1, hidden")).to_be_enabled()
    match = seated("set", me, other)
    card = turn(me, match).legal[0].partition("+")[0]
    expect(visitor.enter(match).button(f"{card}, {FACES[card]}")).to_be_enabled()
