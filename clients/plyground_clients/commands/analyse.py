"""`plyground analyse`."""

import random
import sys
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.printing import print_json

if TYPE_CHECKING:
    from plyground import Choice, Game, Turn
    from plyground_clients.watching.staging import Staging

Name = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME", help="A game, such as checkers, or tree. Not needed with --turn."
    ),
]
AgentSpec = Annotated[
    str | None,
    typer.Option(
        "--agent", metavar="AGENT", help="NAME, NAME:key=value,... or ./file.py. Default: best."
    ),
]
Seat = Annotated[
    int | None, typer.Option("--seat", metavar="N", help="Which of several movers to ask, from 0.")
]
TurnFile = Annotated[
    Path | None, typer.Option("--turn", metavar="FILE", help="Repeat a turn that a bot saved.")
]
SuiteFile = Annotated[
    Path | None,
    typer.Option(
        "--suite", metavar="FILE", help="Score the agent on lines of POSITION; move:score; ..."
    ),
]


def analyse(
    name: Name = None,
    position: flags.Position = None,
    moves: flags.Moves = None,
    agent: AgentSpec = None,
    options: flags.Options = None,
    seat: Seat = None,
    turn_file: TurnFile = None,
    suite: SuiteFile = None,
    watch: flags.Watch = False,
    terminal: flags.WatchHere = False,
    pace: flags.Pace = None,
    gif: flags.Gif = None,
    seed: flags.Seed = None,
    json: flags.Json = False,
) -> None:
    """Ask an agent for its move in a position, and for its reasons.

    The game `tree` takes a tree of nested lists as its position, as in a textbook.

    \b
      plyground analyse othello --moves "f5 d6" --agent alphabeta:depth=5
      plyground analyse tree --position "[[3,12,8],[2,4,6],[14,5,2]]" --agent alphabeta --watch
    """
    from plyground import load_game
    from plyground.options import configure
    from plyground.registry import read_options_of
    from plyground_clients.analysis import report, textbook
    from plyground_clients.analysis.openings import reach_turn
    from plyground_clients.analysis.saved_turn import read_turn
    from plyground_clients.watching.agents import agent_to_watch, with_defaults

    is_shown = watch or terminal or pace is not None or gif is not None
    if is_shown and suite is not None:
        raise BadInput("a suite cannot be watched; give one position with --position")
    if suite is not None and name is not None:
        if position or moves or turn_file or seat is not None:
            raise BadInput(
                "--suite gives the turns: leave out --position, --moves, --seat and --turn"
            )
        _run_suite(
            load_game(name, read_options_of("game", name, options)),
            suite,
            agent or "best",
            seed,
            json,
        )
        return

    if turn_file is not None and suite is None:
        if position or moves or options:
            raise BadInput("--turn gives the whole turn: leave out --position, --moves and -o")
        # The bot client seeds a turn in the same way, which makes its failures repeatable.
        turn = read_turn(turn_file, name, Random(seed))
        if seat not in (None, turn.seat):
            raise BadInput(f"{turn_file} is a turn of seat {turn.seat}, not seat {seat}")
    elif name is not None:
        chosen = read_options_of("game", name, options)
        if name == textbook.NAME:
            game: Game[Any] = configure(
                textbook.Textbook, {"tree": position or textbook.EXAMPLE, **chosen}
            )
            agent, position = agent or agent_to_watch(None, game), None
        else:
            game = load_game(name, chosen)
        turn = reach_turn(game, position, moves or "", seat, seed)
    else:
        raise BadInput("name a game, as in: plyground analyse checkers")

    if is_shown:
        from plyground_clients.watching.staging import Staging

        staging = Staging(watch, terminal, pace, gif)
        _watch(agent_to_watch(agent, turn.game), turn, staging, seed, json)
    else:
        _print(turn, report.consult(with_defaults(agent or "best", turn.game), turn), json)


def _print(turn: "Turn", choice: "Choice", json: bool) -> None:
    from plyground_clients.analysis import report

    if json:
        print_json(report.as_data(turn, choice))
    else:
        print(report.as_text(turn, choice), flush=True)


def _watch(agent: str, turn: "Turn", staging: "Staging", seed: int | None, json: bool) -> None:
    from plyground_clients.watching.search import SearchShow, check_agent

    choices: list[Choice] = []
    show = SearchShow(agent, turn, random.getrandbits(32) if seed is None else seed, choices.append)
    stream = sys.stderr if json else sys.stdout
    with redirect_stdout(sys.stderr):  # a plugin may print
        check_agent(agent, turn.game)
        staging.present(lambda _: show, 1, stream)
    if choices:  # it may have been watched twice, or not to the end
        _print(turn, choices[0], json)


def _run_suite(game: "Game[Any]", file: Path, agent: str, seed: int | None, json: bool) -> None:
    from plyground_clients.analysis import report, suite
    from plyground_clients.sources import parse_file

    answers: list[suite.Answer] = []
    try:
        for question in parse_file(file, lambda text: suite.read_suite(game, text)):
            reached = question.opening.reach(game)
            choice = report.consult(agent, reached.turn(reached.movers[0], Random(seed)))
            if not (json or answers):
                print(suite.HEADING)
            answers.append(suite.mark(question, choice))
            if json:
                print_json(answers[-1])
            else:
                print(suite.as_row(answers[-1]), flush=True)
    finally:  # after Ctrl-C, the positions that were finished still count
        if answers and json:
            print_json(suite.add_up(answers))
        elif answers:
            print(f"\n{suite.as_summary(suite.add_up(answers))}")
