"""The server: accounts, lobby, matches, ratings and storage."""
