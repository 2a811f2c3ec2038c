"""Solving for clients, in worker processes: the server only passes bytes on."""
