"""A person with a browser: a real Chromium on the pages of a real server."""

import json
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.harness import PATIENCE

#: The shell is far cheaper: the full browser draws a hidden toolbar for every visitor.
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 780}}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """`account` is a name and its token. With none, the visitor is new."""

    def __init__(self, browser, site, account=None, device=DESKTOP, **options):
        self.site, self.is_touch = site.rstrip("/"), device.get("has_touch", False)
        kept = [{"name": "plyground.account", "value": json.dumps(account)}] if account else []
        storage = {"origins": [{"origin": self.site, "localStorage": kept}]}
        options.setdefault("reduced_motion", "reduce")
        self.context = browser.new_context(storage_state=storage, **device, **options)
        self.context.set_default_timeout(1000 * PATIENCE)
        self.page = self.context.new_page()
        #: Uncaught exceptions and the console's errors, among them breaches of the security policy.
        self.errors = []
        #: The text of every message from the server.
        self.frames = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._note))

    def _note(self, text):
        self.frames.append(text)

    def go(self, path):
        self.page.goto(self.site + path)
        return self

    def enter(self, match):
        self.go(f"/match/{match}")
        expect(self.page.locator("#board .picture")).to_be_visible()
        return self

    @property
    def match(self):
        self.page.wait_for_url("**/match/*")
        return self.page.url.partition("#")[0].rpartition("/")[2]

    @property
    def state(self):
        return next(m for m in map(json.loads, reversed(self.frames)) if m["t"] == "state")

    def press(self, control, **how):
        (control.tap if self.is_touch else control.click)(**how)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.press(self.button(name))

    def spot(self, name):
        return self.page.locator(f"[data-spot={json.dumps(name)}]")

    def touch(self, *names):
        """Click spots, even those that lead nowhere."""
        for name in names:
            self.press(self.spot(name), force=True)

    def move(self, *spots):
        self.sees("Your move", "#gestures")
        expect(self.page.locator("#board [aria-busy]")).to_have_count(0)
        self.touch(*spots)

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def sees_moves(self, *moves):
        expect(self.page.locator(".move > span")).to_have_text(list(moves))

    def say(self, text):
        self.page.get_by_label("Message").fill(text)
        self.page.keyboard.press("Enter")

    def fits(self):
        """Whether the page needs no scrolling sideways."""
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]
