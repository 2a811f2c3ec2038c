import itertools
import json
import random

import pytest

from tests.server.rig import A_WIN, play

YEAR = 365.25 * 86400
NAMES = ["Ann", "Bob", "Zoë", "?"]


@pytest.fixture
def operator(rig):
    return rig.client(operator=rig.server.operator_token)


def record(*names, moves="", game="tictactoe", **fields):
    played = [{"seat": ply % 2, "move": move} for ply, move in enumerate(moves.split())]
    players = [{"name": name} for name in names or "AB"]
    return {"game": game, "version": 1, "players": players, "moves": played, **fields}


def packed(*records):
    return json.dumps([each if isinstance(each, list) else [each, 0] for each in records]).encode()


def admit(operator, *records):
    return operator.ask("import", data=packed(*records))["records"]


def everything(client, **filters):
    found, before = [], None
    while True:
        page = client.ask("history", limit=7, before=before, **filters)
        found, before = found + page["matches"], page["next"]
        if before is None:
            return found


def outcome(match, player):
    scores, names = match["result"]["scores"], [name.lower() for name in match["players"]]
    if match["result"]["reason"] in ("aborted", "unfinished"):
        return "other"
    own = scores[names.index(player.lower()) if player else 0]
    return "loss" if own < max(scores) else "win" if scores.count(own) == 1 else "draw"


def fits(match, player, opponent, result, since, until, **exact):
    names = [name.lower() for name in match["players"]]
    told = {**match, "ending": match["result"]["reason"]}
    return (
        all(name is None or name.lower() in names for name in (player, opponent))
        and all(value in (None, told[key]) for key, value in exact.items())
        and result in (None, outcome(match, player))
        and (since or -1e12) <= match["ended"] < (until or 1e12)
    )


def test_every_mix_of_filters_finds_what_a_plain_scan_finds(rig, operator, ann, bob, cat):
    rng, records = random.Random(1), []
    for index in range(60):
        seats = rng.choice([2, 2, 3])
        terms = {"game": "pig", "options": {"seats": 3}} if seats == 3 else {}
        result = {
            "scores": rng.choices([0, 1], k=seats),
            "reason": rng.choice(["recorded", "resign"]),
        }
        terms |= {"result": result if index % 7 else None, "ended": rng.randint(-99, 40) * YEAR + 1}
        records.append(record(*rng.sample(NAMES, seats), tags={"n": str(index)}, **terms))
    assert all(each["added"] for each in admit(operator, *records))
    for rated, private, rival in itertools.product((False, True), (False, True), (bob, cat)):
        play(rig.start(ann, rival, rated=rated, private=private), [ann, rival], A_WIN)
    three = rig.start(bob, cat, ann, game="pig", options={"seats": 3}, private=True)
    for player in (cat, bob):
        player.ask("resign", match=three)
    stored = everything(operator)
    assert len(stored) == 69
    assert [each["ended"] for each in stored] == sorted((m["ended"] for m in stored), reverse=True)
    choices = {
        "player": ["ann", "BOB", "zoë"],
        "opponent": ["Ann", "bob", "cat"],
        "game": ["tictactoe", "pig"],
        "result": ["win", "draw", "loss"],
        "ending": ["rules", "resign", "unfinished"],
        "since": [-50 * YEAR, 45 * YEAR],
        "until": [10 * YEAR],
        "rated": [False, True],
        "imported": [False, True],
    }
    hits = 0
    for _ in range(150):
        filters = {
            key: rng.choice(each) if rng.random() < 0.3 else None for key, each in choices.items()
        }
        if str(filters["player"]).lower() == str(filters["opponent"]).lower():
            filters["opponent"] = None
        asker = rng.choice([operator, bob, cat])
        expected = [
            match
            for match in stored
            if fits(match, **filters)
            and (not match["private"] or asker is operator or asker.name in match["players"])
        ]
        assert everything(asker, **filters) == expected, filters
        games = asker.ask("tally", **filters)["games"]
        for word, key in (
            ("win", "wins"),
            ("draw", "draws"),
            ("loss", "losses"),
            ("other", "other"),
        ):
            count = sum(outcome(match, filters["player"]) == word for match in expected)
            assert sum(game[key] for game in games) == count, filters
        hits += bool(expected)
    assert hits > 60
    found = everything(cat, player="bob", opponent="ann", result="loss", imported=False, game="pig")
    assert [each["match"] for each in found] == [three]


def test_an_imported_game_keeps_its_result_and_makes_no_account_or_rating(rig, operator):
    given = {"scores": [0, 1], "reason": "recorded"}
    games = [record("Tinsley", "?", moves="a1 b2", result=given, rated=True), record("?", "?")]
    first, second = (each["match"] for each in admit(operator, *games))
    rig.restart()
    reader = rig.client("tinsley")
    stored = reader.ask("record", match=first)
    assert (stored["result"], stored["rated"], stored["imported"]) == (given, False, True)
    assert reader.ask("replay", match=first, ply=2)["state"]["seat"] is None
    assert reader.refused("rematch", match=first) == "forbidden"
    assert reader.ask("record", match=second)["result"]["reason"] == "unfinished"
    assert (
        reader.ask("ratings", game="tictactoe")["ratings"] == reader.ask("lobby")["matches"] == []
    )


def test_importing_twice_adds_nothing_but_a_file_may_repeat_itself(rig, operator, ann, bob):
    own = rig.start(ann, bob)
    play(own, [ann, bob], A_WIN)
    records = [record(), 0], [record(), 1], record(match=own)
    first, again = admit(operator, *records), admit(operator, *records)
    assert [each["added"] for each in first + again] == [True, True] + [False] * 4
    assert [each["match"] for each in first] == [each["match"] for each in again]
    assert (first[2]["match"], len(everything(ann))) == (own, 3)


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (record(moves="a1 a1"), "move 2, 'a1', is not legal"),
        (record(moves=A_WIN + " c3"), "move 6, 'c3', is out of turn"),
        (record("A"), "1 players"),
        (record(game="tictacto"), "did you mean"),
        (record(version=2), "version 2"),
        (record(position="nonsense"), "position"),
        (record(result={"scores": [1], "reason": "rules"}), "1 scores"),
        (record(result={"scores": [1, 0], "reason": "two words"}), "no reason"),
        (record(ended=-1e11), "date"),
        (record("x" * 201, "B"), "over 200"),
        (record(tags={"Event": "x" * 200_000}), "limit"),
        (record(clocks=[2**70, 0]), "too large"),
        (record(forfeits=[{"seat": 0, "ply": 0, "reason": "resign"}]), "cannot forfeit"),
        (record(game="kuhn", key="00") | {"moves": [{"seat": -1, "move": "A"}]}, "the key gives"),
        (record(game="kuhn") | {"moves": [{"seat": -1, "move": "A"}]}, "chance move"),
        (record(players=3), "players"),
    ],
)
def test_a_bad_record_is_skipped_with_its_reason_and_the_rest_import(operator, bad, words):
    skipped, good = admit(operator, bad, record())
    assert (skipped["match"], good["added"]) == (None, True)
    assert words in skipped["reason"]


def test_a_large_import_may_come_in_parts_and_only_from_the_operator(operator, ann):
    data = packed(record())
    assert ann.refused("import", data=data) == ann.refused("prune") == "forbidden"
    assert operator.refused("import", data=b"[" * 5000) == "bad_request"
    operator.ask("import", data=data[:20], more=True)
    assert operator.ask("import", data=data[20:])["records"][0]["added"]


def test_pruning_leaves_no_trace_of_unrated_matches_and_spares_the_rest(rig, operator, ann, bob):
    tables = "matches", "events", "results", "players", "postings", "analyses", "ledger"
    play(rig.start(ann, bob, rated=True), [ann, bob], A_WIN)
    rig.start(ann, bob)
    before = [rig.rows(f"SELECT * FROM {table}") for table in tables]
    casual = rig.start(ann, bob, private=True)
    play(casual, [ann, bob], A_WIN)
    ann.ask("annotate", match=casual, analysis={"agent": "a", "verdicts": []})
    ann.ask("replay", match=casual, ply=1)
    admit(operator, *([record("?", "?"), copy] for copy in range(130)))
    assert operator.refused("prune", rated=True) == "bad_request"
    assert operator.ask("prune", player="ann")["removed"] == 1
    assert [operator.ask("prune")["removed"] for _ in range(3)] == [100, 30, 0]
    assert [rig.rows(f"SELECT * FROM {table}") for table in tables] == before
    assert ann.refused("replay", match=casual, ply=1) == "not_found"


def test_an_analysis_is_stored_by_a_player_once_the_match_is_over(rig, ann, bob, cat):
    match = rig.start(ann, bob, rated=True)
    verdict = {"ply": 2, "score": -1, "best_score": 0, "line": ["b2"], "mark": "blunder"}
    analysis = {"agent": "alphabeta", "verdicts": [verdict]}
    play(match, [ann, bob], "a1 b1")
    assert ann.refused("annotate", match=match, analysis=analysis) == "forbidden"
    bob.ask("resign", match=match)
    assert cat.ask("annotations", match=match)["analysis"] is None
    assert cat.refused("annotate", match=match, analysis=analysis) == "forbidden"
    for wrong in ({"ply": 3}, {"score": float("inf")}):
        bad = {**analysis, "verdicts": [verdict | wrong]}
        assert ann.refused("annotate", match=match, analysis=bad) == "bad_request"
    ann.ask("annotate", match=match, analysis=analysis)
    rig.restart()
    assert rig.client("cat").ask("annotations", match=match)["analysis"] == analysis
