"""The screen on which a finished match is stepped through."""
