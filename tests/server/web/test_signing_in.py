import pytest

from tests.server.web.visitors import Socket, Visitor, member, play, serving, token


def viewer(visitor):
    return "una" if "una" in visitor.page("/ratings/pig").text else None


def test_a_session_lasts_until_signing_out_and_its_cookie_holds_no_token(site, stranger):
    member(site, "una")
    cookie = stranger.sign_in("UNA", token("una")).getheader("Set-Cookie")
    assert "HttpOnly" in cookie
    assert "SameSite" in cookie
    assert "token" not in cookie
    assert viewer(stranger) == "una"
    assert stranger.ask("/session", "DELETE").status == 204
    assert viewer(stranger) is None


def test_a_cookie_is_good_for_one_name_and_not_for_playing(site):
    member(site, "una"), member(site, "vic")
    vic = Visitor(site.pages, "vic")
    key, _, proof = vic.cookie.partition("=vic:")
    for forged in (f"una:{proof}", "una:", "una", "una:é", "%ff%00:x"):
        vic.cookie = f"{key}={forged}"
        assert viewer(vic) is None
    with Socket(site.pages) as web:
        assert web.call("hello", v=1, name="vic", token=proof)["code"] == "auth"


def test_a_wrong_token_a_free_name_or_another_sites_page_gets_no_session(site, stranger):
    member(site, "una")
    assert stranger.sign_in("una", token("vic")).status == 401
    assert stranger.sign_in("unclaimed", token("unclaimed")).status == 401
    assert stranger.sign_in("una", token("una"), Origin="http://elsewhere.example").status == 403
    assert stranger.ask("/session", "DELETE", Origin="null").status == 403
    for body in (b"", b"[", b"\xff", b'{"name": 1, "token": 2}', b'{"token": "\\ud800"}'):
        assert stranger.ask("/session", "POST", body).status == 400
    assert stranger.cookie == ""


@pytest.mark.slow
def test_the_host_can_require_a_name_and_a_session_outlasts_a_restart(tmp_path):
    with serving(tmp_path, "web_sign_in = true") as site:
        match = play(member(site, "una"), guest := site.connect())
        pages = ["/", "/projector", "/history", "/players/una", "/ratings", "/ratings/pig"]
        pages += [f"/match/{match}", f"/match/{match}/download", "/qr.svg"]
        data = ["/history", "/players/una", "/ratings", f"/match/{match}"]
        stranger = Visitor(site.pages)
        assert stranger.sign_in(guest.name, guest.guest_token).status == 401
        for path in [*pages, "/match/nosuchmatch", "/players/nobody"]:
            page = stranger.page(path, 401)
            assert [each["id"] for each in page.all("form")] == ["sign-in"]
            assert not any("name" in each for each in page.all("input"))
        assert {stranger.json(path, 401)["code"] for path in data} == {"auth"}
        assert stranger.ask("/static/site.css").status == 200
        with Socket(site.pages) as web:
            assert web.call("hello", v=1)["code"] == "auth"
            assert web.call("hello", v=1, token=guest.guest_token)["code"] == "auth"
            assert web.call("hello", v=1, name="newcomer")["t"] == "ok"
        una = Visitor(site.pages, "una")
        site.restart()
        assert {una.ask(path).status for path in pages + [f"/api{p}" for p in data]} == {200}
        assert site.log.read_text() == ""
