"""The client side of tournaments: entering agents, following standings and playing."""
