"""Runs each agent in processes of its own. It contains accidents, and is no sandbox."""
