"""What was judged for urgency, and when each source first sent a list."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("sources", sa.Column("first_listed", sa.DateTime()))
    op.create_table(
        "judged",
        sa.Column("briefing", sa.Text(), primary_key=True),
        sa.Column("report", sa.Text(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("told", sa.JSON()),
    )
