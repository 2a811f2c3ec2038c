"""The tables as they are today. A change here needs a revision in `plyground_migrations`.

`events` is the truth about every match. `results`, `players`, `postings`, `ledger`, `ratings` and
`fixtures` derive from it, and are written in the transaction that ends the match. Keys are serial
numbers that the server picks (microseconds since 1970), so that no insert has to be read back.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
)

from plyground_migrations.columns import Serial

metadata = MetaData()

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("folded", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("guest", Boolean, nullable=False),
    # What the name has in common with those that look like it.
    Column("shape", Text, nullable=False),
    # Once it has been renamed, its first `folded`, under which its matches are filed.
    Column("filed", Text),
    # An Argon2 hash.
    Column("password", Text),
    Column("operator", Boolean, nullable=False, server_default=false()),
    Column("removed", Boolean, nullable=False, server_default=false()),
    # Until when.
    Column("muted", Double),
    Column("mute_reason", Text),
    Column("banned", Double),
    Column("ban_reason", Text),
    Index("accounts_by_shape", "shape"),
    Index("accounts_by_name", "folded", unique=True),
)

former_names = Table(
    "former_names",
    metadata,
    Column("folded", Text, primary_key=True),
    Column("account", Serial, primary_key=True),
    Column("until", Double, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("account", Serial, primary_key=True),
    Column("created", Double, nullable=False),
    Column("label", Text),
    Index("tokens_by_account", "account"),
)

matches = Table(
    "matches",
    metadata,
    Column("number", Serial, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    # Makes a request safe to repeat: a creator's account and `key`, or an import's fingerprint.
    Column("claim", Text),
    Index("matches_by_id", "id", unique=True),
    Index(
        "matches_by_claim",
        "claim",
        unique=True,
        sqlite_where=text("claim IS NOT NULL"),
        postgresql_where=text("claim IS NOT NULL"),
    ),
)

unfinished = Table(
    "unfinished",
    metadata,
    Column("match", Serial, primary_key=True, autoincrement=False),
    # Its owner. One that is missing or not alive leaves the match to be adopted.
    Column("node", Serial),
)

# A row for each time that a server has started on PostgreSQL. See `lease` and `nodes`.
nodes = Table(
    "nodes",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("slot", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("stamp", BigInteger, nullable=False),
    Column("beat", BigInteger, nullable=False),
    Column("steward", Boolean, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("match", Serial, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    # A JSON list of the events that were committed together.
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

results = Table(
    "results",
    metadata,
    # When it ended, made unique. It orders the history, and is negative for a game of old.
    Column("serial", Serial, primary_key=True, autoincrement=False),
    Column("match", Serial, nullable=False),
    Column("game", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("options", Text, nullable=False),
    Column("base", Double),
    Column("increment", Double),
    Column("rated", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("imported", Boolean, nullable=False),
    # Whether it counts for the score table of a solo game.
    Column("ranked", Boolean, nullable=False),
    Column("reason", Text, nullable=False),
    Column("detail", Text),
    Column("plies", Integer, nullable=False),
    Column("started", Double, nullable=False),
    Column("ended", Double, nullable=False),
    Index("results_by_match", "match", unique=True),
)

players = Table(
    "players",
    metadata,
    Column("result", Serial, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("account", Serial),
    Column("name", Text, nullable=False),
    # What its matches are filed under: see `names`.
    Column("folded", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("agent", Text),
    Column("rating", Double),
    Column("provisional", Boolean, nullable=False),
    Column("score", Double, nullable=False),
    sqlite_with_rowid=False,
)

postings = Table(
    "postings",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("result", Serial, primary_key=True),
    sqlite_with_rowid=False,
)

analyses = Table(
    "analyses",
    metadata,
    Column("match", Serial, primary_key=True, autoincrement=False),
    Column("data", Text, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("account", Serial, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("games", Integer, nullable=False),
    # For good: a rating that a bot has had a hand in must not pass for a person's.
    Column("bot", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

ledger = Table(
    "ledger",
    metadata,
    Column("result", Serial, primary_key=True),
    Column("account", Serial, primary_key=True),
    Column("before", Double, nullable=False),
    Column("after", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("number", Serial, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("claim", Text),
    # Once it is over, its line in lists, as JSON.
    Column("summary", Text),
    Index("tournaments_by_id", "id", unique=True),
    Index("tournaments_by_claim", "claim", unique=True),
)

tournament_events = Table(
    "tournament_events",
    metadata,
    Column("tournament", Serial, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

fixtures = Table(
    "fixtures",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    # Ids. A walkover has no match, and a game in progress no outcome.
    Column("match", Text),
    Column("outcome", Text),
    sqlite_with_rowid=False,
)
