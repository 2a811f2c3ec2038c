import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground import Connection
from plyground.address import Local
from plyground.protocol import Ban, Invitee, Issue, Tokens
from plyground_clients.accounts.invitations import link
from tests.browser.visitor import PHONE, Visitor, expect
from tests.harness import ServerProcess

pytestmark = pytest.mark.slow

TOKEN = "the token that was issued"


def test_an_invited_student_signs_in_by_link_and_then_by_password(browser, tmp_path):
    settings = 'web_port = 0\nregistration = "invitation"\n'
    with (
        ServerProcess(tmp_path / "class.db", settings) as site,
        Connection(Local(site.db)) as boss,
    ):
        boss.call(Issue([Invitee("Bo Li", TOKEN)]))
        desk, phone = Visitor(browser, site.pages), Visitor(browser, site.pages, device=PHONE)
        desk.go("/")  # so that the link changes only what follows the #
        desk.page.goto(link(site.pages, "Bo Li", TOKEN))
        expect(desk.page.locator("#sign-in-name")).to_have_value("Bo Li")
        assert "#" not in desk.page.url
        desk.page.locator("#sign-in button").click()
        desk.page.get_by_role("button", name="Bo Li").first.click()
        desk.page.get_by_text("Use this name on another device").click()
        desk.page.get_by_label("New password").fill("open sesame")
        desk.page.get_by_role("button", name="Set password").click()
        expect(desk.page.get_by_text("Your password is set.")).to_be_visible()

        def sign_in(name, password):
            phone.page.locator("#sign-in-name").fill(name)
            phone.page.get_by_label("Password or token").fill(password)
            phone.page.locator("#sign-in button").click()

        phone.go("/")
        for name, password, complaint in (("eve", "", "by invitation"), ("bo li", "x", "not the")):
            sign_in(name, password)
            expect(phone.page.locator("#sign-in-problem")).to_contain_text(complaint)
        sign_in("bo li", "open sesame")
        expect(phone.page.locator("#account")).to_have_text("Bo Li")
        assert "sesame" not in str(phone.context.storage_state())

        desk.page.get_by_text("Where I am signed in").click()
        expect(desk.page.get_by_role("button", name="Revoke")).to_be_visible()
        desk.page.get_by_role("button", name="Revoke").click()
        expect(phone.page.get_by_text("This token has been revoked")).to_be_visible()
        assert [each.label for each in boss.call(Tokens("Bo Li")).tokens] == ["roster"]
        boss.call(Ban("Bo Li", "term is over"))
        expect(desk.page.get_by_text("This account is banned: term is over.")).to_be_visible()
        expect(desk.go("/history").page.locator("#sign-in")).to_be_visible()
        assert [error for error in desk.errors + phone.errors if "401" not in error] == []
