"""Chance, simultaneous moves, races, many seats and solo games, with no special case for any."""

import random

import pytest

from plyground import Turn, ask, load_agent, registry
from plyground_plugins.games.set.cards import flaws


def claims(state, right=True):
    return [move for move in state["legal"] if bool(flaws(move.split("+"))) != right]


def table_of(rig, count):
    return [rig.client(f"player{seat}") for seat in range(count)]


@pytest.mark.parametrize("name", sorted(registry.working("game")))
def test_every_game_is_played_across_a_restart_stored_and_rated_or_scored(rig, name):
    rng, game = random.Random(1), registry.load_game(name)
    # Random moves never solve a puzzle.
    solver = load_agent("best:level=1", game) if name in ("sliding", "sudoku") else None
    seats = game.seats
    players = table_of(rig, seats)
    match = rig.start(*players, game=name, rated=True)
    for turn in range(10_000):
        states = [player.state(match) for player in players]
        if states[0]["result"]:
            break
        if turn == 3:
            rig.restart()
            players = table_of(rig, seats)
            assert [player.state(match) for player in players] == states
        seat = rng.choice(states[0]["movers"])
        players[seat].inbox.clear()
        view, legal = states[seat]["view"], states[seat]["legal"]
        move = ask(solver, Turn(game, seat, view, legal)).move if solver else rng.choice(legal)
        players[seat].ask("move", match=match, seq=states[seat]["seq"], move=move)
    (stored,) = players[0].ask("history")["matches"]
    assert stored["result"] == states[0]["result"]
    assert stored["result"]["reason"] == "rules"
    last = players[0].ask("replay", match=match, ply=stored["plies"])["state"]
    assert last["view"] == states[0]["view"]
    ladder = players[0].ask("ratings", game=name)
    assert len(ladder["ratings" if seats > 1 else "scores"]) == seats


def test_all_seats_submit_at_the_same_instant_and_every_move_counts(rig, ann, bob):
    match = rig.start(ann, bob, game="dilemma", clock=[60, 1])
    for _ in range(10):
        seq = ann.state(match)["seq"]
        sent = [(p, p.post("move", match=match, seq=seq, move="cooperate")) for p in (ann, bob)]
        assert [player.reply(number)["t"] for player, number in sent] == ["ok", "ok"]
    assert ann.state(match)["result"]["scores"] == [30, 30]


def test_a_move_for_a_round_that_is_over_does_not_count_in_the_next(rig, ann, bob):
    match = rig.start(ann, bob, game="rps")
    seq = ann.state(match)["seq"]
    ann.move(match, "rock")
    bob.move(match, "rock")
    for player in (ann, bob):
        assert player.refused("move", match=match, seq=seq, move="paper") == "stale"


def test_simultaneous_movers_each_spend_their_own_time(rig, ann, bob):
    match = rig.start(ann, bob, game="rps", clock=[60, 1])
    rig.wait(2)
    ann.move(match, "rock")
    assert (bob.state(match)["clocks"], bob.state(match)["running"]) == ([59_000, 58_000], [1])
    rig.wait(3)
    bob.move(match, "rock")
    assert (bob.state(match)["clocks"], bob.state(match)["running"]) == ([59_000, 56_000], [0, 1])


def set_table(rig, players, fits):
    """A game of SET whose first deal has sets that suit a test."""
    host = rig.client(players[0].name, operator=rig.server.operator_token)
    for seed in range(100):
        match = rig.start(
            host, *players[1:], game="set", options={"seats": len(players)}, seed=seed
        )
        if found := fits([set(move.split("+")) for move in claims(host.state(match))]):
            return match, found
    raise AssertionError("no deal suits")


def test_a_claim_on_cards_just_gone_costs_nothing_and_one_on_other_cards_counts(rig):
    def apart(sets):
        return next(([a, b] for a in sets for b in sets if not a & b), None)

    players = table_of(rig, 3)
    match, pair = set_table(rig, players, apart)
    one, other = ("+".join(sorted(cards)) for cards in pair)
    seq = players[0].state(match)["seq"]
    sent = [
        (player, player.post("move", match=match, seq=seq, move=move))
        for player, move in zip(players, (one, one, other), strict=True)
    ]
    assert [player.reply(number).get("code") for player, number in sent] == [None, "stale", None]
    assert players[1].refused("move", match=match, seq=seq, move="no+such+cards") == "illegal"
    assert players[0].state(match)["view"]["points"] == [1, 0, 1]
    players[1].move(match, claims(players[1].state(match), right=False)[0])
    assert players[0].state(match)["view"]["points"] == [1, -1, 1]


def test_a_race_has_one_deadline_no_increment_and_no_first_move_abort(rig, ann, bob):
    match = rig.start(ann, bob, game="set", clock=[100, 30], rated=True)
    rig.wait(70)
    ann.move(match, claims(ann.state(match))[0])
    assert bob.state(match)["clocks"] == [30_000, 30_000]
    assert bob.refused("abort", match=match) == "forbidden"
    rig.restart()
    rig.wait(10)
    bob = rig.client("bob")
    rig.wait(29)
    assert bob.state(match)["result"] is None
    rig.wait(1)
    result = bob.state(match)["result"]
    assert (result["reason"], result["scores"]) == ("timeout", [1, 0])


@pytest.mark.parametrize("reason", ["timeout", "resign"])
def test_a_match_that_is_cut_short_shows_its_final_view_only_at_its_end(rig, ann, bob, reason):
    match = rig.start(ann, bob, game="sudoku", options={"seats": 2}, clock=[2, 0])
    ann.move(match, ann.state(match)["legal"][0])
    assert bob.state(match)["view"]["solution"] is None
    bob.ask("resign", match=match) if reason == "resign" else rig.wait(2)
    end = bob.state(match)
    assert (end["result"]["reason"], len(end["view"]["solution"])) == (reason, 81)
    rig.restart()
    replay = [rig.client("bob").ask("replay", match=match, ply=ply)["state"] for ply in (1, 2)]
    assert [state["view"]["solution"] for state in replay] == [None, end["view"]["solution"]]


def test_play_goes_on_when_one_of_three_forfeits(rig):
    first, second, third = players = table_of(rig, 3)
    match = rig.start(*players, game="pig", options={"seats": 3}, clock=[10, 0])
    for player in players:
        player.move(match, "hold")
    rig.wait(10)
    state = third.state(match)
    assert (state["result"], state["out"], state["movers"]) == (None, [0], [1])
    assert state["clocks"] == [0, 10_000, 10_000]
    assert first.refused("resign", match=match) == "over"
    assert second.refused("takeback", match=match) == "forbidden"
    rig.restart()
    second, third = rig.client("player1"), rig.client("player2")
    rig.wait(1)
    second.move(match, "hold")
    assert third.state(match)["clocks"] == [0, 9000, 10_000]
    second.ask("resign", match=match)
    record = third.ask("record", match=match)
    assert (
        record["result"]["scores"][2]
        > record["result"]["scores"][1]
        > record["result"]["scores"][0]
    )
    assert [(each["seat"], each["reason"]) for each in record["forfeits"]] == [
        (0, "timeout"),
        (1, "resign"),
    ]


def test_one_absentee_does_not_call_off_a_match_that_others_are_playing(rig):
    first, second, third = players = table_of(rig, 3)
    match = rig.start(*players, game="pig", options={"seats": 3})
    first.move(match, "hold")
    second.move(match, "hold")
    third.leave()
    rig.wait(60)
    assert (first.state(match)["result"], first.state(match)["out"]) == (None, [2])


def test_a_player_may_leave_a_larger_table_before_it_starts(rig):
    host, early, *others = table_of(rig, 4)
    match = rig.start(host, early, game="pig", options={"seats": 3})
    early.ask("abort", match=match)
    assert [table["players"][1] for table in host.events("table")] == ["player1", None]
    assert [other.ask("join", match=match)["seat"] for other in others] == [1, 2]


def test_a_seek_fills_a_table_of_any_size(rig):
    players = table_of(rig, 4)
    for player in players:
        player.ask("seek", game="pig", options={"seats": 3})
    assert [len(player.events("paired")) for player in players] == [1, 1, 1, 0]


def test_chance_is_committed_with_the_move_that_caused_it(rig, ann, bob):
    match = rig.start(ann, bob, game="pig")
    seq = ann.state(match)["seq"]
    assert ann.move(match, "roll")["seq"] == seq + 1
    assert [played["seat"] for played in bob.state(match)["last"]] == [0, -1]


def test_a_batch_is_applied_all_or_none_and_once(rig, ann):
    match = rig.start(ann, game="runner")
    move = {"match": match, "seq": ann.state(match)["seq"], "move": "right"}
    assert ann.refused("move", **move, then=["right", "fly"]) == "illegal"
    seq = ann.ask("move", **move, then=["right", "idle"])["seq"]
    assert ann.ask("move", **move, then=["right", "idle"])["seq"] == seq
    assert ann.refused("move", **move, then=["left"]) == "stale"
    moves = ann.ask("record", match=match)["moves"]
    assert [each["move"] for each in moves if each["seat"] == 0] == ["right", "right", "idle"]


def test_a_solo_game_has_a_table_of_best_scores_for_each_set_of_options(rig, ann, bob):
    def run(player, ticks, **terms):
        match = rig.start(player, game="runner", options={"length": 24}, **terms)
        player.move(match, "idle", then=["right"] * ticks + ["idle"] * 600)
        return player.state(match)["result"]["scores"][0]

    best, _, second = run(ann, 12), run(ann, 0), run(bob, 6)
    assert run(bob, 18, private=True) > best > second
    run(rig.client(), 18)
    run(rig.client("cat", operator=rig.server.operator_token), 18, seed=1)
    table = bob.ask("ratings", game="runner", options={"length": 24})["scores"]
    assert [(row["name"], row["score"]) for row in table] == [("ann", best), ("bob", second)]
    assert bob.ask("ratings", game="runner")["scores"] == []


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"game": "pig", "options": {"seats": 7}}, "'seats' must be a whole number from 2 to 6"),
        ({"game": "pig", "options": {"seats": True}}, "'seats' must be"),
        ({"game": "pig", "seats": ["me", "open", "open"]}, "option seats"),
        ({"game": "rps", "options": {"payoffs": [[1, 2]]}}, "'payoffs' must be"),
        ({"game": "minesweeper", "options": {"level": "hard"}}, "beginner, intermediate, expert"),
    ],
)
def test_wrong_terms_name_the_field_and_what_is_allowed(ann, terms, words):
    assert ann.refused("create", **terms) == "bad_request"
    assert words in ann.complaint


def test_a_rated_match_cannot_be_dodged_after_seeing_the_deal(rig, ann, bob):
    casual, rated = (rig.start(ann, bob, game="kuhn", rated=each) for each in (False, True))
    bob.ask("abort", match=casual)
    ann.move(rated, "bet")
    assert bob.refused("abort", match=rated) == "forbidden"
    bob.leave()
    rig.wait(60)
    assert ann.state(rated)["result"]["scores"] == [1, 0]


def test_a_player_who_never_saw_the_deal_loses_nothing(rig, ann, bob):
    match = rig.start(ann, game="kuhn", rated=True)
    ann.leave()
    bob.ask("join", match=match)
    rig.wait(60)
    assert bob.state(match)["result"]["reason"] == "aborted"


def test_a_solo_game_that_is_given_up_keeps_its_score(make_rig):
    class Plain(type(registry.load_game("runner"))):
        def forfeit(self, state, seat):
            return None

    rig = make_rig({"plain": Plain})
    ann = rig.client("ann")
    match = rig.start(ann, game="plain")
    ann.move(match, "right", then=["right"] * 11)
    ann.ask("resign", match=match)
    assert ann.state(match)["result"]["scores"][0] > 0
