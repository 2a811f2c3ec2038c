"""What the server and the clients share, and no plugin needs. None of it is public."""
