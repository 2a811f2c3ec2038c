from random import Random

import pytest

from plyground_server.storage import rerating, voiding
from tests.server.rig import A_WIN, play
from tests.server.tournaments.hall import Hall, earlier_name_wins

NAMES = ["ann", "bob", "cat", "dan", "eve", "fay"]


def season(seed, length):
    rng = Random(seed)
    return [[*rng.sample(NAMES, 2), rng.random()] for _ in range(length)]


def hold(rig, games):
    players = {name: rig.client(name) for name in NAMES}
    matches = []
    for *names, luck in games:
        first, second = (players[name] for name in names)
        game = "othello" if luck > 0.8 else "tictactoe"
        matches.append(match := rig.start(first, second, rated=True, game=game))
        first.ask("draw" if luck < 0.2 else "resign", match=match)
        if luck < 0.2:
            second.ask("draw", match=match)
    return matches


def books(rig):
    """Every rating, stored and in memory, and every step that led to it."""
    reader = rig.client()
    online = {name: rig.server.board.named(name).skills for name in NAMES}
    ledgers = {
        (name, game): [
            (each["before"], each["after"], each["deviation"])
            for each in reader.ask("ledger", player=name, game=game)["entries"]
        ]
        for name in NAMES
        for game in ("tictactoe", "othello")
    }
    ladders = [reader.ask("ratings", game=game)["ratings"] for game in ("tictactoe", "othello")]
    return online, ledgers, ladders, rig.rows("SELECT count(*) FROM ledger")


@pytest.mark.parametrize(("seed", "struck"), [(1, [0]), (2, [11, 3, 4]), (3, [19])])
def test_the_ratings_are_those_of_a_server_that_never_saw_the_match(
    make_rig, monkeypatch, seed, struck
):
    monkeypatch.setattr(rerating, "_PAGE", 5)
    games, rig, other = season(seed, 20), make_rig(), make_rig()
    matches, boss = hold(rig, games), rig.client(operator=rig.server.operator_token)
    for number in struck:
        boss.ask("void", match=matches[number])
    hold(other, [game for number, game in enumerate(games) if number not in struck])
    assert books(rig) == books(other)


def test_what_is_played_or_voided_during_the_long_part_is_taken_in(make_rig):
    games = [[*pair.split(), 0.5] for pair in ("ann bob", "bob cat", "cat dan", "dan ann")]
    rig, other = make_rig(), make_rig()
    matches = hold(rig, games[:3])
    with rig.engine.connect() as connection:
        plans = [voiding.plan(connection, match) for match in matches[:2]]
        assert [plan.rerating.advance(connection) for plan in plans] == [False, False]
    hold(rig, games[3:])
    with rig.engine.begin() as connection:
        assert voiding.carry_out(connection, plans[0], None, 0.0).rerating.matches == 3
        assert voiding.carry_out(connection, plans[1], None, 0.0) is None
    hold(other, games[1:])
    assert books(rig)[1:] == books(other)[1:]


def test_a_result_that_shares_a_transaction_which_is_run_again_counts_once(rig, boss, ann, bob):
    first, second = rig.start(ann, bob, rated=True), rig.start(ann, bob, rated=True)
    ann.ask("resign", match=first)
    ann.post("resign", match=second)
    number = boss.post("void", match=first)
    boss.post("ban", name="nobody")  # its refusal rolls all three back
    assert boss.reply(number)["matches"] == 1
    assert len(rig.rows("SELECT * FROM ledger")) == 2


def test_a_void_result_is_an_event_and_shows_everywhere(rig, boss, ann, bob):
    match = rig.start(ann, bob, rated=True)
    assert boss.refused("void", match=match) == "forbidden"
    play(match, [ann, bob], A_WIN)
    ann.ask("replay", match=match, ply=5)
    log = rig.rows("SELECT data FROM events ORDER BY seq")
    assert boss.ask("void", match=match, reason="engine")["players"] == 2
    assert boss.ask("void", match=match, reason="again")["players"] == 0
    assert rig.rows("SELECT data FROM events ORDER BY seq") == [
        *log,
        ('[{"t":"voided","reason":"engine"}]',),
    ]
    void = {"scores": [0, 0], "reason": "void", "detail": "engine"}
    (line,) = ann.ask("history", player="ann", opponent="bob", ending="void")["matches"]
    assert (line["result"], line["rated"]) == (void, False)
    record = ann.ask("record", match=match)
    assert (record["result"], len(record["moves"])) == (void, 5)
    assert ann.ask("replay", match=match, ply=5)["state"]["result"] == void
    (score,) = ann.ask("tally", player="ann")["games"]
    assert (score["wins"], score["other"]) == (0, 1)
    assert ann.ask("ratings", game="tictactoe")["ratings"] == []
    ann.ask("rematch", match=match)
    bob.ask("rematch", match=match)
    assert ann.events("state")[-1]["seats"][0]["rating"] == 1500


def test_a_failed_write_voids_nothing(make_rig):
    rig = make_rig()
    matches, boss = hold(rig, season(1, 4)), rig.client(operator=rig.server.operator_token)
    before, rig.store.broken = books(rig), True
    assert boss.refused("void", match=matches[0]) == "unavailable"
    rig.store.broken = False
    assert books(rig) == before
    assert boss.ask("void", match=matches[0])["players"]


def test_a_void_game_counts_for_nobody_in_a_tournament_live_or_over(rig, boss):
    hall = Hall(rig, ["ann", "bob", "cat"], pairs=False)
    first = hall.live[0]
    hall.decide(first, earlier_name_wins(*first["players"]))
    assert sum(hall.column("score").values()) == 1
    boss.ask("void", match=first["match"])
    assert sum(hall.column("score").values()) == 0
    hall.finish(earlier_name_wins)
    scores = hall.column("score")
    rig.wait(1)
    assert hall.column("score") == scores
    assert sum(scores.values()) == 2
    won = [each for each in hall.pairings if each["match"] and each["match"] != first["match"]]
    boss.ask("void", match=won[0]["match"])
    (line,) = boss.ask("tournaments")["tournaments"]
    assert line["winners"] == [min(won[1]["players"])]
