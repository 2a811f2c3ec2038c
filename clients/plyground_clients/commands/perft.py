"""`plyground perft`."""

import signal
from time import perf_counter
from typing import Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.printing import print_json

UseKernel = Annotated[
    bool | None,
    typer.Option(
        "--kernel/--no-kernel", help="Count natively, or by the Python rules. Default: by size."
    ),
]


def perft(
    name: flags.GameName,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", min=0, max=200, help="Moves ahead.")],
    position: flags.Position = None,
    options: flags.Options = None,
    divide: Annotated[bool, typer.Option("--divide", help="Count by first move too.")] = False,
    kernel: UseKernel = None,
    json: flags.Json = False,
) -> None:
    """Count the lines of play to a depth, to check a game's rules.

    A pass is a move. A game that ends sooner counts once, except in chess.

    \b
      plyground perft checkers 6
    """
    from plyground import Playthrough, load_game
    from plyground.registry import read_options_of
    from plyground_clients.analysis.perft import by_kernel, count_by_move, count_leaves, is_large

    game = load_game(name, read_options_of("game", name, options))
    state = Playthrough(game, position).state
    native = game.supplies("kernel") and is_large(game, state, depth) if kernel is None else kernel
    shortcut = by_kernel(game) if native else None
    if kernel and not shortcut:
        raise BadInput(f"{game.title} has no kernel that can count")
    if shortcut:  # Python would not act on Ctrl-C until the native count was done
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    started = perf_counter()
    by_move = dict(count_by_move(game, state, depth, shortcut)) if divide else {}
    nodes = sum(by_move.values()) if by_move else count_leaves(game, state, depth, shortcut)
    seconds = perf_counter() - started

    if json:
        result = {"game": name, "depth": depth, "nodes": nodes, "seconds": seconds}
        result["kernel"] = shortcut is not None
        print_json(result | {"moves": by_move} if divide else result)
        return
    width = max(map(len, by_move), default=0)
    for move, leaves in by_move.items():
        print(f"{move:{width}}  {leaves}")
    print(f"depth {depth}: {nodes} {'node' if nodes == 1 else 'nodes'} in {seconds:.2f} s")
