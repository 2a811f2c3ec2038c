import pytest

from tests.server.rig import A_WIN, play


def test_play_starts_when_the_last_seat_fills(rig, ann, bob):
    match = ann.ask("create", game="tictactoe", seats=["open", "me"])["match"]
    assert not ann.events("state")
    assert ann.refused("move", match=match, seq=1, move="a1") == "stale"
    assert bob.ask("join", match=match)["seat"] == 0
    state = bob.state(match)
    assert (state["players"], state["movers"], len(state["legal"])) == (["bob", "ann"], [0], 9)
    assert ann.state(match)["legal"] == []
    assert bob.ask("join", match=match)["seat"] == 0


def test_of_two_joins_for_the_last_seat_one_wins(rig, ann, bob, cat):
    match = rig.start(ann)
    first, second = bob.post("join", match=match), cat.post("join", match=match)
    assert bob.reply(first)["seat"] == 1
    assert cat.reply(second)["code"] == "full"
    assert len(ann.events("state")) == 1


def test_a_repeated_key_gives_the_same_match(rig, ann, bob):
    together = [ann.post("create", game="tictactoe", key="k") for _ in range(3)]
    (match,) = {ann.reply(number)["match"] for number in together}
    assert rig.start(bob, key="k") != match
    rig.restart()
    assert rig.start(rig.client("ann"), key="k") == match


def test_an_invitation_keeps_the_seat_and_waits_for_an_absent_player(rig, ann, bob, cat):
    bob.leave()
    match = rig.start(ann, seats=["me", "@BOB"])
    assert cat.refused("join", match=match) == "forbidden"
    bob = rig.client("bob")
    (invite,) = bob.events("invite")
    assert (invite["match"], invite["creator"], invite["game"]) == (match, "ann", "tictactoe")
    assert bob.ask("join", match=match)["seat"] == 1


def test_a_declined_invitation_closes_the_table(rig, ann, bob, cat):
    match = rig.start(ann, seats=["me", "@bob"])
    assert cat.refused("decline", match=match) == "not_found"
    bob.ask("decline", match=match)
    result = ann.state(match)["result"]
    assert (result["reason"], result["detail"]) == ("aborted", "bob declined")
    assert bob.refused("join", match=match) == "over"
    assert ann.ask("lobby")["matches"] == ann.ask("history")["matches"] == []


def test_a_creator_without_a_seat_watches(rig, ann, bob, cat):
    match = rig.start(ann, bob, cat, seats=["@bob", "open"])
    assert (ann.state(match)["seat"], ann.state(match)["players"]) == (None, ["bob", "cat"])


@pytest.mark.parametrize(
    ("terms", "code", "words"),
    [
        ({"game": "tictacto"}, "not_found", "did you mean 'tictactoe'"),
        ({"options": {"frist": "O"}}, "bad_request", "did you mean 'first'"),
        ({"options": {"first": "Z"}}, "bad_request", "one of X, O"),
        ({"options": {"first": "O"}, "rated": True}, "bad_request", "default options"),
        ({"game": "checkers", "position": "B:W32:B1", "rated": True}, "bad_request", "usual start"),
        ({"game": "checkers", "position": "nonsense"}, "bad_request", "position"),
        ({"seats": ["me"]}, "bad_request", "needs 2"),
        ({"seats": ["me", "me"]}, "bad_request", "only one"),
        ({"seats": ["me", "bob"]}, "bad_request", "@name"),
        ({"seats": ["me", "@nobody"]}, "not_found", "nobody"),
        ({"seats": ["me", "house:./evil.py"]}, "not_found", "house bot"),
        ({"seats": ["me", "house:best:level=1"]}, "not_found", "house bot"),
        ({"clock": [0, 0]}, "bad_request", "clock"),
        ({"clock": [float("nan"), 0]}, "bad_request", "clock"),
        ({"clock": [True, 0]}, "bad_request", "clock"),
        ({"rated": 1}, "bad_request", "rated"),
        ({"seed": 1}, "forbidden", "operator"),
    ],
)
def test_bad_terms_are_named_and_open_no_table(ann, terms, code, words):
    assert ann.refused("create", **{"game": "tictactoe", **terms}) == code
    assert words in ann.complaint
    assert ann.ask("lobby")["matches"] == []


def test_a_private_match_is_hidden_from_all_but_its_players_and_the_operator(rig, ann, bob, cat):
    cat.ask("lobby")
    match = rig.start(ann, bob, private=True)
    assert [listed["match"] for listed in ann.ask("lobby")["matches"]] == [match]
    assert cat.ask("lobby")["matches"] == []
    play(match, [ann, bob], A_WIN)
    for request in ("watch", "record", "replay", "chat"):
        assert cat.refused(request, match=match, ply=0, text="hi") == "forbidden"
    assert cat.ask("history", player="ann")["matches"] == cat.events("table") == []
    operator = rig.client(operator=rig.server.operator_token)
    assert len(bob.ask("history")["matches"]) == len(operator.ask("history")["matches"]) == 1


def test_the_lobby_comes_in_pages_and_changes_follow(rig, ann, bob, cat):
    opened = [rig.start(ann) for _ in range(5)]
    first = cat.ask("lobby", limit=3)
    second = cat.ask("lobby", limit=3, before=first["next"])
    assert [each["match"] for each in first["matches"] + second["matches"]] == opened[::-1]
    assert second["next"] is None
    play(rig.start(ann, bob), [ann, bob], A_WIN)
    assert [table["status"] for table in cat.events("table")] == ["open", "live", "over"]
    bob.leave()
    assert [(each["name"], each["online"]) for each in cat.events("presence")] == [("bob", False)]
    cat.ask("unwatch")
    rig.start(ann)
    assert len(cat.events("table")) == 3


@pytest.mark.parametrize(
    ("bot", "seats"), [(True, ["me", "open"]), (False, ["me", "@bob"]), (False, ["open", "open"])]
)
def test_a_table_closes_once_its_creator_has_been_gone_for_the_grace_period(rig, bob, bot, seats):
    creator = rig.client("creator", bot=bot)
    match = rig.start(creator, seats=seats)
    rig.wait(100)
    creator.leave()
    rig.wait(59)
    assert len(bob.ask("lobby")["matches"]) == 1
    rig.wait(2)
    assert bob.refused("join", match=match) == "over"


def test_a_table_is_out_of_the_lobby_while_its_host_is_away_and_closes_in_the_end(rig, ann, bob):
    match = rig.start(ann)
    bob.ask("lobby")
    ann.leave()
    rig.wait(899)
    assert bob.ask("lobby")["matches"] == []
    ann = rig.client("ann")
    assert [table["away"] for table in bob.events("table")] == [True, False]
    assert len(bob.ask("lobby")["matches"]) == 1
    ann.leave()
    rig.wait(901)
    assert bob.refused("join", match=match) == "over"


@pytest.mark.parametrize(("wait", "ends"), [(59, False), (61, True)])
def test_a_host_whose_link_is_followed_has_the_grace_period_to_return(rig, ann, bob, wait, ends):
    match = rig.start(ann)
    ann.leave()
    rig.wait(600)
    bob.ask("join", match=match)
    assert [table["away"] for table in bob.ask("lobby")["matches"]] == [False]
    rig.wait(wait)
    assert bool(rig.client("ann").ask("record", match=match)["result"]) == ends


def test_an_unlisted_screen_is_never_among_those_online(rig, ann):
    ann.ask("lobby")
    screen = rig.client(unlisted=True)
    assert [each["name"] for each in ann.ask("who")["players"] if each["guest"]] == []
    screen.leave()
    assert ann.events("presence") == []


def test_only_the_creator_can_close_a_table(rig, ann, bob):
    match = rig.start(ann)
    assert bob.refused("abort", match=match) == "forbidden"
    ann.ask("abort", match=match)
    assert bob.ask("lobby")["matches"] == []


def test_seeks_pair_only_on_equal_terms_and_never_with_oneself(rig, ann, bob, cat):
    ann.ask("seek", game="tictactoe", clock=[60, 1])
    rig.client("ann").ask("seek", game="tictactoe", clock=[60, 1])
    bob.ask("seek", game="tictactoe")
    rig.wait(5)
    assert not ann.events("state")
    cat.ask("seek", game="tictactoe", options={"first": "X"})
    (paired,) = cat.events("paired")
    assert sorted(bob.state(paired["match"])["players"]) == ["bob", "cat"]


def test_a_seek_takes_the_nearest_rating_and_widens_with_the_wait(rig, ann, bob, cat):
    play(rig.start(ann, bob, rated=True), [ann, bob], A_WIN)  # now 1617 and 1383
    for player in (ann, bob):
        player.ask("seek", game="tictactoe", rated=True)
    rig.wait(2)
    assert not ann.events("paired")
    rig.wait(1.5)
    assert len(ann.events("paired")) == len(bob.events("paired")) == 1
    for player in (ann, cat, rig.client("dan")):
        player.ask("seek", game="tictactoe", rated=True)
    assert sorted(cat.events("state")[0]["players"]) == ["cat", "dan"]


def test_a_seek_ends_with_its_connection_or_on_request(rig, ann, bob, cat):
    ann.ask("seek", game="othello")
    ann.leave()
    bob.ask("seek", game="othello")
    bob.ask("unseek")
    cat.ask("seek", game="othello")
    rig.wait(5)
    assert not cat.events("state")


def test_games_lists_options_and_house_bots(rig):
    games = {game["name"]: game for game in rig.client().ask("games", covers=True)["games"]}
    assert games["tictactoe"]["options"] == {"first": "X"}
    assert {"random", "best"} <= set(games["checkers"]["house"])
    assert all(game["scene"]["shapes"] and game["rules"] for game in games.values())
    assert not any(game["scene"] for game in rig.client(scenes=True).ask("games")["games"])


def test_a_seek_outlives_another_connection_of_the_same_account(rig, ann, bob):
    twin = rig.client("ann")
    for each in (ann, twin):
        each.ask("seek", game="othello")
    twin.leave()
    bob.ask("seek", game="othello")
    assert len(ann.events("paired")) == 1


def test_watching_a_table_shows_it_and_then_its_start(rig, ann, bob, cat):
    match = rig.start(ann)
    cat.ask("watch", match=match)
    assert cat.events("table")[0]["players"] == ["ann", None]
    bob.ask("join", match=match)
    assert cat.state(match)["players"] == ["ann", "bob"]


def test_the_lobby_lists_seeks_and_tells_its_followers_once_of_each_change(rig, ann, bob, cat):
    ann.ask("seek", game="tictactoe", clock=[60, 1])
    rig.wait(1)
    (sought,) = cat.ask("lobby")["seeks"]
    assert [player["name"] for player in sought.pop("players")] == ["ann"]
    assert cat.ask("lobby", game="pig")["seeks"] == []
    for game in ("pig", "othello"):
        ann.ask("seek", game=game)
    rig.wait(2)
    bob.ask("seek", **sought)
    rig.wait(2)
    ann.leave()
    rig.wait(2)
    told = [[each["game"] for each in event["seeks"]] for event in cat.events("seeks")]
    assert told == [["tictactoe", "pig", "othello"], ["pig", "othello"], []]
    assert bob.events("paired")
    assert not bob.events("seeks")
