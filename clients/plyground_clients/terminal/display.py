"""What is on the screen during a match, and which of the people at the keyboard it is for."""

from collections.abc import Sequence

from plyground import CHANCE
from plyground.protocol import GameInfo, State
from plyground_clients.terminal import narration
from plyground_clients.terminal.console import Console
from plyground_clients.terminal.seat import Seat


class Display:
    """Shows one seat at a time. In a game with secrets, a curtain falls between two seats."""

    def __init__(self, console: Console, game: GameInfo, seats: Sequence[Seat]) -> None:
        self._console, self._game, self._seats = console, game, seats
        self._private = game.secret and len(seats) > 1
        #: The seat that has the keyboard.
        self.holder = seats[0]
        #: Whether the screen is blank until the holder presses Enter.
        self.curtained = False
        self._shown: State | None = None

    def update(self, holder: Seat) -> None:
        """Tell a seat what has changed."""
        state, before = holder.state, self._shown
        assert state is not None
        is_handover = holder is not self.holder or before is None
        self.holder, self._shown = holder, state
        if self._private and self._console.interactive and is_handover:
            self._drop_curtain(state)
        elif before is None:
            self._introduce(state)
        if self.curtained and state.result is None:
            return
        if before and not is_handover and self._is_only_rivals_progress(before, state):
            self._console.say(*holder.news)
            holder.news.clear()
        elif is_handover or holder.news or (before and _looks(before) != _looks(state)):
            self.show()
        if offers := narration.offers_between(before, state):
            self._console.say(*offers)

    def lift_curtain(self) -> None:
        assert self._shown is not None
        self._introduce(self._shown)
        self.show()
        self._console.say(*narration.offers_between(None, self._shown))

    def show(self) -> None:
        """Print the holder's news, board, clocks and status."""
        holder, state = self.holder, self.holder.state
        assert state is not None
        self.curtained = False
        news = ["", *holder.news] if holder.news else []
        clocks = narration.clocks(state, holder.elapsed)
        self._console.say(*news, "", narration.board(state), "", *clocks, *narration.status(state))
        if holder.can_play_again:
            self._console.say("Play again? [y/n]")
        for seat in [holder] if self._private else self._seats:
            seat.news.clear()

    def _is_only_rivals_progress(self, before: State, state: State) -> bool:
        """In a race, a board for each move of a rival's would scroll the player's own away."""
        is_unmoved = state.legal and state.legal == before.legal and len(self._seats) == 1
        by_rivals = state.ply == before.ply + len(state.last) and all(
            played.seat not in (state.seat, CHANCE) for played in state.last
        )
        return bool(self._game.race and is_unmoved and state.last and by_rivals)

    def _introduce(self, state: State) -> None:
        self._console.say("", *narration.heading(state, self._game), *narration.promise(state))
        if state.seat is not None and state.result is None:
            self._console.say("Type a move, or help.")
            if self._game.tick:
                self._console.say("Each move is one tick. A line may hold several: MOVE MOVE*10")

    def _drop_curtain(self, state: State) -> None:
        self.curtained = True
        self._console.clear()
        if state.result is None:
            name = self.holder.connection.name
            self._console.say(f"Pass the keyboard to {name}, who then presses Enter.")


def _looks(state: State) -> object:
    return state.text, state.legal, state.movers, state.result
