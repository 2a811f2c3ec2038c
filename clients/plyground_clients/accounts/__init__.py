"""Signing in on a new machine, and the operator's rosters."""
