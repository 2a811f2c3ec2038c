"""The screen on which a match is played or watched."""
