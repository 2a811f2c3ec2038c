"""Monte Carlo tree search with the UCT rule (Kocsis and Szepesvári, 2006)."""

from plyground_plugins.agents.mcts.agent import Mcts

__all__ = ["Mcts"]
