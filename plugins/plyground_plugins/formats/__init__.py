"""What the file formats of several games share: PGN's syntax, its tags and written dates."""
