"""The picture of a game search: its tree as far as it is worth keeping, drawn or written."""
