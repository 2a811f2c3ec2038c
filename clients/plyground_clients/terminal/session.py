"""`play` in the terminal, from the first question to the last rematch."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from plyground import BadInput, Connection, PlygroundError
from plyground.address import Address, Local
from plyground.protocol import Abort, GameInfo, Games, Join, Record, RecordPage, Seek
from plyground_clients import advice, lineup, wording
from plyground_clients.accounts.login import advising
from plyground_clients.bot.failure import Failure
from plyground_clients.lineup import COMPUTER, OPEN, Wishes
from plyground_clients.party import Party, sign_in
from plyground_clients.terminal import questions
from plyground_clients.terminal.console import Console
from plyground_clients.terminal.meeting import meet
from plyground_clients.terminal.sitting import Sitting

_GOODBYE_SECONDS = 2.0


def play_in_terminal(address: Address, wishes: Wishes) -> None:
    def connect(name: str | None, index: int) -> Connection:
        listener = console.listener(index)
        with advising(address, name):
            return Connection(address, name, text=True, reconnect=True, listener=listener)

    def report(failure: Failure) -> None:
        console.say(str(failure))

    name = wishes.names[0] if wishes.names else None
    with (
        Console() as console,
        sign_in(connect, address, name) as me,
        closing(Party(address, me, connect, wishes.names[1:], wishes.seed, report)) as party,
    ):
        Session(console, party, address).run(wishes)


class Session:
    def __init__(self, console: Console, party: Party, address: Address) -> None:
        self._console, self._party, self._me, self._address = console, party, party.me, address
        self._is_remote = not isinstance(address, Local)
        self._is_onlooker = False
        self._games = self._me.call(Games())

    def run(self, wishes: Wishes) -> None:
        if wishes.game is not None:
            lineup.find_game(wishes.game, self._games)
        if wishes.watch is not None:
            self._is_onlooker = True
            self._enter(wishes.watch)
        elif wishes.join is not None:
            if wishes.join not in self._me.live:
                self._me.call(Join(wishes.join))
            self._enter(wishes.join)
        elif unfinished := self._match_to_resume(wishes):
            self._enter(unfinished)
        else:
            self._begin(wishes)

    def _enter(self, match: str) -> None:
        record = self._me.call(Record(match))
        if record.started is None and record.result is None:
            self._console.say("Waiting for the table to fill.")
        if match in self._me.live:
            self._party.reunite(match)
        self._play(lineup.find_game(record.game, self._games), match)

    def _match_to_resume(self, wishes: Wishes) -> str | None:
        records = [self._me.record(match) for match in self._me.live]
        records = [record for record in records if wishes.game in (None, record.game)]
        records.sort(key=lambda record: record.started or 0, reverse=True)
        if not records:
            if wishes.resume:
                raise BadInput(f"{self._me.name} has no unfinished match here")
            return None
        if self._console.interactive and not (wishes.resume and len(records) == 1):
            menu = [*(f"Resume {self._describe(record)}" for record in records), "Start a new one"]
            chosen = self._console.choose("You have an unfinished match.", menu)
            return records[chosen].match if chosen < len(records) else None
        # A script is not asked, since its lines must mean the same whatever was left over.
        if wishes.resume or (self._is_remote and wishes.seekable):
            return records[0].match
        self._console.say(f"Unfinished: {self._describe(records[0])}. --resume takes it up.")
        return None

    def _describe(self, record: RecordPage) -> str:
        title = lineup.find_game(record.game, self._games).title
        players = " vs ".join(name or "an empty seat" for name in record.players)
        return f"{title}, {players}, after {wording.counted(len(record.moves), 'move')}"

    def _begin(self, wishes: Wishes) -> None:
        console = self._console
        if wishes.game is not None:
            game = lineup.find_game(wishes.game, self._games)
        else:
            games = self._games.games
            game = games[console.choose("Which game?", [each.title for each in games])]
            if len(game.sides) > 1 and not wishes.opponents:
                wishes = questions.ask_opponent(console, wishes, game, self._is_remote)
        if self._is_remote and wishes.seekable and len(game.sides) > 1:
            seek = Seek(game.name, options=wishes.options, clock=wishes.clock, rated=wishes.rated)
            self._play(game, meet(console, self._me, game, seek))
        else:
            self._host(game, lineup.fill_seats(wishes, game, OPEN if self._is_remote else COMPUTER))

    def _host(self, game: GameInfo, wishes: Wishes) -> None:
        players = [wishes.me, *wishes.opponents]
        lineup.check_agents(wishes, game)
        if self._console.interactive:
            wishes = questions.ask_side(self._console, wishes, game)
        table = self._party.table(wishes, game)
        while True:
            match = self._me.call(table).match
            if any(player == OPEN or player.startswith("@") for player in players):
                self._show_how_to_join(match)
            self._play(game, match, is_host=True)
            # People agree on a rematch, but whoever only watches has to open a new table.
            if not (self._console.interactive and self._console.confirm("Play again?", False)):
                return
            table.seats = table.seats and table.seats[1:] + table.seats[:1]

    def _play(self, game: GameInfo, first: str, is_host: bool = False) -> None:
        """Sit through a match and its rematches."""
        party = self._party
        match: str | None = first
        while match:
            sitting = Sitting(self._console, game, match, party.people, party.bot_names)
            with self._leaving(match, sitting):
                party.remember(match)
                if is_host and match == first:
                    party.sit_down(match)
                match = sitting.run()

    @contextmanager
    def _leaving(self, match: str, sitting: Sitting) -> Iterator[None]:
        """However a sitting ends, leave nobody waiting at a table, and say how to come back."""
        try:
            yield
        finally:
            state = sitting.state
            if state is None and match not in self._me.live and not self._is_onlooker:
                with suppress(PlygroundError, TimeoutError):
                    self._me.send(Abort(match)).result(_GOODBYE_SECONDS)
                self._party.forget(match)
            elif state and state.result:
                self._party.forget(match)
            elif state and state.seat is not None and not self._me.guest:
                command = advice.command(self._address, "play", "--resume", name=self._me.name)
                self._console.say(f"The match is not over. To come back: {command}")

    def _show_how_to_join(self, match: str) -> None:
        address = advice.for_others(self._address)
        where = " on this machine" if isinstance(address, Local) else ""
        self._console.say(
            f"The table is open. Others{where} can sit down with:",
            f"  {advice.command(address, 'play', '--join', match, name='NAME')}",
        )
