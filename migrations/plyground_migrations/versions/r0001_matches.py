"""Accounts, match logs, results, ratings and tournaments."""

import secrets

import sqlalchemy as sa
from alembic import op

from plyground_migrations.columns import Serial, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    facts = op.create_table(
        "facts",
        sa.Column("name", Text, primary_key=True),
        sa.Column("value", Text, nullable=False),
    )
    op.bulk_insert(facts, [{"name": "server", "value": secrets.token_hex(16)}])
    _accounts()
    _logs()
    _results()
    _ratings()
    _tournaments()


def _accounts() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", Serial, primary_key=True, autoincrement=False),
        sa.Column("name", Text, nullable=False),
        sa.Column("folded", Text, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("guest", sa.Boolean, nullable=False),
        sa.Column("shape", Text, nullable=False),
        sa.Column("filed", Text),
        sa.Column("password", Text),
        sa.Column("operator", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("muted", sa.Double),
        sa.Column("mute_reason", Text),
        sa.Column("banned", sa.Double),
        sa.Column("ban_reason", Text),
        sa.Index("accounts_by_shape", "shape"),
        sa.Index("accounts_by_name", "folded", unique=True),
    )
    op.create_table(
        "former_names",
        sa.Column("folded", Text, primary_key=True),
        sa.Column("account", Serial, primary_key=True),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", Text, primary_key=True),
        sa.Column("account", Serial, primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("label", Text),
        sa.Index("tokens_by_account", "account"),
    )


def _logs() -> None:
    op.create_table(
        "matches",
        sa.Column("number", Serial, primary_key=True, autoincrement=False),
        sa.Column("id", Text, nullable=False),
        sa.Column("claim", Text),
        sa.Index("matches_by_id", "id", unique=True),
        sa.Index(
            "matches_by_claim",
            "claim",
            unique=True,
            sqlite_where=sa.text("claim IS NOT NULL"),
            postgresql_where=sa.text("claim IS NOT NULL"),
        ),
    )
    op.create_table(
        "unfinished",
        sa.Column("match", Serial, primary_key=True, autoincrement=False),
        sa.Column("node", Serial),
    )
    op.create_table(
        "nodes",
        sa.Column("id", Serial, primary_key=True, autoincrement=False),
        sa.Column("slot", sa.Integer, nullable=False),
        sa.Column("status", Text, nullable=False),
        sa.Column("stamp", sa.BigInteger, nullable=False),
        sa.Column("beat", sa.BigInteger, nullable=False),
        sa.Column("steward", sa.Boolean, nullable=False),
    )
    op.create_table(
        "events",
        sa.Column("match", Serial, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("data", Text, nullable=False),
        sqlite_with_rowid=False,
    )


def _results() -> None:
    op.create_table(
        "results",
        sa.Column("serial", Serial, primary_key=True, autoincrement=False),
        sa.Column("match", Serial, nullable=False),
        sa.Column("game", Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("options", Text, nullable=False),
        sa.Column("base", sa.Double),
        sa.Column("increment", sa.Double),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.Column("reason", Text, nullable=False),
        sa.Column("detail", Text),
        sa.Column("plies", sa.Integer, nullable=False),
        sa.Column("started", sa.Double, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
        sa.Index("results_by_match", "match", unique=True),
    )
    op.create_table(
        "players",
        sa.Column("result", Serial, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("account", Serial),
        sa.Column("name", Text, nullable=False),
        sa.Column("folded", Text, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("guest", sa.Boolean, nullable=False),
        sa.Column("agent", Text),
        sa.Column("rating", sa.Double),
        sa.Column("provisional", sa.Boolean, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "postings",
        sa.Column("subject", Text, primary_key=True),
        sa.Column("kind", Text, primary_key=True),
        sa.Column("result", Serial, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "analyses",
        sa.Column("match", Serial, primary_key=True, autoincrement=False),
        sa.Column("data", Text, nullable=False),
    )


def _ratings() -> None:
    op.create_table(
        "ratings",
        sa.Column("account", Serial, primary_key=True),
        sa.Column("game", Text, primary_key=True),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ledger",
        sa.Column("result", Serial, primary_key=True),
        sa.Column("account", Serial, primary_key=True),
        sa.Column("before", sa.Double, nullable=False),
        sa.Column("after", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )


def _tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("number", Serial, primary_key=True, autoincrement=False),
        sa.Column("id", Text, nullable=False),
        sa.Column("claim", Text),
        sa.Column("summary", Text),
        sa.Index("tournaments_by_id", "id", unique=True),
        sa.Index("tournaments_by_claim", "claim", unique=True),
    )
    op.create_table(
        "tournament_events",
        sa.Column("tournament", Serial, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("data", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "fixtures",
        sa.Column("tournament", Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("match", Text),
        sa.Column("outcome", Text),
        sqlite_with_rowid=False,
    )
