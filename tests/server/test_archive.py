from plyground.wire import MAX_FRAME
from tests.server.rig import A_WIN, play


def test_history_is_newest_first_in_pages_and_can_be_filtered(rig, ann, bob, cat):
    games = [(bob, "tictactoe"), (cat, "othello"), (bob, "othello")]
    matches = [rig.start(ann, other, game=game) for other, game in games]
    rig.start(ann, bob)
    for match in matches:
        ann.ask("resign", match=match)

    def listed(**filters):
        page = cat.ask("history", **filters)
        return [matches.index(each["match"]) for each in page["matches"]], page["next"]

    assert listed() == ([2, 1, 0], None)
    first, following = listed(limit=2)
    assert (first, listed(before=following)) == ([2, 1], ([0], None))
    assert listed(player="BOB")[0] == [2, 0]
    assert listed(player="bob", game="othello")[0] == [2]
    assert cat.refused("history", game="otello") == "not_found"
    newest = cat.ask("history")["matches"][0]
    assert (newest["players"], newest["result"]["scores"]) == (["ann", "bob"], [0, 1])


def test_replay_gives_each_position_as_it_was_seen(rig, ann, bob, cat):
    match = rig.start(ann, bob, clock=[60, 1])
    cat.ask("watch", match=match)
    play(match, [ann, bob], A_WIN)
    seen = cat.events("state")
    rig.restart()
    cat = rig.client("cat")
    for ply, state in enumerate(seen):
        again = cat.ask("replay", match=match, ply=ply)["state"]
        for field in ("view", "movers", "last", "clocks", "result", "seq", "ply"):
            assert again[field] == state[field], (ply, field)
    assert len(seen) == 6
    assert cat.refused("replay", match=match, ply=6) == "bad_request"
    assert cat.refused("replay", match=match, ply=1, seat=2) == "bad_request"
    cat.ask("watch", match=match)
    assert cat.state(match) == seen[-1]


def test_a_long_record_comes_in_pages_that_fit_a_frame(rig, ann, bob):
    match = rig.start(
        ann, bob, game="checkers", position="B:WK32:BK1", options={"auto_draw": False}
    )
    moves = ["1-5", "32-28", "5-1", "28-32"] * 75
    for ply, move in enumerate(moves):
        (ann, bob)[ply % 2].move(match, move, thought="x" * 4000)
    assert len(moves) * 4000 > MAX_FRAME
    read, after = [], 0
    while after is not None:
        page = ann.ask("record", match=match, after=after)
        read, after = read + [each["move"] for each in page["moves"]], page["next"]
    assert read == moves
