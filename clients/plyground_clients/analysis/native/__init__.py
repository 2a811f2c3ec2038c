"""Compiled analysis. It stands apart because the cache is keyed by folder."""
