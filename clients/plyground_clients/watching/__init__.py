"""Searches that can be watched, at any pace: in the terminal, the window or a GIF."""
