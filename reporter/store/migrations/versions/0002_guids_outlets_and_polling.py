"""Guids, outlets and polling between editions."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    with op.batch_alter_table("items") as batch_op:
        batch_op.add_column(sa.Column("guid", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("outlet", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("cluster", sa.Text(), server_default="", nullable=False))

    with op.batch_alter_table("sources") as batch_op:
        batch_op.add_column(sa.Column("title", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("next_poll", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("overflowed", sa.DateTime(), nullable=True))
