"""Holds a game's kernel to its Python rules. Importing this imports Numba."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any

import numpy as np

from plyground._bundled import quirks
from plyground.game import Game
from plyground.kernel import UNKNOWN, Kernel, Words
from plyground.playthrough import Playthrough
from plyground.testing.endings import check_probe, check_solve
from plyground.testing.rave import SPARE, check_rave
from plyground.testing.report import reported, require

_UNWRITTEN = 0xA5A5_5A5A_C3C3_3C3C


def check_kernel(
    game: Game[Any], kernel: Kernel, seeds: Sequence[int], position: str | None, plies: int | None
) -> None:
    subject = f"the kernel of {game!r}" + (f" from {position!r}" if position else "")
    with reported(subject, min(seeds, default=0)):
        require(
            game.seats == 2 and not (game.chance or game.secret or game.simultaneous),
            "a kernel suits two seats that move one at a time, with no chance and no secrets",
        )
        require(kernel.probe is not None or kernel.tables is None, "tables needs probe")
        require(kernel.idle is not None or not kernel.idle_limit, "idle_limit needs idle")
        examiner = _Examiner(game, kernel)
    for seed in seeds:
        line = Playthrough(game, position)
        with reported(subject, seed, line.steps):
            examiner.play_out(line, Random(seed), plies)


class _Examiner:
    def __init__(self, game: Game[Any], kernel: Kernel) -> None:
        self.game, self.kernel = game, kernel
        self.evaluations = {name: load() for name, load in kernel.evaluations.items()}
        require(
            self.evaluations or not quirks(game).suits_engine,
            "it needs at least one evaluation, if only one that gives 0",
        )
        self.tables = kernel.tables() if kernel.tables else np.zeros(1)
        self.hashed: dict[int, tuple[int, list[int]]] = {}
        self.margins: list[tuple[float, int]] = []
        #: The hashes of the playout's positions before the present one.
        self.past: list[int] = []
        #: What those positions forbid, in a game that bans repeating.
        self.banned: set[Hashable] = set()

    def play_out(self, line: Playthrough, rng: Random, plies: int | None) -> None:
        self.past, self.banned = self._earlier(line.state), set()
        while True:
            state, words = line.state, self._encode(line.state)
            moves = self._moves(words)
            self._check_hash(words, moves)
            self._check_history(state, words)
            self._check_help(words, moves, rng)
            if not (movers := line.movers):
                self._check_end(state, words, moves)
                break
            self._check_moves(state, movers[0], words, moves)
            require(np.array_equal(words, self._encode(state)), "a function wrote to its state")
            if len(line.steps) == plies:
                break
            self.past.append(self._hash(words))
            self.banned.add(self._unrepeatable(words))
            line.play(movers[0], rng.choice(self.game.moves(state, movers[0])))

    def _check_moves(self, state: Any, seat: int, words: Words, moves: list[int]) -> None:
        game, kernel = self.game, self.kernel
        side, idle = kernel.call(kernel.side, words), self._idle(words)
        require(side == seat, f"side gives {side}, but seat {seat} is to move")
        require(not 0 < kernel.idle_limit <= idle, f"the game goes on after {idle} idle plies")
        spelt = {kernel.spell(words, move): move for move in moves}
        require(len(spelt) == len(moves), f"two of the moves are spelt alike: {sorted(spelt)}")
        legal = game.moves(state, seat)
        require(not (missing := sorted({*legal} - {*spelt})), f"moves leaves out {missing}")
        children: dict[int, Words] = {}
        for name, move in spelt.items():
            key = self._hash(child := self._play(words, move))
            if name not in legal:  # only a ban on repeating is beyond a kernel
                repeats = key in self.past or self._unrepeatable(child) in self.banned
                require(repeats, f"moves includes {name!r}, which is not legal")
                continue
            expected = self._encode(game.play(state, seat, name))
            require(
                np.array_equal(child, expected),
                f"play of {name!r} gives {_hex(child)}, but the rules give {_hex(expected)}",
            )
            require(
                np.array_equal(children.setdefault(key, child), child),
                f"the hash after {name!r} is the same as after another move",
            )
            then = self._idle(child)
            require(then in (0, idle + 1), f"idle goes from {idle} to {then} with {name!r}")

    def _check_end(self, state: Any, words: Words, moves: list[int]) -> None:
        kernel, scores = self.kernel, self.game.scores(state)
        if moves:
            repeated = kernel.idle is not None and self._hash(words) in self.past
            require(
                repeated or 0 < kernel.idle_limit <= self._idle(words),
                "the game is over, but it has moves, and neither hash nor idle shows a draw",
            )
            require(scores[0] == scores[1], "a repetition or the idle limit must be a draw")
            return
        side, outcome = kernel.call(kernel.side, words), kernel.call(kernel.outcome, words)
        require(side in (0, 1), f"side gives {side} at the end")
        lead = scores[side] - scores[1 - side]
        found = f"outcome gives {outcome} for seat {side}, and the scores are {scores}"
        require(np.sign(outcome) == np.sign(lead) and abs(outcome) <= 1000, found)
        for other_lead, other in self.margins if kernel.margins else ():
            in_order = np.sign(outcome - other) == np.sign(lead - other_lead)
            require(in_order, f"{found}; for a lead of {other_lead} it gave {other}")
        self.margins.append((lead, outcome))

    def _check_hash(self, words: Words, moves: list[int]) -> None:
        traits = self.kernel.call(self.kernel.side, words), sorted(moves)
        require(
            self.hashed.setdefault(self._hash(words), traits) == traits,
            "the hash is that of a position with another side to move, or other moves",
        )

    def _check_history(self, state: Any, words: Words) -> None:
        if self.kernel.idle is None:
            return
        idle, earlier, past = self._idle(words), self._earlier(state), self.past
        require(
            len(earlier) >= min(idle, len(past)) and earlier == past[len(past) - len(earlier) :],
            f"earlier must give the last {idle} positions, oldest first",
        )
        require(
            idle >= 0 and self._hash(words) not in past[: max(0, len(past) - idle)],
            f"idle gives {idle}, but the position came up longer ago than that",
        )

    def _check_help(self, words: Words, moves: list[int], rng: Random) -> None:
        """The functions that guide a search."""
        kernel = self.kernel
        if kernel.policy is not None:
            for bits in 0, 2**64 - 1, *(rng.getrandbits(64) for _ in range(4)):
                move = kernel.call(kernel.policy, words, bits)
                wanted = "a legal move" if moves else "UNKNOWN, as the game is over"
                require(move in (moves or [UNKNOWN]), f"policy gives {move:#x}, not {wanted}")
        if kernel.rave is not None:
            check_rave(kernel, kernel.rave, words, moves, rng)
        if not moves:
            return
        for move in moves if kernel.quiet is not None else ():
            quiet = kernel.call(kernel.quiet, words, move)
            require(quiet in (0, 1), f"quiet gives {quiet}, not 0 or 1")
        for name, evaluation in self.evaluations.items():
            score = kernel.call(evaluation.function, words, evaluation.weights)
            require(abs(score) <= 1_000_000, f"evaluation {name!r} gives {score}, out of range")
        if kernel.probe is not None:
            check_probe(kernel, self.tables, words)
        check_solve(kernel, words)

    def _encode(self, state: Any) -> Words:
        words = self.kernel.pack(state)
        require(len(words) == self.kernel.words, f"encode gives {len(words)} words")
        return words

    def _moves(self, words: Words) -> list[int]:
        most = self.kernel.most_moves
        out = np.full(most + SPARE, _UNWRITTEN, dtype=np.uint64)
        count = self.kernel.call(self.kernel.moves, words, out)
        fits = 0 <= count <= most and (out[most:] == _UNWRITTEN).all()
        require(fits, f"moves writes more than most_moves, {most}, or miscounts: it gives {count}")
        moves: list[int] = out[:count].tolist()
        require(UNKNOWN not in moves, "no move may have the code UNKNOWN")
        return moves

    def _play(self, words: Words, move: int) -> Words:
        child = np.full(len(words) + SPARE, _UNWRITTEN, dtype=np.uint64)
        self.kernel.call(self.kernel.play, words, move, child)
        require((child[len(words) :] == _UNWRITTEN).all(), "play writes beyond the child's words")
        return child[: len(words)]

    def _hash(self, words: Words) -> int:
        return self.kernel.call(self.kernel.hash, words)

    def _unrepeatable(self, words: Words) -> Hashable:
        return (self.kernel.unrepeatable or self._hash)(words)

    def _idle(self, words: Words) -> int:
        return 0 if self.kernel.idle is None else self.kernel.call(self.kernel.idle, words)

    def _earlier(self, state: Any) -> list[int]:
        return [self._hash(np.array(each, dtype=np.uint64)) for each in self.kernel.earlier(state)]


def _hex(words: Words) -> str:
    return " ".join("(unwritten)" if word == _UNWRITTEN else hex(word) for word in words.tolist())
