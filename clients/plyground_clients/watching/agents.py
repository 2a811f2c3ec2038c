"""Which agents can be watched, and with what options."""

from typing import Any

from plyground import BadInput, Game, registry
from plyground.options import describe_options, read_options, split_options
from plyground.scripts import split_script
from plyground_clients import wording
from plyground_clients.analysis.textbook import Textbook

#: Of the agents that can be watched, the first of these is the one to begin with.
_FAVOURITES = ("alphabeta", "expectimax", "minimax", "mcts")


def watchable(game: Game[Any]) -> list[str]:
    """The installed agents that can be watched searching a game."""
    agents = registry.working("agent")
    names = [name for name, kind in agents.items() if kind.watchable(game)]
    names.sort(key=(*_FAVOURITES, *names).index)
    return [name for name in names if not agents[name].objection(game)]


def agent_to_watch(spec: str | None, game: Game[Any]) -> str:
    """The agent asked for, if it can be watched, or without one the usual one for the game."""
    if not (names := watchable(game)):
        raise BadInput(
            f"no search of {game.title} can be watched; that takes a game without secrets"
        )
    if spec is None:
        return names[0]
    name = spec.partition(":")[0]
    if name in names:
        return spec
    objection = None if split_script(spec) else registry.load("agent", name).objection(game)
    trouble = f"cannot play {game.title}: {objection}" if objection else "cannot be watched"
    raise BadInput(f"agent {name!r} {trouble}; you can watch {wording.series(names, 'or')}")


def with_defaults(spec: str, game: Game[Any], watched: bool = False) -> str:
    """An agent with the options that suit a typed tree or a watcher, where it has them unset."""
    defaults = game.agent_options() if isinstance(game, Textbook) else {}
    defaults |= {"native": False} if watched else {}  # or it would compile what it cannot show
    if not defaults or split_script(spec):
        return spec
    name, _, written = spec.partition(":")
    given = split_options(written)
    unset = {info.name for info in describe_options(registry.load("agent", name))}
    unset -= set(read_options(given))
    added = [f"{key}={value}" for key, value in defaults.items() if key in unset]
    return f"{name}:{','.join(given + added)}"
