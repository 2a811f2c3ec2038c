"""`plyground play`."""

import os
import stat
import sys
from typing import Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Leave it out for a menu.")
    ] = None,
    vs: Annotated[
        list[str] | None,
        typer.Option(
            "--vs",
            metavar="OPPONENT",
            help="An agent, human (at this keyboard), open, @NAME or house:NAME. "
            "Repeat it for more seats.",
        ),
    ] = None,
    me: Annotated[
        str | None, typer.Option("--as", metavar="AGENT", help="Watch an agent play your seat.")
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="Your name; again for others at the keyboard."),
    ] = None,
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Your side, such as white or O.")
    ] = None,
    first: Annotated[bool | None, typer.Option("--first/--second", help="Who starts.")] = None,
    options: flags.Options = None,
    clock: flags.Clock = None,
    rated: flags.Rated = False,
    private: Annotated[
        bool, typer.Option("--private", help="Keep the match out of the lobby and history.")
    ] = False,
    position: flags.Position = None,
    join: Annotated[
        str | None, typer.Option("--join", metavar="ID", help="Sit down at an open table.")
    ] = None,
    watch: Annotated[
        str | None, typer.Option("--watch", metavar="ID", help="Follow a match.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish a match you left.")] = False,
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play here, not in a window.")
    ] = False,
    seed: flags.Seed = None,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Play a game against a bot or a person, or watch one.

    It opens a window, unless there is no display or input is piped.
    Without --vs you play the computer or, with --server, whoever else asks for the same game.

    \b
      plyground play tictactoe
      plyground play othello --vs alphabeta:depth=3 --side white
      plyground play checkers --server example.org:7474 --name ada
    """
    from plyground.address import locate
    from plyground.registry import read_options_of
    from plyground_clients.lineup import HUMAN, Wishes, is_agent
    from plyground_clients.terminal.visitor import existing

    entries = [join is not None, watch is not None, resume]
    if sum(entries) > 1:
        raise BadInput("give only one of --join, --watch and --resume")
    if me is not None and (any(entries) or not (me == HUMAN or is_agent(me))):
        raise BadInput("--as takes an agent, such as best, for a new match")
    wishes = Wishes(
        game=game,
        me=me or HUMAN,
        opponents=vs or (),
        names=names or (),
        options=read_options_of("game", game, options),
        clock=flags.read_clock(clock),
        rated=rated,
        private=private,
        position=position,
        side=side,
        first=first,
        seed=seed,
        join=join,
        watch=watch,
        resume=resume,
    )
    address = existing(locate(server, db)) if any(entries) else locate(server, db)
    if terminal or _is_scripted() or not _can_open_window():
        from plyground_clients.terminal.session import play_in_terminal

        play_in_terminal(address, wishes)
    else:
        from plyground_clients.gui.main import play_in_window

        play_in_window(address, wishes)


def _is_scripted() -> bool:
    """Whether input is a pipe or a file. A desktop's launcher gives the null device, or nothing."""
    try:
        return not stat.S_ISCHR(os.fstat(0).st_mode)
    except OSError:
        return False


def _can_open_window() -> bool:
    from plyground_clients.gui.window import has_display

    if has_display():
        return True
    print("There is no display for a window, so this is the terminal client.", file=sys.stderr)
    return False
