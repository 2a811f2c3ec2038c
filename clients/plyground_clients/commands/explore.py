"""`plyground explore`."""

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered
from plyground_clients.printing import print_json


@filtered
def explore(
    game: flags.GameName,
    *,
    position: flags.Position = None,
    moves: flags.Moves = None,
    options: flags.Options = None,
    filters: Filters,
    name: flags.Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """List the moves that were played in a position of the stored games, and how they scored.

    \b
      plyground explore othello --moves "f5 d6" --since 2020
    """
    from plyground import CHANCE, load_game
    from plyground.address import locate
    from plyground.registry import read_options_of
    from plyground_clients.analysis import explorer
    from plyground_clients.analysis.moves import mover
    from plyground_clients.analysis.openings import reach
    from plyground_clients.analysis.outcomes import HEADINGS
    from plyground_clients.archive.search import none_found
    from plyground_clients.terminal.tables import align
    from plyground_clients.terminal.visitor import existing, visit

    chosen = read_options_of("game", game, options)
    rules = load_game(game, chosen)
    if rules.secret or rules.simultaneous or rules.race:
        raise BadInput(f"{rules.title} cannot be explored: that needs turns, and no secrets")
    play = reach(rules, position, moves or "")
    if (seat := mover(play, None)) == CHANCE:
        raise BadInput("chance moves here; add its move to --moves")

    with visit(existing(locate(server, db)), name) as connection:
        found = explorer.explore(connection, play, filters, chosen)
        if not found:
            none_found(connection, filters)  # which refuses a slip
    if as_json:
        for each in found:
            print_json(each)
        return
    print(rules.text(rules.view(play.state, seat), rules.moves(play.state, seat)), end="\n\n")
    if not found:
        print("No stored game went on from this position.")
        return
    total = sum(each.games for each in found)
    rows = [[each.move, f"{each.games / total:.0%}", *each.cells(), each.example] for each in found]
    print(f"Results for {rules.sides[seat]}, who is to move")
    print(align(["Move", "Share", *HEADINGS, "Newest"], rows, right=range(1, 7)))
