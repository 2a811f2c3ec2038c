"""The agent contract: a turn in, a move and its reasons out."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from threading import Event
from typing import Any, ClassVar, Literal, NamedTuple, Self, dataclass_transform

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from plyground.errors import BadInput, PlygroundError, brief
from plyground.game import Game
from plyground.notation import rewrites, write_line
from plyground.options import check_options, declare_options

#: A search scores a forced win near this, less the moves that it takes. Evaluations stay far below.
WIN = 1_000_000.0


class _Weighing(Struct, frozen=True, omit_defaults=True, kw_only=True):
    #: How often a mixed strategy plays it, from 0 to 1.
    probability: float | None = None
    visits: int | None = None
    note: str | None = None
    #: The move as people write it, where the game has such a form. `ask` fills it in.
    written: str | None = None


class Candidate(_Weighing, frozen=True):
    """A move that an agent weighed."""

    move: str
    score: float | None = None

    @property
    def shown(self) -> str:
        return self.written or self.move


class Thought(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Why an agent chose its move. Fill in whatever applies."""

    #: For the mover, in the units of the game's evaluation; see `WIN`.
    score: float | None = None
    #: Whether the score is proved rather than estimated.
    exact: bool = False
    depth: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    #: The best line, beginning with the move.
    pv: tuple[str, ...] = ()
    #: The way that it means to go, for clients to draw: points of the scene, plus its `origin`.
    path: tuple[tuple[float, float], ...] = ()
    #: Best first.
    candidates: tuple[Candidate, ...] = ()
    #: The name of the rule that fired.
    rule: str | None = None
    note: str | None = None
    #: The best line as people write it, where the game has such a form. `ask` fills it in.
    written: tuple[str, ...] = ()

    @property
    def shown(self) -> tuple[str, ...]:
        return self.written or self.pv

    @classmethod
    def read(cls, data: object) -> Self:
        """Make what sense can be made of a stored thought: a bot may have sent anything."""
        if not isinstance(data, dict):
            return cls(note=None if data is None else str(data))
        known, rest = {}, dict(data)
        for field in msgspec.structs.fields(cls):
            with suppress(KeyError, msgspec.ValidationError):
                known[field.name] = msgspec.convert(data[field.name], field.type)
                del rest[field.name]
        if others := [f"{key}: {value}" for key, value in rest.items() if value is not None]:
            known["note"] = "; ".join(filter(None, [known.get("note"), *others]))
        return cls(**known)


class Choice(Struct, frozen=True):
    """A move, with more to say than the move alone."""

    move: str
    thought: Thought | None = None
    #: Further moves of a solo game, played all or none.
    then: tuple[str, ...] = ()
    #: Seconds to hold the move back, as a reaction time in a race. If the position changes
    #: meanwhile, the agent is asked again.
    wait: float = 0.0


class Announced(NamedTuple):
    """A past move as one viewer was told of it. `move` is None where it was secret."""

    seat: int
    move: str | None


class TreeStep(NamedTuple):
    """One thing that a search did. Its watcher follows from the root, and knows the node in hand.

    Depth first: `begin` a pass of some `depth`, go `down` a move, come `up` with its `score`, and
    `cut` the moves that remain. Monte Carlo: `select` a move that was tried before, `expand` a new
    one, `simulate` to a final `state`, and `update` the line with the `rewards`.
    """

    kind: Literal["begin", "down", "up", "cut", "select", "expand", "simulate", "update"]
    seat: int = 0
    move: str = ""
    depth: int = 0
    #: For the searching seat.
    score: float = 0.0
    #: Alpha and beta: those handed down, or those of the node that a score has come up to.
    window: tuple[float, float] | None = None
    #: The moves tried at the node so far, each with its visits, mean reward and exploration bonus.
    tried: Mapping[str, tuple[int, float, float]] = {}
    state: Any = None
    #: By seat.
    rewards: Sequence[float] = ()


@dataclasses.dataclass(frozen=True)
class Turn:
    """All that a seat knows when it is asked for a move."""

    game: Game[Any]
    seat: int
    view: Any
    legal: Sequence[str]
    history: Sequence[Announced] = ()
    _: dataclasses.KW_ONLY
    #: Seconds on the seat's clock, or None in an untimed match.
    time_left: float | None = None
    increment: float = 0.0
    #: Draw from this, and `--seed` repeats your games.
    rng: Random = dataclasses.field(default_factory=Random)
    #: Set once the answer is no longer wanted. A long search should look now and then.
    cancelled: Event = dataclasses.field(default_factory=Event)
    #: Whoever wants the steps of a `watchable` agent. It may keep the search waiting.
    watch: Callable[[TreeStep], object] | None = None

    @cached_property
    def state(self) -> Any:
        """A state to search: the true one in an open game, otherwise one that fits the view."""
        return self.game.sample(self.view, self.rng)

    def budget(self, wanted: float | None = None) -> float | None:
        """Seconds to spend on this move: `wanted`, or less if the clock cannot afford it.

        None means that there is no limit from either.
        """
        if self.time_left is None:
            return wanted
        spare = max(0.0, self.time_left - 0.15)  # kept for the network and a busy machine
        affordable = min(spare / 30 + 0.7 * self.increment, spare / 3)
        return affordable if wanted is None else min(wanted, affordable)


class IllegalChoice(PlygroundError):
    """An agent answered with something that is not one of its legal moves."""


@dataclass_transform(kw_only_default=True, field_specifiers=(dataclasses.field,))
class Agent(ABC):
    """A player of games.

        class Hasty(Agent):
            def choose(self, turn: Turn) -> str:
                return turn.legal[0]

    A subclass is a dataclass whose annotated fields are its options. Each seat of each match gets
    an instance of its own, which may remember things from move to move. It must also cope with
    joining late, and with takebacks.
    """

    #: A promise that `choose` returns within microseconds and keeps nothing. It is then called
    #: straight from the connection, which saves waking a thread or a process for each move.
    instant: ClassVar[bool] = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        declare_options(cls, eq=False)

    def __post_init__(self) -> None:
        check_options(self)

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        """Why this agent cannot play a game ("it needs two seats"), or None if it can."""
        return None

    @classmethod
    def watchable(cls, game: Game[Any]) -> bool:
        """Whether its search of this game hands each step to `turn.watch`."""
        return False

    def prepare(self, game: Game[Any]) -> None:  # noqa: B027
        """Get ready before the first turn. Raise `BadInput` for an option that does not fit."""

    @abstractmethod
    def choose(self, turn: Turn) -> str | Choice:
        """One of `turn.legal`, alone or as a `Choice`. To give up, raise `Resignation`."""

    def close(self) -> None:  # noqa: B027
        """Release whatever `prepare` took, once the match is over."""


def ask(agent: Agent, turn: Turn) -> Choice:
    """An agent's answer as a `Choice` whose move is legal. Its own exceptions pass through."""
    answer: object = agent.choose(turn)
    if isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[0], str):
        move, thought = answer
        answer = Choice(move, thought if isinstance(thought, Thought) else Thought.read(thought))
    choice = answer if isinstance(answer, Choice) else Choice(answer)  # type: ignore[arg-type]
    if not isinstance(choice.move, str) or choice.move not in turn.legal:
        legal = brief(list(turn.legal), 200)
        raise IllegalChoice(f"the agent chose {brief(choice.move)}; the legal moves are {legal}")
    if isinstance(choice.thought, Thought) and rewrites(turn.game):
        with suppress(AttributeError, TypeError, ValueError):  # an odd thought costs no move
            return replace(choice, thought=_with_written(choice.thought, turn))
    return choice


def _with_written(thought: Thought, turn: Turn) -> Thought:
    """Whoever reads a thought may not have the game, and a server has no time to replay it."""
    game = turn.game
    candidates = tuple(
        replace(each, written=game.write_move(turn.state, each.move))
        if each.move in turn.legal
        else each
        for each in thought.candidates
    )
    line = write_line(game, turn.state, thought.pv) if thought.pv else ()
    return replace(thought, candidates=candidates, written=line)


def ready(agent: Agent, game: Game[Any], name: str) -> Agent:
    """Check that an agent suits a game, and prepare it."""
    if reason := agent.objection(game):
        raise BadInput(f"agent {name!r} cannot play {game.title}: {reason}")
    agent.prepare(game)
    return agent
