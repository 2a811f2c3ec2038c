"""Puts agents in seats: the headless bot, the bots of `--vs`, and `match`."""
