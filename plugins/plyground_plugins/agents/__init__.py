"""Agents that play any game that suits them."""
