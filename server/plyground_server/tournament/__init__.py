"""The logic of tournaments, with no I/O: facts and the time in, decisions out."""
