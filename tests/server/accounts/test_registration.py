import pytest

TOKEN = "a token that was issued"


def issue(boss, **tokens):
    invitees = [{"name": name, "token": token} for name, token in tokens.items()]
    return [each["status"] for each in boss.ask("issue", invitees=invitees)["invitees"]]


def test_by_invitation_only_issued_accounts_house_bots_and_the_operator_get_in(make_rig):
    rig = make_rig(registration="invitation")
    key = rig.server.operator_token
    boss = rig.client(operator=key)
    for fields in ({}, {"name": "eve"}, {"name": "eve", "token": TOKEN}):
        assert rig.stranger().refused("hello", v=1, **fields) == "auth"
    assert rig.stranger().refused("hello", v=1, token=rig.tokens[boss.name]) == "auth"
    assert issue(boss, ann=TOKEN) == ["new"]
    assert rig.stranger().ask("hello", v=1, token=TOKEN)["name"] == "ann"
    assert rig.client("local bot", operator=key).name == "local bot"
    resident = next(iter(rig.server.house.residents.values()))
    house = rig.stranger()
    house.ask("hello", v=1, name=resident.account.name, token=resident.token)
    boss.ask("resign", match=rig.start(boss, house))
    boss.ask("void", match=boss.ask("history")["matches"][0]["match"])
    assert not house.closed


def test_issuing_again_changes_no_account(rig, boss, bob):
    assert issue(boss, ann=TOKEN, bob=TOKEN, cat="short") == ["new", "taken", "refused"]
    assert issue(boss, ANN=TOKEN, ann=TOKEN + "2") == ["kept", "taken"]
    assert rig.stranger().refused("hello", v=1, name="bob", token=TOKEN) == "auth"
    boss.ask("rename", name="ann", to="anna")
    assert issue(boss, ann=TOKEN) == ["kept"]
    boss.ask("remove", name="anna")
    assert issue(boss, ann=TOKEN, anna=TOKEN) == ["taken", "taken"]


@pytest.mark.parametrize("twin", ["AIice", "a1ice", "\u0410lice", "ALI\u0421E", "Al\u0131ce"])
def test_a_name_that_only_looks_like_another_is_refused(rig, twin):
    rig.client("Alice")
    stranger = rig.stranger()
    assert stranger.refused("hello", v=1, name=twin) == "auth"
    assert "looks too like 'Alice'" in stranger.complaint


def test_names_that_a_reader_can_tell_apart_are_free(rig):
    names = ["Ian", "Lan", "Jose", "José", "Ali", "All", "bot1", "bot10", "Вера", "Vera"]
    assert [rig.client(name).name for name in names] == names
    for reserved in ("h\u043euse:best", "removed-1"):
        assert rig.stranger().refused("hello", v=1, name=reserved) == "auth"
