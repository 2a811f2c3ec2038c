"""Learning from tables of numbers: regression and clustering. It is the `data` extra."""
