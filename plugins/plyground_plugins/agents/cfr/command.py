"""`plyground exploitability`"""

import json
import sys
from contextlib import closing, redirect_stdout
from random import Random
from time import perf_counter
from typing import Annotated

from typer import Argument, Option


def exploitability(
    name: Annotated[str, Argument(metavar="GAME", help="A small two-player zero-sum game.")],
    agent: Annotated[str, Option("--agent", metavar="AGENT", help="The agent to measure.")] = "cfr",
    options: Annotated[
        list[str] | None,
        Option("--option", "-o", metavar="KEY=VALUE", help="Set an option; may be repeated."),
    ] = None,
    samples: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Asks at each decision. Default: 200, or 1 for a mix."),
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Make the run repeatable.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines and nothing else.")] = False,
) -> None:
    """Measure what a perfect opponent would win from an agent.

    The figure is what an exact best response wins, on average over the two seats (NashConv / 2).
    It is 0 at an equilibrium. For poker it is in chips a hand.

    \b
      plyground exploitability leduc --agent best:level=3
    """
    from plyground import BadInput, load_agent, load_game
    from plyground._bundled import read_options
    from plyground_plugins.agents.cfr.audit import audit
    from plyground_plugins.agents.cfr.tree import tree_of

    game, started = load_game(name, read_options(options or ())).episode(), perf_counter()
    try:
        tree = tree_of(game)
    except BadInput as reason:
        raise BadInput(f"exploitability cannot be measured in {game.title}: {reason}") from None
    with redirect_stdout(sys.stderr), closing(load_agent(agent, game)) as player:
        found = audit(player, tree, Random(seed), samples)
    seconds = perf_counter() - started

    if as_json:
        print(json.dumps({"game": name, "agent": agent, **found._asdict(), "seconds": seconds}))
        return
    print(f"{agent} in {game.title}: {found.infosets:,} information sets, {seconds:.2f} s")
    print(f"exploitability  {found.exploitability:.6f}")
    print(f"value           {found.value:+.6f} for the first seat, against itself")
    if found.sampled:
        print(f"The mix was sampled at {found.sampled:,} of them; noise tends to raise the figure.")
