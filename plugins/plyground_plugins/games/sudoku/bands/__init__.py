"""Solving on bitboards: one set of rules, in plain Python and in vector instructions."""
