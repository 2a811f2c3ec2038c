"""The compiled part of the engine. It stands apart because the cache is keyed by folder."""
