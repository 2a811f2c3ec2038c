"""Several servers as one: PostgreSQL says who owns what, and Redis carries the messages.

`node` keeps the roll, and `succession` adopts what a lost node owned. `post` makes ordered streams
of Redis's lossy `bus`. Over them go the `letters`, by which `mirror` keeps every node's picture of
the others and `router` takes each request to its owner. `endings` makes up for last words that were
lost. `relay` is where the server meets all this.
"""
