"""The full-text index of published stories. It is filled by the first search."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "indexed_editions",
        sa.Column("edition_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["edition_id"], ["editions.id"], name=op.f("fk_indexed_editions_edition_id")
        ),
        sa.PrimaryKeyConstraint("edition_id", name=op.f("pk_indexed_editions")),
    )
    if op.get_bind().dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE full_text USING fts5(terms, story UNINDEXED, tokenize='ascii')"
        )
    else:
        op.execute("CREATE TABLE full_text (rowid bigint PRIMARY KEY, terms tsvector, story text)")
        op.execute("CREATE INDEX ix_full_text_terms ON full_text USING gin (terms)")
