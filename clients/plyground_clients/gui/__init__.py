"""The window: a pygame client that draws Scenes, and has no code for any one game."""
