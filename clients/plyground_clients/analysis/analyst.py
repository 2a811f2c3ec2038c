"""Has an agent score every move of a match, and marks those that threw away winning chances."""

import dataclasses
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from threading import Event
from typing import Any, NamedTuple

from plyground import CHANCE, WIN, Agent, BadInput, Game, Playthrough, Thought, Turn, ask, registry
from plyground._bundled import quirks
from plyground.agent import IllegalChoice
from plyground.errors import PlygroundError
from plyground.notation import rewrites, write_line
from plyground.protocol import Analysis, RecordPage, Verdict
from plyground_clients.analysis.marks import mark_for
from plyground_clients.analysis.retrace import retrace, rules_of

#: The first that suits a game analyses it. A count of nodes gives the same marks on any machine.
_USUAL = ("engine:nodes=300000,hash=4", "alphabeta:time=1", "expectimax:depth=4,time=1")
_BY_PLAYOUTS = "mcts:simulations=5000,memory=32"
_LONGEST_LINE = 8
_LONGEST_NAME = 500

#: Told how many moves have been scored, and of how many.
Progress = Callable[[int, int], object]


class Cancelled(PlygroundError):
    """The analysis was no longer wanted."""


class Opinion(NamedTuple):
    score: float
    line: tuple[str, ...]
    depth: int | None
    exact: bool


def _objection(game: Game[Any]) -> str | None:
    """Why no match of a game can be analysed, or None."""
    if game.seats == 1:
        return "it has no opponent"
    if game.simultaneous or game.race:
        return "its players do not take turns"
    if game.secret or not game.supplies("sample"):
        return "its players cannot see everything"
    return None


def can_analyse(record: RecordPage) -> bool:
    """Whether the rules that are installed here allow it. No agent is loaded."""
    try:
        _begin(record)
    except BadInput:
        return False
    return True


class Analyst:
    """`agent` is a spec, or None for each game's usual one. Close it afterwards."""

    def __init__(
        self,
        agent: str | None = None,
        load: Callable[[str, Game[Any]], Agent] = registry.load_agent,
    ) -> None:
        #: Set it, from any thread, and `analyse` raises `Cancelled`.
        self.cancelled = Event()
        self._spec, self._load = agent, load
        self._agents: dict[tuple[str, str], Agent] = {}

    def close(self) -> None:
        while self._agents:
            self._agents.popitem()[1].close()

    def analyse(self, record: RecordPage, progress: Progress = lambda *_: None) -> Analysis:
        """Raises `BadInput` for a match that cannot be analysed."""
        play = _begin(record)
        game = play.game
        spec = self._spec or _usual_agent(game)
        total = sum(played.seat != CHANCE for played in record.moves)
        verdicts: list[Verdict] = []
        agent = self._agent(spec, game)
        for ply, seat, move in retrace(play, record):
            if seat != CHANCE:
                progress(len(verdicts), total)
                turn = dataclasses.replace(play.turn(seat, Random(ply)), cancelled=self.cancelled)
                verdicts.append(_judge(agent, turn, ply, move))
        return Analysis(spec[:_LONGEST_NAME], tuple(verdicts))

    def _agent(self, spec: str, game: Game[Any]) -> Agent:
        key = spec, repr(game)
        if key not in self._agents:
            self._agents[key] = self._load(spec, game)
        return self._agents[key]


def _begin(record: RecordPage) -> Playthrough:
    if record.rated and record.result is None:
        raise BadInput("a rated match cannot be analysed until it is over")
    game = rules_of(record)
    if reason := _objection(game):
        raise BadInput(f"{game.title} cannot be analysed: {reason}")
    try:  # by `read_position`, for an imported start may be one that no agent is made for
        return Playthrough(game, record.position)
    except BadInput as error:
        raise BadInput(f"a match from this position cannot be analysed: {error}") from None


def _usual_agent(game: Game[Any]) -> str:
    if not quirks(game).suits_engine:
        return _BY_PLAYOUTS
    for spec in _USUAL:
        if not registry.load("agent", spec.partition(":")[0]).objection(game):
            return spec
    raise BadInput(f"no bundled agent can score the moves of {game.title}; name one with --agent")


def _judge(agent: Agent, turn: Turn, ply: int, move: str) -> Verdict:
    """Both moves are searched from the same root to the same depth, so that the scores compare."""
    best = played = _consult(agent, turn)
    if best.line[0] != move:
        # A proof stops a search early, and the other move may only need longer to win too.
        depth = None if best.exact or abs(best.score) > WIN / 2 else best.depth
        with _depth(agent, depth):
            if depth:  # a search that was cut off midway may have given only a bound, and no line
                best = _consult(agent, dataclasses.replace(turn, legal=best.line[:1]))
            played = _consult(agent, dataclasses.replace(turn, legal=(move,)))
        if played.score >= best.score:
            best = played
    exact = best.exact and played.exact
    chance, best_chance = (_chance(turn.game, each.score, exact) for each in (played, best))
    loss = round(max(0.0, best_chance - chance), 4)
    line = best.line[:_LONGEST_LINE]
    written = write_line(turn.game, turn.state, line) if rewrites(turn.game) else ()
    return Verdict(
        ply=ply,
        score=played.score,
        best_score=best.score,
        line=line,
        loss=loss,
        mark=mark_for(loss),
        exact=exact,
        chance=round(chance, 4),
        written=written,
    )


def _consult(agent: Agent, turn: Turn) -> Opinion:
    try:
        choice = ask(agent, turn)
    except IllegalChoice as error:
        raise BadInput(f"the agent cannot score a move that it is given: {error}") from None
    except PlygroundError:
        raise
    except (Exception, SystemExit) as error:
        raise PlygroundError(f"the agent raised {error!r}") from None
    if turn.cancelled.is_set():
        raise Cancelled("the analysis was stopped")
    thought = choice.thought or Thought()
    if thought.score is None or math.isnan(thought.score):
        raise BadInput("the agent gives its moves no score, so it cannot analyse")
    line = tuple(thought.pv) if choice.move in thought.pv[:1] else (choice.move,)
    return Opinion(min(max(float(thought.score), -WIN), WIN), line, thought.depth, thought.exact)


@contextmanager
def _depth(agent: Any, depth: int | None) -> Iterator[None]:
    """Hold an agent to a depth for a while, if it has such an option."""
    if not (depth and hasattr(agent, "depth")):
        yield
        return
    usual, agent.depth = agent.depth, depth
    try:
        yield
    finally:
        agent.depth = usual


def _chance(game: Game[Any], score: float, exact: bool) -> float:
    """Without dice, what is proved is a win, a draw or a loss, by however small a margin."""
    if abs(score) > WIN / 2 or (exact and not game.chance):
        return 0.5 if score == 0 else float(score > 0)
    return min(max(game.winning_chance(score), 0.0), 1.0)
