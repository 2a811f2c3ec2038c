"""The parts of `solve`: getting results, comparing strategies, and printing either."""
