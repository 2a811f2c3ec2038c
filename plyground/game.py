"""The game contract: pure rules over immutable states."""

import inspect
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from random import Random
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Final,
    Generic,
    TypeVar,
    dataclass_transform,
    get_args,
)

import msgspec

from plyground.errors import BadInput
from plyground.options import check_options, declare_options, options_of
from plyground.scene import Scene, text_scene

if TYPE_CHECKING:
    from plyground.kernel import Kernel
    from plyground.records import Format

S = TypeVar("S")

#: The mover that rolls dice and deals cards.
CHANCE: Final = -1


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Game(ABC, Generic[S]):
    """The rules of a game, with states of type `S`.

        class Pig(Game[Table]):
            '''Roll as often as you dare. A one loses the turn's points.'''

            seats: int = option(2, "Number of players", least=2, most=6)

    A subclass is a frozen dataclass whose annotated fields are its options, and its docstring is
    the rules that players are shown. No method does I/O, reads a clock, changes a state or draws
    from any generator but the one passed in.

    Six methods are required. A game reveals nothing but what `view` and `announce` say; derive
    from `OpenGame` when there is nothing to hide.
    """

    #: Raise it when a change of rules would make old matches replay differently.
    version: ClassVar[int] = 1
    #: The name that people see. By default, the class's.
    title: ClassVar[str] = ""
    #: Whether anything is hidden from anyone. Secrets rule out takebacks and live thoughts.
    secret: ClassVar[bool] = True
    #: Whether several seats can be movers at once.
    simultaneous: ClassVar[bool] = False
    #: In a race nobody has to move: there is one shared deadline and no increment.
    race: ClassVar[bool] = False
    #: Whether a score counts for its size. The textbook searches then seek points, not just a win.
    for_points: ClassVar[bool] = False
    #: Whether tournaments rank by total score, as where both sides can gain, and not by wins.
    cumulative: ClassVar[bool] = False
    #: Seconds between the moves of a real-time game. Clients keep the pace.
    tick: ClassVar[float | None] = None
    #: A match that reaches this many moves, chance included, ends with reason `limit`.
    move_limit: ClassVar[int] = 10_000
    #: Write `seats = 1` for a puzzle, or declare `seats` as an option.
    seats: int = 2

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.title = cls.__dict__.get("title", cls.__name__)
        declare_options(cls, frozen=True)

    def __post_init__(self) -> None:
        check_options(self)
        self.validate()

    def validate(self) -> None:
        """Raise `BadInput` if options that are each allowed do not go together."""

    # The rules

    @abstractmethod
    def start(self) -> S:
        """The state before any move. Deals and layouts are chance moves that follow it."""

    @abstractmethod
    def movers(self, state: S) -> tuple[int, ...]:
        """The seats that may act: `()` when the game is over, `(CHANCE,)` for dice and cards."""

    @abstractmethod
    def moves(self, state: S, seat: int) -> Sequence[str]:
        """A mover's legal moves: at least one, no two alike, always in the same order."""

    @abstractmethod
    def play(self, state: S, seat: int, move: str) -> S:
        """The state after a move. Callers pass only legal moves, so there is no need to check."""

    @abstractmethod
    def scores(self, state: S) -> Sequence[float]:
        """A number for each seat; higher is better and equal is a tie.

        It is also asked of an unfinished state, when the move limit or a race's deadline falls.
        """

    @abstractmethod
    def view(self, state: S, seat: int | None) -> Any:
        """All that a seat, or a spectator (`None`), may know of any state.

        Plain data that JSON can carry: maps with text keys, lists, text, numbers, booleans, None.
        """

    def won(self, state: S) -> bool | None:
        """Whether a solo game that has ended was won, or None if it has only a score."""
        return None

    def forfeit(self, state: S, seat: int) -> S | None:
        """The state once a seat has left, or None to end the match with 0 for that seat.

        A finished state ends the match with its scores, so a solo player keeps what they reached.
        """
        return None

    def can_win(self, state: S, seat: int) -> bool:
        """Whether a seat of two has the means to win. If not, the other's lost time is a draw."""
        return True

    # Chance

    def odds(self, state: S) -> Mapping[str, float]:
        """Each chance move with its probability. Supply `roll` if there are too many to list."""
        raise NotImplementedError(f"{self.title} does not list its chance moves")

    def roll(self, state: S, rng: Random) -> str:
        """Draw one chance move."""
        odds = self.odds(state)
        return rng.choices(list(odds), list(odds.values()))[0]

    @property
    def chance(self) -> bool:
        """Whether the game has chance moves."""
        return self.supplies("odds") or self.supplies("roll")

    # Secrets

    def announce(self, state: S, seat: int, move: str, viewer: int | None) -> str | None:
        """What a viewer is told of a move played in `state`, or None for nothing."""
        return move if viewer == seat else None

    def final_view(self, state: S, seat: int | None) -> Any:
        """The view once a match is over, which a clock or a resignation can make it at any state.

        Supply it to show what no longer needs hiding, such as a puzzle's solution.
        """
        return self.view(state, seat)

    def sample(self, view: Any, rng: Random) -> S:
        """A state that fits a view, with the unknown parts drawn at random. Agents search it."""
        raise NotImplementedError(f"{self.title} cannot make a state from a view")

    def twin(self, state: S, seat: int | None, rng: Random) -> S:
        """The same state with all that a seat must not know drawn afresh.

        The test kit finds leaks by comparing the two, so write it without `view`.
        """
        raise NotImplementedError(f"{self.title} has secrets, so it needs a twin() to test them")

    def infoset(self, view: Any) -> Hashable:
        """A key for all that the mover has seen and done so far (perfect recall)."""
        raise NotImplementedError(f"{self.title} has no information sets")

    def episode(self) -> "Game[S]":
        """The game of one hand, where a match is a series of hands that do not affect each other.

        Agents solve or search that game instead, so its `infoset` and `sample` must accept this
        game's views. Keys then recall only the hand in play, and tell its two roles apart.
        """
        return self

    # Help for agents

    def evaluate(self, state: S, seat: int) -> float:
        """How good an unfinished state looks for a seat: 0 is even, and within ±10,000."""
        return 0.0

    def winning_chance(self, score: float) -> float:
        """The share of a win, from 0 to 1, that an estimate stands for. Analysis marks moves by it.

        The default suits an evaluation that counts in pieces, where a lead of one is worth 0.79.
        """
        return (1 + math.tanh(score / 1.5)) / 2

    def evaluations(self) -> Mapping[str, Callable[[S, int], float]]:
        """Functions like `evaluate` that an agent's `eval` option can name."""
        return {}

    def kernel(self) -> "Kernel | None":
        """The rules as native functions, for `engine`, `mcts` and `perft`. Import them here."""
        return None

    def opponent(self, level: int) -> str | None:
        """The agent that `best` uses at a level from 1 to 8, or None for a general one."""
        return None

    # Pictures and notation

    @property
    def sides(self) -> tuple[str, ...]:
        """What each seat is called, such as Black and White."""
        return tuple(f"Player {seat + 1}" for seat in range(self.seats))

    def text(self, view: Any, legal: Sequence[str]) -> str:
        """A view as plain text in a fixed-width font."""
        if isinstance(view, dict):
            return "\n".join(f"{key}: {json.dumps(value)}" for key, value in view.items())
        return json.dumps(view)

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        """A view as a picture, with an action for every legal move."""
        return text_scene(self.text(view, legal), legal)

    def cover(self) -> Scene | None:
        """A picture for menus, if the scene of an early position would not read at a small size."""
        return None

    def write_move(self, state: S, move: str) -> str:
        """A legal move as people write it, such as `Nf3` for `g1f3`. Only for open games."""
        return move

    def read_position(self, text: str) -> S:
        """The state that a written position describes. Raise `BadInput` to say what is wrong."""
        raise BadInput(f"{self.title} can only begin at its usual start")

    def read_imported_position(self, text: str) -> S:
        """The start of an imported game, which is only shown. It may be one that cannot arise."""
        return self.read_position(text)

    def formats(self) -> "Sequence[Format]":
        """The file formats of this game, the one to export in first. Import them here."""
        return ()

    def write_position(self, state: S) -> str:
        """A state in the form that `read_position` takes."""
        raise NotImplementedError(f"{self.title} has no written form for positions")

    # About the game

    @property
    def options(self) -> dict[str, Any]:
        """Every option by name, defaults included."""
        return options_of(self)

    @property
    def rules(self) -> str:
        """The rules in a few sentences, for players."""
        return inspect.cleandoc(type(self).__doc__ or "")

    def supplies(self, method: str) -> bool:
        """Whether the game has its own version of an optional method, such as `"sample"`."""
        return getattr(type(self), method) is not getattr(Game, method)


class OpenGame(Game[S]):
    """A game in which everyone sees everything.

    The view is the state as plain data, so `S` should be a frozen dataclass, a `NamedTuple` or a
    frozen msgspec `Struct`. To show something else, override `view` and `sample` together.
    """

    secret = False

    def view(self, state: S, seat: int | None) -> Any:
        fields = state._asdict() if hasattr(state, "_asdict") else state
        return msgspec.to_builtins(fields, str_keys=True)

    def announce(self, state: S, seat: int, move: str, viewer: int | None) -> str | None:
        return move

    def sample(self, view: Any, rng: Random | None = None) -> S:
        """The one state that has this view."""
        cls: type = type(self)
        kind = _state_type(cls)
        if hasattr(kind, "_fields"):
            view = [view[name] for name in kind._fields]
        state: S = msgspec.convert(view, kind, str_keys=True)
        return state


@cache
def _state_type(cls: type) -> Any:
    for ancestor in cls.__mro__:
        for base in ancestor.__dict__.get("__orig_bases__", ()):
            arguments = get_args(base)
            if arguments and not isinstance(arguments[0], TypeVar):
                return arguments[0]
    raise TypeError(f"name the type of the state: class {cls.__name__}(OpenGame[State])")
