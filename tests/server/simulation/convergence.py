"""What must hold once the faults have ended: of the clients' picture, and of the servers' own."""

from plyground_server.storage import people
from tests.server.simulation.world import require


def check_memory(world, stories):
    """Each unfinished match is in one server's memory, just as its log has it."""
    held = [match for host in world.machines for match in host.server.rooms.unfinished()]
    unfinished = [name for name, story in stories.items() if story.match.status != "over"]
    require(sorted(match.id for match in held) == sorted(unfinished), "one owner", unfinished)
    for match in held:
        for field in ("seq", "state", "turns", "offers", "line", "occupants"):
            here, there = getattr(match, field), getattr(stories[match.id].match, field)
            require(here == there, "the log replays", field, here, there)
        require(match.clock.left == stories[match.id].match.clock.left, "the log replays", match.id)
    for host in world.machines:
        require(not host.server.timebase.stopped, "time goes on")
        with world.engine.connect() as connection:
            for online in host.server.board.accounts():
                stored = people.named(connection, online.name)
                is_same = (online.ban, online.mute) == (stored.ban, stored.mute)
                require(is_same, "accounts converge", online, stored)


def check_news(world, stories, visitors):
    """Nobody is left waiting for a state, an invitation, a pairing or a tournament's end."""
    over = {name for (name,) in world.rows("SELECT id FROM tournaments WHERE summary IS NOT NULL")}
    for visitor in visitors:
        for name, story in stories.items():
            match, state = story.match, visitor.states.get(name, {})
            seated = story.seat_of(visitor.name) is not None
            if seated and match.status == "live":
                require(state.get("seq") == match.seq, "states converge", visitor.name, name, state)
            elif seated and match.started and (state or name in visitor.welcome["live"]):
                require(state.get("result"), "ends converge", visitor.name, name, state)
            elif match.status == "open" and not seated:
                invited = visitor.name in [each.name for each in match.opened.invited if each]
                require(not invited or name in visitor.tables, "invitations converge", name)
        for name in over & visitor.tournaments.keys():
            told = visitor.tournaments[name]
            has_part = visitor.name == told["organiser"]
            require(told["status"] == "over" or not has_part, "tournaments converge", told)
        _check_seeks(world, stories, visitor)


def _check_seeks(world, stories, visitor):
    wanted = {}
    for tick, t, fields, replies in visitor.asked.values():
        if t == "seek" and replies and replies[0]["t"] == "ok":
            wanted[fields["game"], fields.get("rated", False)] = tick
        elif t == "unseek":
            wanted.clear()
    for session, terms in visitor.rig.server.matchmaker.waiting():
        if session.link is visitor:
            wanted.pop((terms.name, terms.rated), None)
    for (game, rated), tick in wanted.items():
        met = (
            (opened.game, opened.rated, opened.creator, opened.billing) == (game, rated, None, None)
            and world.ended.get(name, float("inf")) > tick
            for name, story in stories.items()
            if visitor.name in story.members and (opened := story.log.opened)
        )
        require(any(met), "no seek is lost", visitor.name, game)


def check_lobbies(world, stories, visitors):
    """Every node shows the same tables, seeks and players, and they are the true ones."""
    matches = [story.match for story in stories.values() if story.match.status != "over"]
    tables = sorted((match.id, match.status, match.names) for match in matches)
    seeks = []
    for host in world.machines:
        server = host.server
        listed = sorted((match.id, match.status, match.names) for match in server.rooms.tables())
        require(listed == tables, "lobbies converge", len(listed), set(listed) ^ set(tables))
        online = sorted(session.account.name for session in server.board.everyone())
        require(online == sorted(each.name for each in visitors), "presence converges", online)
        waiting = server.matchmaker.waiting()
        seeks.append(sorted((each.account.name, terms.name) for each, terms in waiting))
    require(all(each == seeks[0] for each in seeks), "seeks converge", seeks)


def check_emptiness(world):
    """With everything finished and everyone gone, nothing is remembered."""
    for host in world.machines:
        server = host.server
        left = [*server.rooms.tables(), *server.board.everyone(), *server.board.lobby]
        left += [*server.circuit.directors, *server.matchmaker.waiting()]
        left += host.node.mirror.sessions if host.node else ()
        require(not left and not server.rooms.count(), "nothing is left", left)
