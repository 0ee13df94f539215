"""Whether a reader gets the daily edition, the weekly review or both."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("subscribers", sa.Column("receives", sa.Text()))
