"""Tournaments in the window: finding, organising, following and playing them."""
