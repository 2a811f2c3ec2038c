"""The small things that are asked about a tournament that exists."""

from msgspec.structs import asdict

from plyground import standings
from plyground.protocol import Begin, Enter, Stop, Tournament, Tournaments, Withdraw
from plyground_clients.bot.console import say
from plyground_clients.commands.flags import print_json
from plyground_clients.tournament import report
from plyground_clients.tournament.following import Follower, Progress
from plyground_clients.tournament.report import Outlet
from plyground_clients.wording import clean

_MOST_LISTED = 200


def list_all(me: Follower, json: bool) -> None:
    found: list[Tournament] = []
    before = None
    while len(found) < _MOST_LISTED:
        page = me.call(Tournaments(before=before))
        found += page.tournaments
        if (before := page.next) is None:
            break
    for tournament in found if json else ():
        print_json(asdict(tournament))
    if not json:
        print(report.listing(found) if found else "There are no tournaments yet.")


def follow(me: Follower, tournament: str, out: Outlet) -> None:
    with Progress() as progress:
        for board in me.follow(tournament):
            if not out.json:
                progress.update(board)
            elif board.tournament.status != "over":
                Outlet(json=True).show(board)
    out.show(board)


def act(me: Follower, verb: str, tournament: str, whom: str | None, out: Outlet) -> None:
    """`verb` is `enter`, `withdraw`, `start` or `cancel`."""
    name = whom or me.server.name
    request, done = {
        "enter": (Enter(tournament), f"{name} has entered"),
        "withdraw": (Withdraw(tournament, whom), f"{name} has withdrawn"),
        "start": (Begin(tournament), "It has started"),
        "cancel": (Stop(tournament), "No more games will begin"),
    }[verb]
    me.call(request)
    board = me.standings(tournament)
    if out.json or out.csv:
        out.show(board)
    else:
        print(clean(f"{done}. {standings.progress(board.tournament)}."))
    if verb == "enter":
        how = ("tournament", "--play", tournament)
        say(f"To play: {report.command(me.address, *how, name=None if me.server.guest else name)}")
