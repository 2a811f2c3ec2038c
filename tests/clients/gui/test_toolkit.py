import threading
from functools import partial

import pygame
import pytest

from plyground import BadInput
from plyground_clients.gui.app import App
from plyground_clients.gui.fonts import font
from plyground_clients.gui.preferences import Preferences
from plyground_clients.gui.screen import Question, Screen
from plyground_clients.gui.ui import Scroll, TextField, button, lettering, row_button, slider
from tests.clients.gui.driver import Driver


class Sampler(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.field, self.scroll = TextField("Field", longest=12), Scroll()
        self.clicked, self.keys, self.level, self.frames = [], [], 0, 0

    def draw(self, ui, box):
        self.frames += 1
        self.field.draw(ui, box.cut_top(40))
        slider(ui, box.cut_top(40), "Level", self.level, 0, 10, partial(setattr, self, "level"))
        foot = box.cut_bottom(40)
        for number, row in self.scroll.rows(ui, box, range(500), 40):
            row_button(ui, row, f"{number}", partial(self.clicked.append, number), group="rows")
        button(ui, foot, "Done", partial(self.clicked.append, "Done"))

    def key(self, event):
        self.keys.append(event.key)
        return False


class Offline(Driver):
    def __init__(self, size=(800, 600)):
        self.app = App(size)
        self.app.show(Sampler(self.app))
        self.settle()


@pytest.fixture
def window():
    with Offline() as driver:
        yield driver


def test_a_field_is_edited_at_its_caret_and_keeps_its_keys_from_the_screen(window):
    window.fill("Field", "Zoë Σοφία")
    window.press("left", mod=pygame.KMOD_CTRL)
    window.press("backspace", "x")
    assert window.screen.field.text == "ZoëxΣοφία"
    window.press("end", mod=pygame.KMOD_SHIFT)
    window.press("delete")
    assert (window.screen.field.text, window.screen.keys) == ("Zoëx", [])


def test_what_is_pasted_becomes_one_line_of_the_allowed_length(window):
    pygame.scrap.put_text("one\ntwo three four")
    window.click("Field")
    window.press("v", mod=pygame.KMOD_CTRL)
    assert window.screen.field.text == "one two thre"


def test_arrows_walk_a_long_list_and_tab_leaves_it(window):
    window.press("tab", "tab", "right", "right", "tab", *["down"] * 30)
    assert window.screen.level == 2
    assert window.find("30").shown.h == 40
    window.press("return", "tab", "space")
    assert window.screen.clicked == [30, "Done"]


def test_a_row_that_is_scrolled_out_of_sight_takes_no_click(window):
    window.hover((400, 300))
    window.wheel(-1)
    window.click((400, 70))
    window.click((400, 85))
    assert (window.screen.level, window.screen.clicked) == (5, [1])


def test_a_click_that_is_dragged_off_a_button_does_nothing(window):
    window.drag(window.find("Done").box.center, (400, 20))
    assert window.screen.clicked == []


def test_a_dialog_takes_all_input_and_hands_the_focus_back(window):
    sampler, done = window.screen, window.find("Done").box.center
    window.click("Field")
    window.app.show(Question(window.app, "Sure?", "", {"No": None, "Yes": None}))
    window.click(done)
    window.press("escape", "a")
    assert (window.screen, sampler.clicked, sampler.field.text) == (sampler, [], "a")


def test_a_large_window_draws_larger_and_clicks_still_land():
    with Offline((2880, 1800)) as window:
        window.click("Done")
        assert (window.app.ui.scale, window.screen.clicked) == (2, ["Done"])


def test_nothing_is_drawn_while_nothing_happens(window):
    frames = window.screen.frames
    for _ in range(20):
        window.app.step()
    assert window.screen.frames == frames


def test_work_is_done_off_the_main_thread_and_its_failure_is_said(window):
    threads = []

    def refuse():
        raise BadInput("no such thing")

    def note(worker):
        threads.extend([worker, threading.current_thread()])

    window.app.mailbox.work(threading.current_thread, note)
    window.app.mailbox.work(refuse)
    window.see("No such thing.")
    worker, caller = window.until(lambda: threads)
    assert worker is not caller is threading.main_thread()


@pytest.mark.parametrize("text", ["a few short words", "x" * 300, "nul\0 and \u0301", "", "\u200b"])
@pytest.mark.parametrize("room", [30, 200])
def test_any_text_is_wrapped_or_cut_to_its_room(text, room):
    face = font(14)
    for line in (*lettering.wrapped(face, text, room), lettering.shortened(face, text, room)):
        assert lettering.rendered(face, line, (0, 0, 0)).get_width() <= room


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("mono", [False, True])
def test_the_fonts_cover_accented_greek_and_cyrillic_names(bold, mono):
    def picture(letter):
        return pygame.image.tobytes(font(20, bold, mono).render(letter, True, "black"), "RGBA")

    missing = picture("\u4e2d")
    assert [letter for letter in "ëñłőğệΣάώЖїґ" if picture(letter) == missing] == []


@pytest.mark.parametrize("content", [b"{", b'{"theme": "pink"}', b'{"name": "\xff"}'])
def test_damaged_preferences_give_the_usual_ones(home, content):
    home.mkdir()
    (home / "window.json").write_bytes(content)
    assert Preferences.load() == Preferences()
