"""A match in the terminal: events in, typed lines in, requests out."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from textwrap import fill

from plyground import BadInput, Connection, Disconnected, Dropped, Refused, Resumed
from plyground.notation import find_move, list_moves
from plyground.protocol import (
    Abort,
    Chat,
    Decline,
    Draw,
    GameInfo,
    Gesture,
    Invite,
    Lobby,
    Move,
    Presence,
    Rematch,
    Resign,
    Said,
    State,
    Takeback,
    Watch,
    Who,
)
from plyground_clients import wording
from plyground_clients.terminal import typed
from plyground_clients.terminal.console import Arrival, Console, Leave
from plyground_clients.terminal.display import Display
from plyground_clients.terminal.hint import hint
from plyground_clients.terminal.seat import Seat

_MOST_LISTED = 100
_MOST_ONLINE = 2000


class Sitting:
    """The people at this keyboard, or one spectator, from a match's table to its result.

    `bots` names the opponents that run in this process, and so are sure to answer an offer.
    """

    def __init__(
        self,
        console: Console,
        game: GameInfo,
        match: str,
        people: Sequence[Connection],
        bots: Collection[str] = (),
    ) -> None:
        self._console, self._game, self._match, self._bots = console, game, match, bots
        self._seats = [Seat(connection) for connection in people]
        self._display = Display(console, game, self._seats)
        self._switched_to: Seat | None = None
        self._absent: set[str] = set()

    @property
    def state(self) -> State | None:
        """The match as the keyboard's holder sees it, or None until play starts."""
        return self._display.holder.state

    def run(self) -> str | None:
        """Return the rematch once it is agreed, or None at a result that can have none."""
        for seat in self._seats:
            seat.send(Watch(self._match))
        while True:
            happening = self._console.next(typing=self._wants_line())
            try:
                if isinstance(happening, Arrival):
                    self._hear(happening)
                else:
                    self._obey(happening)
            except (BadInput, Refused) as error:
                self._console.say(f"Sorry: {error}")
            if not self._is_settled():
                continue
            self._display.update(self._next_holder())
            state = self.state
            if state and state.result:
                if not self._display.holder.can_play_again:
                    return None
                if state.rematch:
                    return state.rematch

    def _is_settled(self) -> bool:
        """Whether every seat has caught up with the same state."""
        seqs = {seat.state.seq for seat in self._seats if seat.state}
        return len(seqs) == 1 and all(seat.settled for seat in self._seats)

    def _next_holder(self) -> Seat:
        movers = {s.state.seat or 0: s for s in self._seats if s.state and s.state.legal}
        return self._switched_to or (movers[min(movers)] if movers else self._display.holder)

    def _wants_line(self) -> bool:
        """A person may type at any time. A script is read only when the match waits for it."""
        state = self.state
        if self._console.interactive:
            is_offline = not all(seat.online for seat in self._seats)
            return state is None or is_offline or self._is_settled()
        if state is None or not self._is_settled():
            return False
        has_offered = any(state.seat in seats for seats in state.offers.values())
        if state.result:
            return not has_offered or not self._absent.isdisjoint(state.players)
        bots = {seat for seat, name in enumerate(state.players) if name in self._bots}
        if has_offered and any(bots - {*seats, *state.out} for seats in state.offers.values()):
            return False
        return bool(state.legal or self._switched_to)

    # What the server says

    def _hear(self, arrival: Arrival) -> None:
        seat = self._seats[arrival.source]
        # Every connection hears the same public news, so only the first repeats it.
        say = self._console.say if arrival.source == 0 else lambda *_: None
        match arrival.event:
            case State(match=self._match) as state:
                seat.update(state)
            case Said(name=name, text=text, match=self._match | None):
                say(wording.clean(f"<{name}> {text}"))
            case Presence(name=name, online=online) if self._is_opponent(name):
                if online == (name in self._absent):
                    self._absent ^= {name}
                    say(f"{name} is back." if online else f"{name} has left.")
            case Invite(creator=creator, game=game, match=other) if other != self._match:
                say(f"{creator} invites you to {game}. To accept, play with --join {other}")
            case Dropped(reason=reason, final=True):
                raise Disconnected(reason)
            case Dropped():
                seat.online = False
                say("Connection lost. Trying again; a move typed now will be sent.")
            case Resumed():
                seat.online = True
                say("Connection restored.")
                try:
                    seat.flush()
                finally:
                    seat.send(Watch(self._match))

    def _is_opponent(self, name: str) -> bool:
        ours = [*self._bots, *(seat.connection.name for seat in self._seats)]
        return self.state is not None and name in self.state.players and name not in ours

    # What the user types

    def _obey(self, line: str) -> None:
        state = self.state
        over = state is not None and state.result is not None
        command = typed.read_command(line, state.legal if state else (), over)
        match command:
            case ("quit", _):
                raise Leave
            case _ if self._display.curtained:
                self._display.lift_curtain()
            case ("help", _):
                self._console.say(typed.help_text())
            case ("rules", _):
                self._console.say(self._game.rules)
            case ("say", text):
                if not text:
                    raise BadInput("say what? For example: say good luck")
                self._display.holder.send(Chat(text, self._match))
            case ("abort", _):
                self._display.holder.send(Abort(self._match))
            case _ if state is None:
                raise BadInput("the match has not started; type quit to leave")
            case ("board", _):
                self._display.show()
            case _ if state.seat is None:
                raise BadInput("you are only watching; type help, or quit")
            case None:
                self._move(line, state)
            case (word, _):
                self._act(word, state)

    def _move(self, line: str, state: State) -> None:
        holder = self._display.holder
        if state.result:
            raise BadInput("the match is over; play again? [y/n]")
        if holder.moving:
            raise BadInput("your last move is still on its way")
        if not state.legal:
            raise BadInput("it is not your turn; type help for what you can do")
        if self._game.tick:
            move, *then = typed.read_run(line, state.legal)
        else:
            move, then = find_move(line, state.legal, state.written or ()), []
        holder.send(Move(self._match, state.seq, move, then=tuple(then)))
        if not holder.online:
            self._console.say(f"{move} will be sent once the connection is back.")
        if not self._game.race:
            self._switched_to = None

    def _act(self, command: str, state: State) -> None:
        holder = self._display.holder
        match command:
            case "moves":
                listed = list_moves(state.written or state.legal, most=_MOST_LISTED)
                self._console.say(fill(listed, 78, break_on_hyphens=False) or "None just now.")
            case "hint":
                self._console.say(hint(holder.connection, state))
            case "switch":
                if len(self._seats) == 1:
                    raise BadInput("nobody else plays at this keyboard")
                self._switched_to = self._seats[(self._seats.index(holder) + 1) % len(self._seats)]
            case "resign":
                holder.send(Resign(self._match))
                self._switched_to = None
            case "decline":
                holder.send(Decline(self._match))
            case "draw":
                self._agree(Draw(self._match, state.seq), state.seat)
            case "takeback":
                movers = [played.seat for played in state.last]
                self._agree(Takeback(self._match, state.seq), movers[-1] if movers else None)
            case "rematch":
                if state.result:
                    self._take_attendance(state)
                if state.result and (gone := self._absent.intersection(state.players)):
                    self._console.say(f"No rematch: {wording.series(sorted(gone))} left.")
                    raise Leave
                self._agree(Rematch(self._match), state.seat)

    def _take_attendance(self, state: State) -> None:
        """Once a match is over, only those who follow the lobby hear who comes and goes."""
        awaited = {name for name in state.players if name and self._is_opponent(name)}
        awaited = {name for name in awaited if not name.startswith("house:")}
        if awaited:
            with suppress(Disconnected):
                me = self._seats[0].connection
                me.call(Lobby(limit=1))
                online = me.call(Who(limit=_MOST_ONLINE))
                if online.total == len(online.players):
                    self._absent = awaited - {person.name for person in online.players}

    def _agree(self, offer: Gesture, asker: int | None) -> None:
        """Make an offer for everyone at this keyboard, who can settle it among themselves."""
        playing = [
            (state.seat != asker, index)
            for index, seat in enumerate(self._seats)
            if (state := seat.state) and (state.result or state.seat not in state.out)
        ]
        for _, index in sorted(playing):
            self._seats[index].send(offer)
