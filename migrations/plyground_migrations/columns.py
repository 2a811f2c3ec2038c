"""The column types that every revision uses, so that both databases behave alike."""

import sqlalchemy as sa

#: Only a key declared INTEGER is the row's own in SQLite, and its integers have 64 bits anyway.
Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
#: Sorted by code point, as in SQLite. Nor can an upgrade of the system's locales spoil an index.
Text = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
