"""Who was given which revision, filled from what the outbox still holds. When a run began."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("editions", sa.Column("started", sa.DateTime()))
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
