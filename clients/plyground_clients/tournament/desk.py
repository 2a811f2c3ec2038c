"""The small things that are asked about a tournament that exists."""

from msgspec.structs import asdict

from plyground._common import standings
from plyground.address import Address
from plyground.protocol import Begin, Enter, Ok, Request, Stop, Tournament, Tournaments, Withdraw
from plyground_clients import advice
from plyground_clients.printing import print_json, say
from plyground_clients.tournament import report
from plyground_clients.tournament.following import Follower, Progress
from plyground_clients.tournament.report import Outlet
from plyground_clients.wording import clean

_MOST_LISTED = 200


class Desk:
    """Close it afterwards."""

    def __init__(self, address: Address, name: str | None, out: Outlet) -> None:
        out.check()
        self._me, self._out = Follower(address, name), out

    def list_all(self) -> None:
        found: list[Tournament] = []
        before = None
        while len(found) < _MOST_LISTED:
            page = self._me.call(Tournaments(before=before))
            found += page.tournaments
            if (before := page.next) is None:
                break
        if self._out.json:
            for tournament in found:
                print_json(asdict(tournament))
        else:
            print(report.listing(found) if found else "There are no tournaments yet.")

    def show(self, tournament: str) -> None:
        self._out.show(self._me.standings(tournament))

    def follow(self, tournament: str) -> None:
        with Progress() as progress:
            for board in self._me.follow(tournament):
                if not self._out.json:
                    progress.update(board)
                elif board.tournament.status != "over":
                    Outlet(json=True).show(board)
        self._out.show(board)

    def enter(self, tournament: str) -> None:
        me = self._me.server
        self._act(tournament, Enter(tournament), f"{me.name} has entered")
        name = None if me.guest else me.name
        play = advice.command(self._me.address, "tournament", "play", tournament, name=name)
        say(f"To play: {play}")

    def withdraw(self, tournament: str, player: str | None) -> None:
        done = f"{player or self._me.server.name} has withdrawn"
        self._act(tournament, Withdraw(tournament, player), done)

    def start(self, tournament: str) -> None:
        self._act(tournament, Begin(tournament), "It has started")

    def cancel(self, tournament: str) -> None:
        self._act(tournament, Stop(tournament), "No more games will begin")

    def close(self) -> None:
        self._me.server.close()

    def _act(self, tournament: str, request: Request[Ok], done: str) -> None:
        self._me.call(request)
        board = self._me.standings(tournament)
        if self._out.json or self._out.csv:
            self._out.show(board)
        else:
            print(clean(f"{done}. {standings.progress(board.tournament)}."))
