"""Plays a game at random and holds it to the contract along the way."""

import dataclasses
from copy import deepcopy
from random import Random
from typing import Any

from plyground.errors import brief
from plyground.game import CHANCE, Game
from plyground.playthrough import Transition
from plyground.testing import rules
from plyground.testing.formats import check_formats
from plyground.testing.leaks import LeakHunt, check_announced_openly
from plyground.testing.pictures import check_pictures
from plyground.testing.report import Broken, reported, require
from plyground.testing.views import check_view, legal_for, received, viewers

_FORFEIT = "(forfeits)"
#: Every state is examined up to this ply, and ever fewer after it, so long games stay cheap.
_OPENING = 8
#: A leak may be confined to one late hand, so a game with secrets is looked at more closely.
_OPENING_WITH_SECRETS = 80


def check_game(
    game: Game[Any],
    *,
    playouts: int = 10,
    seed: int = 0,
    position: str | None = None,
    plies: int | None = None,
) -> None:
    """Check a game on random playouts with seeds from `seed` up, or raise `AssertionError`.

    Each playout must end within the game's move limit. For a game that random play does not finish,
    such as a sliding puzzle, give `plies`: the number of moves after which to stop.
    A kernel, if the game has one, must agree with the rules, and its file formats must read back
    what they write.
    """
    subject = repr(game) + (f" from {position!r}" if position else "")
    examiner = _Examiner(game, position)
    with reported(subject, seed):
        require(len(game.sides) == game.seats, "sides must have a name for each seat")
        require(game.simultaneous or not game.race, "a race must also set simultaneous = True")
    for number in range(seed, seed + playouts):
        steps: list[Transition] = []
        with reported(subject, number, steps):
            examiner.play_out(steps, Random(number), plies, with_forfeit=number % 3 == 2)
    if position is None:  # a later position may lie beyond all the dice and secrets
        with reported(subject, seed):
            examiner.conclude()
    with reported(subject, seed):
        kernel = game.kernel()
    if kernel is not None:
        from plyground.testing.kernels import check_kernel

        check_kernel(game, kernel, range(seed, seed + playouts), position, plies)


class _Examiner:
    def __init__(self, game: Game[Any], position: str | None) -> None:
        self.game, self.position = game, position
        self.leaks = LeakHunt(game) if game.secret else None
        self.movers_seen: set[tuple[int, ...]] = set()

    def play_out(
        self, steps: list[Transition], rng: Random, plies: int | None, with_forfeit: bool
    ) -> None:
        game, state = self.game, self._start(self.game)
        gone: set[int] = set()
        while (movers := rules.check_movers(game, state)) and len(steps) != plies:
            self.movers_seen.add(movers)
            require(gone.isdisjoint(movers), "a seat that has forfeited is a mover")
            require(len(steps) < game.move_limit, f"no end in {game.move_limit} moves; see `plies`")
            if rng.random() * len(steps) < (_OPENING_WITH_SECRETS if game.secret else _OPENING):
                self._examine(state, rng)
            seat, leaver = rng.choice(movers), rng.randrange(game.seats)
            if seat == CHANCE:
                move = rules.check_roll(game, state, rng)
            elif with_forfeit and leaver not in gone and self._leaves(state, leaver, rng):
                seat, move = leaver, _FORFEIT
                gone.add(leaver)
            else:
                move = rng.choice(rules.check_moves(game, state, seat))
            steps.append(Transition(state, seat, move))
            state = _advance(game, state, seat, move)
        self._examine(state, rng)
        self._replay(steps, state)
        if not gone:
            check_formats(game, self.position, steps, state, rng)

    def conclude(self) -> None:
        """Check that what the game declares of itself was seen to happen."""
        game, several = self.game, any(len(movers) > 1 for movers in self.movers_seen)
        rolled = (CHANCE,) in self.movers_seen
        require(rolled or not game.chance, "it has odds() or roll(), but chance never moved")
        require(
            several or not game.simultaneous or game.seats == 1,
            "it sets simultaneous = True, but never had several movers",
        )
        if self.leaks:
            self.leaks.conclude()

    def _start(self, game: Game[Any]) -> Any:
        return game.start() if self.position is None else game.read_position(self.position)

    def _leaves(self, state: Any, seat: int, rng: Random) -> bool:
        return rng.random() < 0.3 and self.game.forfeit(state, seat) is not None

    def _examine(self, state: Any, rng: Random) -> None:
        """Check one state, and that doing so leaves it as it was."""
        try:
            hash(state)
        except TypeError as error:
            raise Broken(f"a state must be immutable and hashable: {error}") from None
        snapshot = deepcopy(state)
        require(snapshot == state, f"states must compare by value, and {brief(state)} does not")
        try:
            self._check_state(state, rng)
        finally:  # a changed state explains any other failure, so it is the one to report
            require(snapshot == state, f"a method changed the state {brief(snapshot, 300)}")

    def _check_state(self, state: Any, rng: Random) -> None:
        game, movers = self.game, self.game.movers(state)
        outcomes = {
            seat: {
                move: rules.check_play(game, state, seat, move)
                for move in rules.some_moves(game, state, seat, rng)
            }
            for seat in movers
        }
        rules.check_scores(game, state)
        if movers:
            rules.check_evaluations(game, state)
        if CHANCE not in movers and game.supplies("write_position"):
            rules.check_position(game, state, rng)

        shown = []
        for viewer in viewers(game):
            frame = check_view(game, state, viewer, rng), legal_for(game, state, viewer)
            if frame not in shown:
                shown.append(frame)
                check_pictures(game, *frame)
        if game.supplies("final_view"):
            viewer = rng.choice(viewers(game))
            check_pictures(game, received(game, state, viewer, is_final=True), ())
        if self.leaks:
            self.leaks.check(state, outcomes, rng)
        else:
            check_announced_openly(game, state, outcomes)

    def _replay(self, steps: list[Transition], end: Any) -> None:
        """The moves alone must lead a new instance through the same states, as after a restart."""
        game = dataclasses.replace(self.game)  # type: ignore[type-var]
        state = self._start(game)
        for ply, (before, seat, move) in enumerate(steps):
            require(state == before, f"a replay differs after {ply} moves")
            state = _advance(game, state, seat, move)
        require(state == end, "a replay differs at the end")


def _advance(game: Game[Any], state: Any, seat: int, move: str) -> Any:
    return game.forfeit(state, seat) if move is _FORFEIT else game.play(state, seat, move)
