"""An evening at a club that uses every request, and leaves something in every table."""

import json
from random import Random

from plyground import registry

PASSWORD = "correct horse battery"
NAMES = ("ann", "bob", "cat")
_IMPORTED = {
    "game": "tictactoe",
    "version": 1,
    "players": [{"name": "Old Master"}, {"name": "Zoë"}],
    "moves": [{"seat": 0, "move": "b2", "ms": 0}, {"seat": 1, "move": "a1", "ms": 0}],
    "result": {"scores": [1, 0], "reason": "recorded"},
    "started": 1e8,
    "tags": {"Event": "Long ago"},
}


def token(name):
    return f"a-token-of-{name}-s-own-choosing"


def hold(talk):
    """Return the ids of the matches and the tournament that remain."""
    _arrive(talk)
    matches = _rated_games(talk) + _tables(talk)
    tournament = _tournament(talk)
    matches += _curate(talk, matches[0])
    _solve(talk)
    _keep_order(talk, matches[1])
    return matches, tournament


def _arrive(talk):
    say = talk.say
    say("ann", "ping")
    say("ann", "lobby", "auth")
    say("ann", "hello", "version", v=0)
    say("ann", "hello", v=1, name="ann", token=token("ann"))
    say("bob", "hello", v=1, name="bob", token=token("bob"), bot=True, agent="random")
    say("cat", "hello", v=1, name="cat", token=token("cat"), scenes=True, text=True)
    say("dan", "hello", v=1, name="dan")
    say("guest", "hello", v=1, unlisted=True)
    say("op", "hello", v=1, name="op", operator="$operator")
    say("ann", "games")
    say("ann", "who")
    say("ann", "no-such-request", "bad_request")
    say("ann", "chat", text="good evening")


def _play(talk, match, players, moves):
    for index, move in enumerate(moves.split()):
        talk.move(players[index % len(players)], match, move)


def _rated_games(talk):
    say = talk.say
    say("cat", "lobby")
    say("latecomer", "hello", v=1)
    first = say("ann", "create", game="tictactoe", clock=[60, 1], rated=True, key="k")["match"]
    say("bob", "join", match=first)
    say("dan", "join", "full", match=first)
    say("cat", "watch", match=first)
    talk.wait(1)
    talk.move("ann", first, "a1")
    talk.move("ann", first, "a2", expect="stale")
    talk.move("bob", first, "a1", expect="illegal")
    talk.move("bob", first, "b1", thought={"score": 0.5, "depth": 3, "pv": ["b1", "a2"]})
    say("cat", "resign", "forbidden", match=first)
    say("bob", "draw", match=first)
    say("ann", "decline", match=first)
    say("bob", "chat", match=first, text="well played")
    _play(talk, first, ["ann", "bob"], "a2 b2 a3")
    say("cat", "unwatch", match=first)
    say("cat", "unwatch")
    say("bob", "resign", "over", match=first)
    say("ann", "rematch", match=first)
    say("bob", "rematch", match=first)
    second = talk.state("ann", first)["rematch"]
    _play(talk, second, ["bob", "ann"], "a1 b1")
    say("ann", "resign", match=second)
    return [first, second]


def _tables(talk):
    say = talk.say
    say("ann", "watch", "not_found", match="nothing")
    say("dan", "lobby")
    say("ann", "seek", game="othello", clock=[300, 3])
    talk.wait(1)
    say("ann", "unseek")
    say("dan", "unwatch")
    say("bob", "seek", game="runner", options={"number": 1})
    kept = say("ann", "create", game="tictactoe", seats=["me", "@cat"], private=True)["match"]
    say("cat", "join", match=kept)
    say("dan", "watch", "forbidden", match=kept)
    _play(talk, kept, ["ann", "cat"], "a1 b1")
    say("cat", "takeback", match=kept)
    say("ann", "takeback", match=kept)
    say("ann", "draw", match=kept)
    say("cat", "draw", match=kept)
    seats = ["@ann", "@bob", "@cat"]
    pig = say("op", "create", game="pig", options={"seats": 3}, seats=seats, seed=1)["match"]
    say("cat", "join", match=pig)
    say("cat", "abort", match=pig)
    for name in NAMES:
        say(name, "join", match=pig)
    talk.move("ann", pig, "roll")
    say("bob", "resign", match=pig, fault="crash")
    say("op", "halt", match=pig, reason="closing time")
    return [kept, pig]


def _tournament(talk):
    say = talk.say
    terms = {"game": "tictactoe", "name": "Cup", "entrants": ["me", "@bob", "@cat"], "rest": 0}
    name = say("ann", "organise", **terms)["tournament"]
    say("bob", "enter", tournament=name)
    say("cat", "withdraw", tournament=name)
    say("dan", "standings", tournament=name, follow=True)
    say("ann", "begin", tournament=name)
    talk.wait(1)
    (pairing,) = say("dan", "pairings", tournament=name)["pairings"]
    say("ann", "stop", tournament=name)
    _play(talk, pairing["match"], pairing["players"], "a1 b1 a2 b2 a3")
    talk.wait(1)
    say("dan", "tournaments")
    return name


def _curate(talk, match):
    say = talk.say
    copies = [[_IMPORTED, 0], [{**_IMPORTED, "started": 2e8}, 0]]
    kept, _ = say("op", "import", data=json.dumps(copies))["records"]
    say("op", "prune", imported=True, since=1.5e8)
    verdict = {"ply": 2, "score": -1.0, "best_score": 0.0, "line": ["b2"], "mark": "blunder"}
    say("ann", "annotate", match=match, analysis={"agent": "minimax", "verdicts": [verdict]})
    say("dan", "annotations", match=match)
    say("dan", "history", player="ann", rated=True)
    say("dan", "tally", player="ann", opponent="bob")
    say("dan", "record", match=match)
    say("cat", "replay", match=match, ply=2)
    say("dan", "ratings", game="tictactoe")
    say("dan", "ledger", player="ann", game="tictactoe")
    say("dan", "share", "forbidden", host="127.0.0.1")
    return [kept["match"]]


def _solve(talk):
    job = talk.say("dan", "solve", problem="queens", input="1", more=True)["job"]
    talk.say("dan", "feed", job=job, data="2", more=True)
    talk.say("dan", "cancel", job=job)


def _keep_order(talk, match):
    say = talk.say
    say("ann", "password", password=PASSWORD)
    say("phone", "hello", v=1, name="ann", password=PASSWORD, device="phone")
    _, second = say("ann", "tokens")["tokens"]
    say("ann", "revoke", token=second["id"])
    say("op", "issue", invitees=[{"name": each, "token": token(each)} for each in ("eve", "fay")])
    say("op", "rename", name="eve", to="Eve Adams")
    say("op", "promote", name="Eve Adams")
    say("op", "mute", name="cat", reason="noise")
    say("op", "kick", name="dan")
    say("op", "reset", name="dan")
    say("op", "ban", name="fay", reason="cheating")
    say("op", "remove", name="dan")
    say("op", "void", match=match, reason="a mouse slip")
    say("op", "accounts", containing="e")


def play_every_game(talk):
    """A few seeded moves of each. Every other one is left unfinished."""
    matches, rng = [], Random(0)
    for index, (name, game) in enumerate(sorted(registry.working("game").items())):
        players = NAMES[: game().seats]
        seats = [f"@{each}" for each in players]
        match = talk.say("op", "create", game=name, seats=seats, seed=index)["match"]
        for each in players:
            talk.say(each, "join", match=match)
        for _ in range(12):
            if movers := [each for each in players if talk.state(each, match)["legal"]]:
                talk.move(movers[0], match, rng.choice(talk.state(movers[0], match)["legal"]))
        if index % 2 and not talk.state("ann", match)["result"]:
            talk.say("ann", "resign", match=match)
        matches.append(match)
    return matches


def look_back(talk, matches, tournament):
    """Ask a server that has just opened the evening's database for all that is in it."""
    say = talk.say
    say("ann", "hello", v=1, name="ann", token=token("ann"))
    say("cat", "hello", v=1, name="cat", token=token("cat"))
    say("cat", "chat", "forbidden", text="am I still muted?")
    say("fay", "hello", "forbidden", v=1, name="fay", token=token("fay"))
    say("eve", "hello", v=1, name="eve", token=token("eve"))
    say("eve", "accounts", guests=True)
    say("eve", "history", limit=100)
    for match in matches:
        moves = say("eve", "record", match=match)["moves"]
        say("eve", "replay", match=match, ply=len(moves))
    say("eve", "annotations", match=matches[0])
    say("eve", "tally", player="ann")
    say("eve", "ratings", game="tictactoe")
    say("eve", "ledger", player="bob", game="tictactoe")
    say("eve", "tournaments")
    say("eve", "standings", tournament=tournament)
    say("eve", "pairings", tournament=tournament)
    say("phone", "hello", v=1, name="ann", password=PASSWORD)
    talk.move("ann", matches[5], talk.state("ann", matches[5])["legal"][0])
