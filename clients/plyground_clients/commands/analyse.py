"""`plyground analyse`"""

from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground import Game

Name = Annotated[
    str | None,
    typer.Argument(metavar="GAME", help="A game, such as checkers. Not needed with --turn."),
]
Moves = Annotated[
    str | None,
    typer.Option(
        "--moves",
        metavar='"M M"',
        help="Play these first, chance moves included. SEAT:MOVE where several seats may move.",
    ),
]
AgentSpec = Annotated[
    str, typer.Option("--agent", metavar="A", help="NAME, NAME:key=value,... or ./file.py.")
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
    moves: Moves = None,
    agent: AgentSpec = "best",
    options: flags.Options = None,
    seat: Seat = None,
    turn_file: TurnFile = None,
    suite: SuiteFile = None,
    seed: flags.Seed = None,
    json: flags.Json = False,
) -> None:
    """Ask an agent for its move in a position, and for its reasons.

    Example: plyground analyse othello --moves "f5 d6" --agent alphabeta:depth=5
    """
    from plyground import load_game
    from plyground.options import read_options
    from plyground_clients.analysis import report
    from plyground_clients.analysis.moves import mover
    from plyground_clients.analysis.openings import reach
    from plyground_clients.analysis.saved_turn import read_turn

    if suite is not None and name is not None:
        if position or moves or turn_file or seat is not None:
            raise BadInput(
                "--suite gives the turns: leave out --position, --moves, --seat and --turn"
            )
        _run_suite(load_game(name, read_options(options or ())), suite, agent, seed, json)
        return

    # The bot client seeds a turn in the same way, which is what makes its failures repeatable.
    rng = Random(seed)
    if turn_file is not None and suite is None:
        if position or moves or options:
            raise BadInput("--turn gives the whole turn: leave out --position, --moves and -o")
        turn = read_turn(turn_file, name, rng)
        if seat not in (None, turn.seat):
            raise BadInput(f"{turn_file} is a turn of seat {turn.seat}, not seat {seat}")
    elif name is not None:
        playthrough = reach(load_game(name, read_options(options or ())), position, moves or "")
        playthrough.roll(Random(None if seed is None else f"chance {seed}"))
        turn = playthrough.turn(mover(playthrough, seat), rng)
    else:
        raise BadInput("name a game, as in: plyground analyse checkers")

    choice = report.consult(agent, turn)
    if json:
        flags.print_json(report.as_data(turn, choice))
    else:
        print(report.as_text(turn, choice))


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
                flags.print_json(answers[-1])
            else:
                print(suite.as_row(answers[-1]), flush=True)
    finally:  # after Ctrl-C, the positions that were finished still count
        if answers and json:
            flags.print_json(suite.add_up(answers))
        elif answers:
            print(f"\n{suite.as_summary(suite.add_up(answers))}")
