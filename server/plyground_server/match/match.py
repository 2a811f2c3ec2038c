"""A match: its transcript, with the game's rules applied to it."""

import math
from collections.abc import Sequence
from typing import Any, Self

from plyground.chance import KeyedRandom, key_hash
from plyground.errors import Refused
from plyground.game import CHANCE, Game, OpenGame
from plyground.notation import rewrites
from plyground_server.match.events import Ended, Entry, Event, Forfeited, Moved, TookBack
from plyground_server.match.transcript import Step, Transcript


class Match(Transcript, kw_only=True):
    game: Game[Any]
    sides: tuple[str, ...] = ()
    #: Whether people write the moves otherwise than the log does.
    rewrites: bool = False
    key_hash: str | None = None
    start: Any = None
    state: Any = None
    movers: tuple[int, ...] = ()
    #: For each mover, the `seq` at which its present turn began.
    turns: dict[int, int] = {}
    #: The newest moves, each after the state that it was played in.
    last: tuple[tuple[Any, Moved], ...] = ()
    _last_seq: int = 0
    _one_view: bool = False
    # These depend on the state alone, so copies of the match may share and fill them.
    _legal: dict[int, Sequence[str]] = {}
    _views: dict[int | None, Any] = {}
    _next: tuple[int, ...] | None = None
    #: Emitted, and not yet committed.
    pending: tuple[Event, ...] = ()
    #: A rematch, to be committed together with `pending`.
    sequel: "Match | None" = None
    #: When each absent account was last seen. Like `held`, this is not stored.
    gone: dict[int, float] = {}
    #: For each seat that has not been here since play began or resumed, when its clock starts.
    held: dict[int, float] = {}
    #: Those of `gone` whose devices may only be sleeping.
    asleep: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        game, position, key = self.game, self.opened.position, self.opened.key
        self.sides, self.key_hash = game.sides, key and key_hash(key)
        self.rewrites, self._one_view = rewrites(game), type(game).view is OpenGame.view
        read = game.read_imported_position if self.opened.origin else game.read_position
        self.start = game.start() if position is None else read(position)
        super().__post_init__()

    def _rewind(self) -> None:
        super()._rewind()
        self._become(self.start)
        self.last, self._last_seq = (), 0

    def _become(self, state: Any) -> None:
        self.state, self._legal, self._views, self._next = state, {}, {}, None

    def replay(self, entries: Sequence[Entry]) -> Self:
        """Whose turn it was matters only from each seat's last move on, and is slow to work out."""
        early, unseen = len(entries), set(range(len(self.occupants)))
        while early and unseen:
            early -= 1
            unseen -= {event.seat for event in entries[early].events if isinstance(event, Moved)}
        self._read(entries[:early], super().seal)
        return super().replay(entries[early:])

    def draft(self) -> Self:
        """A copy for a command to work on."""
        return self.__copy__()  # type: ignore[attr-defined, no-any-return]

    def emit(self, event: Event) -> None:
        self.pending += (event,)
        self.apply(event)

    def apply(self, event: Event) -> None:
        super().apply(event)
        if isinstance(event, TookBack):
            self.turns = {}
        elif isinstance(event, Ended):
            self._views = {}  # an earlier copy, still live, must not share the final ones

    def _step(self, event: Moved | Forfeited) -> None:
        super()._step(event)
        if event.seat in self.turns:
            self.turns = self.turns.copy()
            del self.turns[event.seat]
        if isinstance(event, Moved):
            recent = self.state, event
            self.last = (*self.last, recent) if self._last_seq > self.seq else (recent,)
            self._last_seq = self.seq + 1
        self._become(self.after(self.state, event))

    def go_back(self, line: tuple[Step, ...]) -> None:
        super().go_back(line)
        self.last = self.last[-1:]

    def positions(self) -> list[Self]:
        """The match as it stood after 0, 1, 2... moves. Nobody can move in any of them."""
        found, then = [], self.draft()
        then.go_back(())
        then.status, then.result, then.seq = "live", None, self.first_seq
        for seq, event in self.line:
            if isinstance(event, Moved):
                then.movers = tuple(self.game.movers(then.state))
                found.append(then.draft())
            then._step(event)
            then.seq, then.last = seq, then.last[-1:]
        found.append(self.draft())
        for each in found:
            each.last, each.turns, each.offers, each.rematch = each.last[-1:], {}, {}, None
        return found

    def after(self, state: Any, event: Moved | Forfeited) -> Any:
        if isinstance(event, Moved):
            return self.game.play(state, event.seat, event.move)
        return self.game.forfeit(state, event.seat)

    def seal(self, at: float) -> None:
        super().seal(at)
        self.movers = self._to_move() if self.status == "live" else ()
        self.turns = {seat: self.turns.get(seat, self.seq) for seat in self.movers}

    def _to_move(self) -> tuple[int, ...]:
        if self._next is None:
            self._next = tuple(self.game.movers(self.state))
        return self._next

    def legal(self, seat: int) -> Sequence[str]:
        if seat not in self._legal:
            self._legal[seat] = self.game.moves(self.state, seat)
        return self._legal[seat]

    def view(self, seat: int | None) -> Any:
        if self._one_view:
            seat = None
        if seat not in self._views:
            view = self.game.final_view if self.status == "over" else self.game.view
            self._views[seat] = view(self.state, seat)
        return self._views[seat]

    def rehearse(self) -> None:
        """Ask the game all that the players will be told, so that it fails before the commit."""
        if self.status == "live" or (self.result and self.result.reason != "aborted"):
            for seat in range(len(self.occupants)):
                self.view(seat)
            for seat in self.movers:
                if not 0 <= seat < len(self.occupants) or not self.legal(seat):
                    raise ValueError(f"seat {seat} is a mover but has no legal move")

    def run_clocks(self, now: float) -> None:
        self.clock = self.clock.started(self.movers, now, self.held)

    def advance(self, now: float, reason: str = "rules") -> None:
        """Resolve chance, and end the match if the game is over."""
        game = self.game
        while movers := self._to_move():
            if self.ply >= game.move_limit:
                reason = "limit"
                break
            if movers[0] != CHANCE:
                return
            if self.opened.key is None:
                raise TypeError("chance is to move, but the game has neither odds() nor roll()")
            self.emit(Moved(CHANCE, game.roll(self.state, KeyedRandom(self.opened.key, self.ply))))
        won = game.won(self.state) if game.seats == 1 and reason == "rules" else None
        detail = None if won is None else "won" if won else "lost"
        self.end(game.scores(self.state), reason, now, detail)

    def end(
        self,
        scores: Sequence[float],
        reason: str,
        now: float,
        detail: str | None = None,
        quitter: int | None = None,
    ) -> None:
        if len(scores) != len(self.occupants) or not all(map(math.isfinite, scores)):
            raise ValueError(f"scores must be one finite number for each seat, not {scores!r}")
        self.emit(Ended(tuple(map(float, scores)), reason, detail, self.clock.read(now), quitter))

    def abort(self, now: float, detail: str) -> None:
        self.end([0.0] * len(self.occupants), "aborted", now, detail)

    def forfeit(self, seat: int, reason: str, now: float, fault: str | None = None) -> None:
        if self.game.forfeit(self.state, seat) is not None:
            self.emit(Forfeited(seat, reason, self.clock.spent(seat, now), fault))
            self.advance(now, reason)
            return
        if len(self.occupants) == 1:
            scores = self.game.scores(self.state)
        elif reason == "timeout" and self._is_unbeatable(seat):
            scores = 0.5, 0.5
        else:
            scores = [float(s != seat and s not in self.out) for s in range(len(self.occupants))]
        self.end(scores, reason, now, fault, seat)

    def _is_unbeatable(self, seat: int) -> bool:
        return len(self.occupants) == 2 and not self.game.can_win(self.state, 1 - seat)

    @property
    def staked(self) -> bool:
        """Whether a rating is at stake and luck has shown, so that a way out would be an edge."""
        dealt = any(event.seat == CHANCE for _, event in self.line)
        return self.opened.rated and dealt and not self.game.race

    def require_seat(self, account: int) -> int:
        seat = self.seat_of(account)
        if seat is None:
            raise Refused("forbidden", "you have no seat in this match")
        return seat

    def require_play(self, seat: int) -> None:
        if self.status == "open":
            raise Refused("stale", "the match has not started")
        if self.status == "over":
            raise Refused("over", "the match is over")
        if seat in self.out:
            raise Refused("over", "you are out of this match")
