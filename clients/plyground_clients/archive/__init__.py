"""The stored matches in bulk: finding them, and bringing them in from files and out again."""
