import pytest

OWN = "a-long-token-of-my-own-choosing"


def test_a_free_name_is_claimed_and_its_token_opens_it_again(rig):
    token = rig.stranger().ask("hello", v=1, name="Ann")["token"]
    again = rig.stranger().ask("hello", v=1, name="aNN", token=token)
    assert again["name"] == "Ann"
    assert "token" not in again


@pytest.mark.parametrize(
    ("first", "second"), [("Ann", "ANN"), ("Straße", "STRASSE"), ("é", "e\u0301")]
)
def test_names_are_unique_whatever_their_case_or_spelling(rig, first, second):
    rig.client(first)
    assert rig.stranger().refused("hello", v=1, name=second) == "auth"


def test_a_wrong_token_does_not_lock_out_the_right_one(rig, ann):
    guesser = rig.stranger()
    for guess in range(30):
        assert guesser.refused("hello", v=1, name="ann", token=f"guess-{guess}") == "auth"
    assert guesser.ask("hello", v=1, name="ann", token=rig.tokens["ann"])["name"] == "ann"
    ann.ask("games")


def test_a_client_that_brings_its_own_token_loses_nothing_with_the_reply(rig):
    first, second = rig.stranger(), rig.stranger()
    asked = [(each, each.post("hello", v=1, name="ann", token=OWN)) for each in (first, second)]
    assert [each.reply(number)["t"] for each, number in asked] == ["ok", "ok"]
    assert rig.stranger().refused("hello", v=1, name="bob", token="short") == "bad_request"


def test_of_two_who_claim_a_name_at_once_one_gets_it(rig):
    rivals = rig.stranger(), rig.stranger()
    asked = [(each, each.post("hello", v=1, name="ann")) for each in rivals]
    assert [each.reply(number).get("code") for each, number in asked] == [None, "auth"]


@pytest.mark.sqlite
def test_tokens_are_stored_only_as_hashes(rig, ann, tmp_path):
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("rig0.db*"))
    assert b"ann" in stored
    assert rig.tokens["ann"].encode() not in stored


def test_a_guest_can_come_back_to_a_match_but_cannot_be_rated(rig, ann):
    guest = rig.client()
    assert guest.refused("create", game="tictactoe", rated=True) == "forbidden"
    assert guest.refused("seek", game="tictactoe", rated=True) == "forbidden"
    assert guest.refused("join", match=rig.start(ann, rated=True)) == "forbidden"
    match = rig.start(ann, guest)
    rig.restart()
    assert rig.client(guest.name).state(match)["seat"] == 1
    assert rig.stranger().ask("hello", v=1, token=rig.tokens[guest.name])["name"] == guest.name


@pytest.mark.parametrize("name", ["", " ann", "a  b", "x" * 41, "a\x1b[2J", "an\u200bn", "\u3164"])
def test_a_misleading_name_is_refused(rig, name):
    assert rig.stranger().refused("hello", v=1, name=name) == "bad_request"


@pytest.mark.parametrize("name", ["house:best", "House:new", "guest-123456", "@ann"])
def test_reserved_names_cannot_be_claimed(rig, name):
    assert rig.stranger().refused("hello", v=1, name=name, token=OWN) == "auth"


def test_only_ping_is_answered_before_hello(rig):
    stranger = rig.stranger()
    stranger.ask("ping")
    assert stranger.refused("games") == "auth"
    assert stranger.refused("hello", v=2) == "version"
    assert stranger.refused("hello", v=1, operator="guess") == "auth"
    stranger.ask("hello", v=1)
    assert stranger.refused("hello", v=1) == "bad_request"


def test_a_rating_is_marked_once_a_bot_has_played_for_it(rig, ann, bob):
    def marked_after_a_loss(player):
        player.ask("resign", match=rig.start(player, bob, rated=True))
        return [r["name"] for r in bob.ask("ratings", game="tictactoe")["ratings"] if r["bot"]]

    bot = rig.client("ann", bot=True)
    assert [marked_after_a_loss(each) for each in (ann, bot, ann)] == [[], ["ann"], ["ann"]]


def test_every_connection_of_an_account_gets_its_states_and_may_move(rig, ann, bob):
    phone = rig.client("ann")
    match = rig.start(ann, bob)
    phone.move(match, "b2")
    assert ann.state(match) == phone.state(match)
    assert ann.state(match)["last"][0]["move"] == "b2"
