"""The database. The rest of the server reaches it only through `store.Store`."""
