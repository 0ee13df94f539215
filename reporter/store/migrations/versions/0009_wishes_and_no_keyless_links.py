"""What an unconfirmed sign-up asked for. Links with no key no longer open a private archive."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("subscribers", sa.Column("asked_language", sa.Text()))
    op.add_column("subscribers", sa.Column("asked_receives", sa.Text()))
    op.drop_table("keyless_links")
