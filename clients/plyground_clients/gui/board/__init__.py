"""Draws, animates and plays any scene. Nothing here knows a game."""
