"""Receipts, urgent news, searchable articles and what a sign-up asked for."""

import json
import secrets

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.drop_table("keyless_links")
    op.drop_column("memories", "themes")
    op.add_column("subscribers", sa.Column("asked_language", sa.Text()))
    op.add_column("subscribers", sa.Column("asked_receives", sa.Text()))
    op.add_column("editions", sa.Column("started", sa.DateTime()))
    op.add_column(
        "editions", sa.Column("former_keys", sa.Text(), nullable=False, server_default="")
    )
    op.add_column("sources", sa.Column("first_listed", sa.DateTime()))
    op.create_table(
        "judged",
        sa.Column("briefing", sa.Text(), primary_key=True),
        sa.Column("report", sa.Text(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("told", sa.JSON()),
    )
    # One that was withdrawn or replaced was called expired, which now alerts the operator.
    op.execute(
        "UPDATE outbox SET state = 'cancelled' WHERE kind = 'correction' AND state = 'expired'"
    )
    op.execute(
        f"INSERT INTO keys VALUES ('signing', '{secrets.token_hex(32)}') ON CONFLICT DO NOTHING"
    )
    _receipts()
    _articles()


def _receipts() -> None:
    """Filled from what the outbox still holds."""
    op.create_table(
        "receipts",
        sa.Column("edition_id", sa.Integer(), sa.ForeignKey("editions.id"), primary_key=True),
        sa.Column("revision", sa.Integer(), primary_key=True),
        sa.Column("reader", sa.Integer(), primary_key=True),
        sa.Column("room", sa.Text(), primary_key=True),
        sa.Column("language", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        """
        INSERT INTO receipts
        SELECT edition_id, revision, coalesce(subscriber_id, 0),
               CASE WHEN subscriber_id IS NULL THEN target ELSE '' END, coalesce(min(language), '')
        FROM outbox
        WHERE kind IN ('edition', 'correction')
          AND (state IN ('sending', 'sent', 'unknown') OR lost_replies > 0)
        GROUP BY 1, 2, 3, 4
        """
    )


def _articles() -> None:
    """Those that runs have read go to their items. The next search indexes everything anew."""
    db = op.get_bind()
    op.add_column("items", sa.Column("article", sa.Text(), nullable=False, server_default=""))
    op.add_column("items", sa.Column("indexed", sa.Integer()))
    op.create_index(
        "ix_items_indexed", "items", ["indexed", "source_key", "published", "first_seen"]
    )
    if db.dialect.name == "sqlite":
        op.execute("CREATE VIRTUAL TABLE full_text_items USING fts5(terms, tokenize='ascii')")
    else:
        op.execute("CREATE TABLE full_text_items (rowid bigint PRIMARY KEY, terms tsvector)")
        op.execute("CREATE INDEX ix_full_text_items_terms ON full_text_items USING gin (terms)")
    op.execute("DELETE FROM indexed_editions")

    items = sa.table("items", sa.column("url"), sa.column("article"))
    for content in db.scalars(sa.text("SELECT content FROM results WHERE name = 'articles'")).all():
        if texts := json.loads(content).get("texts"):
            read = items.update().where(items.c.url.in_(texts))
            db.execute(read.values(article=sa.case(texts, value=items.c.url)))
