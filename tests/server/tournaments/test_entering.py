import pytest

from tests.server.tournaments.hall import Hall, earlier_name_wins


def organise(client, **terms):
    return client.ask("organise", **{"game": "tictactoe", **terms})["tournament"]


@pytest.mark.parametrize(
    ("terms", "code", "words"),
    [
        ({"game": "tictacto"}, "not_found", "tictactoe"),
        ({"entrants": ["bob"]}, "bad_request", "use me, @name"),
        ({"entrants": ["@nobody"]}, "not_found", "nobody"),
        ({"entrants": ["me", "@ann"]}, "bad_request", "only once"),
        ({"entrants": ["me"], "open": False}, "bad_request", "too few"),
        ({"system": "gauntlet"}, "bad_request", "challengers"),
        ({"system": "gauntlet", "game": "minesweeper"}, "bad_request", "solo"),
        ({"sprt": [0, 10], "entrants": ["me"]}, "bad_request", "two named"),
        ({"sprt": [9, 0], "entrants": ["me", "house:random"]}, "bad_request", "below"),
        ({"rounds": 10**15}, "bad_request", "20,000"),
        ({"rounds": 10_001, "pairs": True, "entrants": ["me", "house:best"]}, "bad_request", "20,"),
        ({"game": "othello", "openings": ["nonsense"]}, "bad_request", "opening 1"),
        ({"name": "a\u202eb"}, "bad_request", "hidden"),
        ({"seed": 1}, "forbidden", "operator"),
        ({"starts": float("nan")}, "bad_request", "starts"),
    ],
)
def test_bad_terms_are_refused_with_the_reason(ann, terms, code, words):
    assert ann.refused("organise", **{"game": "tictactoe", **terms}) == code
    assert words in ann.complaint
    assert ann.ask("tournaments")["tournaments"] == []


def test_a_repeated_key_names_the_same_tournament_even_after_a_restart(rig, ann):
    numbers = [ann.post("organise", game="tictactoe", key="k") for _ in range(3)]
    (first,) = {ann.reply(number)["tournament"] for number in numbers}
    rig.restart()
    assert organise(rig.client("ann"), key="k") == first


def test_a_named_player_is_only_invited_and_hears_of_it_on_arrival(rig, ann, bob, cat):
    bob.leave()
    name = organise(ann, entrants=["me", "@bob"], open=False, rated=True)
    assert ann.refused("begin", tournament=name) == "forbidden"
    assert cat.refused("enter", tournament=name) == "forbidden"
    bob = rig.client("bob")
    assert bob.events("tournament")[-1]["invited"] == ["bob"]
    bob.ask("enter", tournament=name)
    bob.ask("enter", tournament=name)
    ann.ask("begin", tournament=name)
    assert bob.events("state")[-1]["tournament"] == name


def test_the_operator_enters_players_outright(rig, ann, bob):
    operator = rig.client(operator=rig.server.operator_token)
    name = organise(operator, entrants=["@ann", "@bob"])
    operator.ask("begin", tournament=name)
    assert ann.events("state")[-1]["players"] == ["ann", "bob"]


def test_only_the_organiser_begins_stops_and_withdraws_others(rig):
    hall = Hall(rig, "abc", begin=False)
    assert hall.refused("begin", "a") == hall.refused("stop", "a") == "forbidden"
    assert hall.refused("withdraw", "a", name="b") == "forbidden"
    assert hall.refused("withdraw") == hall.refused("withdraw", name="z") == "not_found"
    hall.ask("withdraw", name="B")
    assert list(hall.column("rank")) == ["a", "c"]


def test_a_guest_cannot_enter_a_rated_tournament(rig, ann):
    assert rig.client().refused("enter", tournament=organise(ann, rated=True)) == "forbidden"


def test_the_limits_on_games_and_on_tournaments_hold(make_rig):
    hall = Hall(make_rig(tournament_games=3, tournaments_each=1), "abc", begin=False)
    assert hall.refused("enter") == "full"
    assert hall.host.refused("organise", game="tictactoe") == "full"
    hall.ask("stop")
    assert organise(hall.host)


def test_it_starts_by_itself_at_its_time_or_is_called_off(rig):
    rig.server.timebase.wall = rig.clock.seconds
    hall, lonely = (Hall(rig, names, begin=False, starts=30) for names in ("ab", "c"))
    rig.wait(29)
    assert hall.about["status"] == lonely.about["status"] == "open"
    rig.wait(2)
    assert len(hall.live) == 1
    assert (lonely.about["status"], lonely.about["reason"]) == ("over", "too few")


def test_only_a_swiss_takes_latecomers(rig):
    assert Hall(rig, "ab").refused("enter") == "full"
    hall = Hall(rig, "cde", system="swiss", rounds=3)
    hall.players["f"] = rig.client("f", bot=True)
    hall.ask("enter", "f")
    hall.finish(earlier_name_wins)
    assert hall.column("games") == {"c": 3, "d": 3, "e": 3, "f": 2}
    assert hall.refused("enter") == "over"


def test_the_lobby_and_followers_are_kept_up_to_date_until_they_unwatch(rig, ann, bob):
    ann.ask("lobby")
    hall = Hall(rig, "xy", rounds=2)
    bob.ask("standings", tournament=hall.id, follow=True)
    hall.decide(hall.live[0], 1)
    rig.wait(0.5)
    assert bob.events("standings")[-1]["placings"][0]["score"] == 1
    bob.ask("unwatch", tournament=hall.id)
    heard = len(bob.inbox)
    hall.finish(earlier_name_wins)
    assert len(bob.inbox) == heard
    for client in ann, hall.host, hall.players["y"]:
        assert client.events("tournament")[-1]["winners"] == ["x"]


def test_the_list_pages_through_finished_and_unfinished_alike(rig, ann):
    names = [organise(ann) for _ in range(5)]
    for name in names[::2]:
        ann.ask("stop", tournament=name)

    def listed(before=None, **filters):
        page = ann.ask("tournaments", limit=2, before=before, **filters)
        found = [each["tournament"] for each in page["tournaments"]]
        return found + (listed(page["next"], **filters) if page["next"] else [])

    assert listed() == names[::-1]
    assert listed(over=True) == names[::-2]
    assert listed(over=False) == names[-2::-2]
    assert ann.refused("standings", tournament="nothing") == "not_found"
