"""Holds all that the clients asked and heard against what the database says in the end."""

import re
from collections import Counter, defaultdict

import msgpack
import msgspec
import pytest

from plyground_server.match.events import Ended, Moved, Sat
from plyground_server.match.match import Match
from plyground_server.storage import logs
from tests.server.simulation.visitors import NAMES, OPERATOR, token_of
from tests.server.simulation.world import require


def plain(value):
    return msgpack.unpackb(msgspec.msgpack.encode(value))


class Story:
    """A stored match, replayed entry by entry."""

    def __init__(self, log, game):
        self.log, self.game = log, game
        match = Match(number=log.number, id=log.id, opened=log.opened, game=game)
        self.at = {entry.seq: match.replay([entry]).draft() for entry in log.entries}
        self.match, self.events = match, [e for entry in log.entries for e in entry.events]
        named = {each.name for each in (*log.opened.invited, log.opened.creator) if each}
        self.members = named | {e.occupant.player.name for e in self.events if isinstance(e, Sat)}

    def seat_of(self, name):
        return self.match.names.index(name) if name in self.match.names else None

    def moves_for(self, seat):
        """Each move as the rules let a seat know it."""
        told, state = [], self.match.start
        for _, event in self.match.line:
            if isinstance(event, Moved):
                told.append(self.game.announce(state, event.seat, event.move, seat))
            state = self.match.after(state, event)
        return told


def read_stories(world, stories):
    """Bring `stories` up to date with the database, and return them."""
    game_of = world.machines[0].server.catalogue.game_of
    lengths = 'SELECT id, count(*) FROM matches JOIN events ON "match" = number GROUP BY id'
    with world.engine.connect() as connection:
        for name, length in world.rows(lengths):
            if name not in stories or len(stories[name].at) != length:
                log = logs.read(connection, name)
                stories[name] = Story(log, game_of(log.opened))
    return stories


def check_results(world, stories):
    for story in stories.values():
        require(sum(isinstance(e, Ended) for e in story.events) == 1, "one result", story.log)
        require(list(story.at) == [*range(1, len(story.at) + 1)], "one result", story.log)
    played = {s.log.number: s.match for s in stories.values() if s.match.started}
    stored = world.rows('SELECT "match", reason FROM results ORDER BY 1')
    wanted = sorted((number, match.result.reason) for number, match in played.items())
    require(stored == wanted, "one result", set(map(tuple, stored)) ^ set(wanted))
    billed = Counter(match.opened.billing for match in played.values() if match.opened.billing)
    require(set(billed.values()) <= {1}, "one result", billed)


def check_ledger(world, stories):
    rated = [s.match for s in stories.values() if s.match.opened.rated and s.match.started]
    counted = [match for match in rated if match.result.reason not in ("aborted", "void")]
    games = Counter((each.account, m.opened.game) for m in counted for each in m.occupants)
    chains = defaultdict(list)
    for account, game, before, after in world.rows(
        "SELECT account, game, before, after FROM ledger JOIN results ON serial = result"
        " ORDER BY serial"
    ):
        chains[account, game].append((before, after))
    ladder = world.rows("SELECT account, game, rating, games FROM ratings WHERE games > 0")
    require({(a, g): count for a, g, _, count in ladder} == games, "the ledger sums", ladder, games)
    for account, game, rating, count in ladder:
        befores, afters = zip(*chains[account, game], strict=True)
        is_chain = [*befores, rating] == pytest.approx([1500, *afters])
        require(is_chain and len(afters) == count, "the ledger sums", befores, afters, rating)


def check_replies(world, stories, visitors):
    columns = ["data FROM events", "claim FROM matches", "claim FROM tournaments"]
    columns += ["ban_reason FROM accounts", "mute_reason FROM accounts"]
    texts = [text for each in columns for (text,) in world.rows(f"SELECT {each}") if text]
    stored, excused, refused = Counter(re.findall(r"<\w+ \d+>", " ".join(texts))), set(), {}
    for visitor in visitors:
        for _, t, fields, replies in visitor.asked.values():
            is_due = visitor.is_connected
            require(is_due <= len(replies) <= 1, "one reply", visitor.name, t, fields, replies)
            mark = fields.get("thought") or fields.get("key") or fields.get("reason")
            if replies and replies[0]["t"] == "ok":
                is_there = _is_stored(stories, visitor.name, t, fields, replies[0], stored)
                require(is_there, "acknowledged is stored", t, fields, replies)
            if replies and "may or may not" not in replies[0].get("message", "may or may not"):
                refused[mark] = t, fields, replies
            else:
                excused.add(mark)
    for mark, count in stored.items():
        require(count == 1, "stored once", mark)
        require(mark in excused, "refused is not stored", refused.get(mark))


def _is_stored(stories, name, t, fields, reply, marks):
    story = stories.get(fields.get("match") or reply.get("match"))
    match t:
        case "move":
            first = reply["seq"] in story.at and story.log.entries[reply["seq"] - 1].events[0]
            wanted = story.seat_of(name), fields["move"], fields["seq"]
            return isinstance(first, Moved) and (first.seat, first.move, first.cited) == wanted
        case "create" | "organise":
            return fields["key"] in marks and (story or t == "organise")
        case "join":
            return name in story.members
        case "void" | "halt":
            return story.match.result.reason == {"void": "void", "halt": "aborted"}[t]
    return reply.get("seq") is None or reply["seq"] in story.at


def check_states(world, stories, visitors):
    """Each state is the log's at that seq, as the receiver's own seat may know it."""
    for visitor in visitors:
        newest = {}
        for tick, _, message in visitor.heard:
            state = message if message["t"] == "state" else message.get("state")
            story = stories.get((state or message).get("match"))
            is_live = story and tick < world.ended[story.log.id]
            seat = story and story.seat_of(visitor.name)
            if message["t"] == "state":
                name, seq = state["match"], state["seq"]
                require(seq >= newest.get(name, 0), "seq never goes back", visitor.name, state)
                require(seq in story.at, "the log replays", state)
                newest[name], then = seq, story.at[seq]
                scores = state["result"] and tuple(state["result"]["scores"])
                told = state["ply"], tuple(state["movers"]), scores, state["offers"]
                ending = then.result and then.result.scores
                truth = then.ply, then.movers, ending, plain(then.offers)
                require(told == truth, "the log replays", told, truth)
            elif state and is_live and story.game.secret:
                then = story.match.positions()[state["ply"]]
            else:
                then = None
            if then:
                view = plain(story.game.view(then.state, seat))
                require((state["seat"], state["view"]) == (seat, view), "no secret view", state)
            if is_live and story.game.secret and (state or "moves" in message):
                moves = [each["move"] for each in (state["last"] if state else message["moves"])]
                end = state["ply"] if state else len(moves)
                allowed = story.moves_for(seat)[end - len(moves) : end]
                require(moves == allowed, "no secret move", visitor.name, moves, allowed)


def check_secrets(world, stories, visitors):
    """Wherever in a message they might be."""
    for name in [*NAMES, OPERATOR]:
        # Each secret, with its kind and the tick from which it is none.
        never = float("inf")
        tokens = [token_of(each) for each in [*NAMES, OPERATOR] if each != name]
        kept = dict.fromkeys(tokens + world.operator_tokens, ("token", never))
        for match, story in stories.items():
            opened, end = story.log.opened, world.ended[match]
            if opened.key:
                kept[opened.key] = "key", end
            if opened.private and name not in {*story.members, OPERATOR}:
                kept[match] = "match", never
            for event in story.events if opened.rated or story.game.secret else ():
                if isinstance(event, Moved) and event.thought and name not in event.thought:
                    kept[event.thought] = "thought", end
        finder = re.compile("|".join(map(re.escape, kept)).encode())
        for visitor in (each for each in visitors if each.name == name):
            for tick, body, message in visitor.heard:
                for found in finder.findall(body):
                    kind, until = kept[found.decode()]
                    is_echo = kind == "match" and message["t"] == "error"
                    require(tick > until or is_echo, f"no secret {kind}", name, found, message)
