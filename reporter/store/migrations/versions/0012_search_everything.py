"""Articles stay with their items, which are searched too. The next search indexes all anew."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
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
