"""What the Solvers page asks about a problem or a game search, and the screens that follow."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Mapping
from functools import partial
from typing import Any

from plyground import BadInput, Game, Problem, registry
from plyground.options import configure, describe_options, read_options, split_options
from plyground_clients import wording
from plyground_clients.analysis import textbook
from plyground_clients.analysis.openings import reach_turn
from plyground_clients.gui.app import App
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.screens.rows import OptionRows, Row, choice_row
from plyground_clients.gui.solvers.compare import CompareScreen
from plyground_clients.gui.solvers.entry import Entry
from plyground_clients.gui.solvers.watch import WatchScreen
from plyground_clients.gui.ui import TextField
from plyground_clients.solving.comparing import Comparison, solvers_for
from plyground_clients.solving.results import read_instances
from plyground_clients.watching.agents import agent_to_watch, watchable
from plyground_clients.watching.search import SearchShow, check_agent
from plyground_clients.watching.solver import SolverShow, Task

#: Called off the main thread, to read and check. What it returns makes the screen, on the main one.
Launch = Callable[[], Callable[[App], Screen]]

#: A search that ends while a class is still looking.
_LESSON = {"depth": 3, "simulations": 200}
#: Options of agents that make no difference to what is seen.
_UNSEEN = ("native", "memory")
#: A typed tree is searched once, to its leaves, from left to right.
_UNSEEN_IF_TYPED = (*_UNSEEN, "eval", "depth", "time", "shuffle")


class Subject(ABC):
    """A problem or a game, with a choice of methods, each of which has its own options."""

    #: The kind of plugin that the methods are.
    kind: str

    def __init__(self, title: str, cls: type, submit: Callable[[], object]) -> None:
        self.title, self.about = title, wording.paragraphs(cls.__doc__ or "")[0]
        self._submit, self._method = submit, ""
        self._methods: dict[str, OptionRows] = {}

    @abstractmethod
    def rows(self) -> Iterator[Row]: ...

    @abstractmethod
    def actions(self) -> Mapping[str, Launch]:
        """By the words on their buttons, with the main one last."""

    def take_file(self, path: str) -> bool:
        """Use a file that was dropped on the window, if files are of any use."""
        return False

    def _offer(self, name: str, given: Mapping[str, Any], unseen: Container[str] = ()) -> None:
        infos = describe_options(registry.load(self.kind, name))
        shown = [info for info in infos if info.name not in unseen]
        self._methods[name] = OptionRows(shown, given, self._submit)
        self._method = self._method or name

    def _method_rows(self) -> Iterator[Row]:
        names, pick = {name: name for name in self._methods}, partial(setattr, self, "_method")
        about = wording.paragraphs(registry.load(self.kind, self._method).__doc__ or "")[0]
        yield choice_row(self.kind.capitalize(), names, self._method, pick)._replace(note=about)
        yield from self._methods[self._method]

    def _spec(self) -> str:
        return f"{self._method}:{','.join(self._methods[self._method].pairs())}".rstrip(":")


class ProblemSubject(Subject):
    kind = "solver"

    def __init__(
        self, name: str, cls: type[Problem[Any, Any]], submit: Callable[[], object]
    ) -> None:
        super().__init__(name.replace("-", " ").capitalize(), cls, submit)
        self._name, self._cls = name, cls
        self._entry = Entry(cls.example, submit)
        self._options = OptionRows(describe_options(cls), {}, submit)
        self._time = TextField("Time", hint="No limit, or 10 each to compare", on_submit=submit)
        usual, _, written = cls.solver.partition(":")
        self._offer(usual, read_options(split_options(written)))
        for solver in solvers_for(cls()):
            if solver != usual:
                self._offer(solver, {})

    def rows(self) -> Iterator[Row]:
        yield from self._entry.rows()
        yield from self._options
        yield from self._method_rows()
        yield Row("Seconds", self._time.draw)

    def actions(self) -> Mapping[str, Launch]:
        solve, watch = partial(self._solve, watched=False), partial(self._solve, watched=True)
        return {"Compare": self._compare, "Solve": solve, "Watch": watch}

    def take_file(self, path: str) -> bool:
        self._entry.take_file(path)
        return True

    def _read(self) -> tuple[Problem[Any, Any], list[Any], float | None]:
        problem = configure(self._cls, self._options.values())
        time = read_options([f"time={self._time.text.strip() or 'null'}"])["time"]
        if time is not None and not (type(time) in (int, float) and time >= 0):
            raise BadInput("the time limit must be a number of seconds")
        return problem, read_instances(problem, self._entry.read(problem.most_bytes)), time

    def _solve(self, watched: bool) -> Callable[[App], Screen]:
        problem, instances, time = self._read()
        registry.choose_solver(spec := self._spec(), problem)
        task = Task(self._name, problem, spec, time, random.getrandbits(32), watched=watched)

        def show_of(index: int) -> SolverShow:
            return SolverShow(task, instances[index], index + 1)

        return lambda app: WatchScreen(app, show_of, len(instances))

    def _compare(self) -> Callable[[App], Screen]:
        problem, instances, time = self._read()
        comparison = Comparison(problem, instances, time=time)
        return lambda app: CompareScreen(app, self._name, comparison)


class GameSubject(Subject):
    kind = "agent"

    def __init__(self, game: Game[Any], submit: Callable[[], object]) -> None:
        super().__init__(game.title, type(game), submit)
        self._cls, self._is_typed = type(game), isinstance(game, textbook.Textbook)
        infos = [info for info in describe_options(self._cls) if info.name != "tree"]
        self._options = OptionRows(infos, {}, submit)
        self._tree = TextField("Tree", textbook.EXAMPLE, longest=2000, on_submit=submit)
        self._position = TextField("Position", hint="The start", longest=2000, on_submit=submit)
        self._moves = TextField("Moves", hint="None", longest=2000, on_submit=submit)
        self._has_positions = game.supplies("read_position")
        for name in watchable(game):
            if self._is_typed:
                self._offer(name, {}, _UNSEEN_IF_TYPED)
            else:
                self._offer(name, _LESSON, _UNSEEN)

    def rows(self) -> Iterator[Row]:
        if self._is_typed:
            yield Row("Tree", self._tree.draw, wording.paragraphs(self._cls.__doc__ or "")[-1])
        else:
            yield from [Row("Position", self._position.draw)] * self._has_positions
            yield Row("Moves", self._moves.draw, "Played first, with spaces between them")
        yield from self._options
        yield from self._method_rows()

    def actions(self) -> Mapping[str, Launch]:
        return {"Watch": self._watch}

    def _watch(self) -> Callable[[App], Screen]:
        options, position = self._options.values(), self._position.text.strip() or None
        if self._is_typed:
            options["tree"] = self._tree.text
        game, seed = configure(self._cls, options), random.getrandbits(32)
        turn = reach_turn(game, position, self._moves.text, None, seed)
        spec = agent_to_watch(self._spec(), game)
        check_agent(spec, game)
        return lambda app: WatchScreen(app, lambda _: SearchShow(spec, turn, seed))


def subjects(submit: Callable[[], object]) -> dict[str, list[Subject]]:
    """All that can be watched, under its heading. It loads every problem and game."""
    problems = registry.working("problem").items()
    games = [textbook.Textbook(), *(cls() for cls in registry.working("game").values())]
    return {
        "Problems": [
            ProblemSubject(name, cls, submit)
            for name, cls in problems
            if registry.usable("solver", cls.solver.partition(":")[0])
        ],
        "Game searches": [GameSubject(game, submit) for game in games if watchable(game)],
    }
