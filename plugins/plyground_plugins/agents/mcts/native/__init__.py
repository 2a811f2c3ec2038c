"""The compiled part of `mcts`. It stands apart because the cache is keyed by folder."""
