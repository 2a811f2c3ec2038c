"""A person plays a tournament in the terminal, one game after another."""

from contextlib import suppress

from plyground import Connection, Disconnected, Dropped, Resumed
from plyground._common import standings
from plyground.address import Address
from plyground.protocol import Enter, Games, Scoreboard, Standings, State, Tournament
from plyground_clients import advice, lineup
from plyground_clients.terminal.console import Arrival, Console, Leave
from plyground_clients.terminal.sitting import Sitting
from plyground_clients.tournament import report
from plyground_clients.tournament.following import sign_in


def play_tournament(address: Address, tournament: str, name: str | None) -> None:
    with Console() as console, sign_in(address, name, console.listener(0)) as me:
        me.call(Enter(tournament))
        try:
            console.say(report.as_text(_play_all(console, me, tournament)))
        except (Leave, KeyboardInterrupt):
            back = advice.command(address, "tournament", "play", tournament, name=name)
            console.say(f"You are still entered. To come back: {back}")
            raise


def _play_all(console: Console, me: Connection, tournament: str) -> Scoreboard:
    """Return the standings once the user has no more games to play."""
    games, played, is_waiting = me.call(Games()), set[str](), False
    while True:
        with suppress(Disconnected):  # if it is for good, the console hears of it
            board = me.call(Standings(tournament)).standings
            now = board.tournament
            mine = {each.match for each in board.live if each.match and me.name in each.players}
            if match := min(mine - played, default=None):
                console.say("", f"{now.name}. {standings.progress(now)}.")
                Sitting(console, lineup.find_game(now.game, games), match, [me]).run()
                played.add(match)
                is_waiting = False
                continue
            if now.status == "over" or me.name not in now.entrants:
                return board
            if not is_waiting:
                console.say("", report.as_text(board), "", f"Waiting as {me.name} for a game.")
                is_waiting = True
        _await_news(console)


def _await_news(console: Console) -> None:
    while True:
        match console.next(typing=console.interactive):
            case Arrival(_, State() | Tournament() | Resumed()):
                return
            case Arrival(_, Dropped(reason=reason, final=True)):
                raise Disconnected(reason)
            case Arrival(_, Dropped()):
                console.say("Connection lost. Trying again.")
            case "q" | "quit" | "exit":
                raise Leave
            case str():
                console.say("Still waiting. Type quit to leave.")
