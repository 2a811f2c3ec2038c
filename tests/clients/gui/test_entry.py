from itertools import combinations
from random import Random

import pytest

from plyground import Action, Scene, Spot, load_game
from plyground.playthrough import Playthrough
from plyground.registry import working
from plyground_clients.gui.board.entry import Entry
from plyground_clients.gui.board.writer import Writer


def row(names, *actions, **more):
    spots = tuple(Spot(name, x, 0) for x, name in enumerate(names))
    return Scene(len(names), 1, (), spots, actions, **more)


def triples(names):
    picks = combinations(names, 3)
    return row(names, *(Action("+".join(pick), pick, any_order=True) for pick in picks))


@pytest.mark.parametrize("name", working("game"))
def test_any_legal_move_can_be_entered_as_its_action_says(name):
    game, rng = load_game(name), Random(1)
    play = Playthrough(game)
    for _ in range(40):
        play.roll(rng)
        if not play.movers:
            break
        turn = play.turn(play.movers[0], rng)
        entry = Entry(game.scene(turn.view, turn.legal))
        if entry.scene.pad:
            move, writer = rng.choice(turn.legal), Writer()
            cell, _, key = move.partition("=")
            writer.show(entry.scene)
            assert [writer.touch(cell), writer.touch(key or "erase")] == [None, move]
            play.play(turn.seat, move)
            continue
        action = rng.choice(entry.scene.actions)
        if action.clicks:
            made = [entry.click(spot) for spot in action.clicks]
            assert made == [None] * (len(made) - 1) + [action.move]
        else:
            assert action in entry.choices
        if action.keys:
            assert entry.press(action.keys) == action.move
        play.play(turn.seat, action.move)


def test_a_multiple_jump_offers_one_hop_at_a_time():
    entry = Entry(row("abcd", Action("abc", tuple("abc")), Action("abd", tuple("abd"))))
    seen = [set(entry.targets)]
    for name in "ab":
        assert entry.click(name) is None
        seen.append(set(entry.targets))
    assert seen == [{"a"}, {"b"}, {"c", "d"}]
    assert entry.click("d") == "abd"


def test_clicking_another_piece_picks_it_instead_and_a_second_click_puts_it_down():
    entry = Entry(row("abcd", Action("ab", ("a", "b")), Action("cd", ("c", "d"))))
    entry.click("a")
    entry.click("c")
    assert entry.picked == ("c",)
    entry.click("c")
    assert entry.picked == ()


def test_moves_that_share_their_clicks_become_a_choice():
    entry = Entry(row("ab", Action("ab=Q", ("a", "b")), Action("ab=N", ("a", "b"))))
    assert entry.choices == []
    assert [entry.click("a"), entry.click("b")] == [None, None]
    assert [action.move for action in entry.choices] == ["ab=Q", "ab=N"]


def test_a_move_that_may_go_on_can_also_stop():
    entry = Entry(row("abc", Action("ab", ("a", "b")), Action("abc", tuple("abc"))))
    assert [entry.click("a"), entry.click("b")] == [None, None]
    assert ([action.move for action in entry.choices], entry.targets) == (["ab"], {"c"})


def test_a_selection_keeps_the_cards_that_another_player_has_not_taken():
    entry = Entry(triples("abcde"))
    entry.click("d")
    entry.click("a")
    entry.show(triples("bcdef"))
    assert entry.picked == ("d",)
    assert [entry.click("f"), entry.click("b")] == [None, "b+d+f"]


def test_a_flag_guards_its_spot_until_it_is_lifted():
    entry = Entry(row("ab", Action("a", ("a",)), Action("b", ("b",)), flaggable=("a",)))
    entry.flag("a")
    entry.flag("b")
    assert entry.flags == {"a"}
    assert entry.click("a") is None
    entry.flag("a")
    assert entry.click("a") == "a"


def test_the_cursor_reaches_every_square_of_a_chequered_board():
    game = load_game("checkers")
    entry, visited = Entry(game.scene(game.view(game.start(), 0), ())), set()
    for _ in range(32):
        entry.steer(1, 0)
        visited.add(entry.cursor.name)
    assert len(visited) == 32
    for _ in range(10):
        entry.steer(0, -1)
    assert entry.cursor.y == 0
