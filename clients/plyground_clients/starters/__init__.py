"""Starts a plugin's project from a template."""
