"""The programs that people and bots play with."""
