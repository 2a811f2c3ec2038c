"""A folder for each game, with everything that belongs to it."""
