"""The window: a pygame client that draws Scenes, and has no code for any one game."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
