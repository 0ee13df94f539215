"""When a confirmation was last mailed, and which editions may have been mailed with no key."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("subscribers", sa.Column("invited", sa.DateTime()))
    op.execute("UPDATE subscribers SET invited = changed WHERE state = 'pending'")
    op.create_table(
        "keyless_links",
        sa.Column("briefing", sa.Text(), primary_key=True),
        sa.Column("until", sa.Date(), nullable=False),
        sa.Column("was_public", sa.Boolean()),
    )
    op.execute(
        "INSERT INTO keyless_links (briefing, until) "
        "SELECT briefing, max(date) FROM editions WHERE published > 0 GROUP BY briefing"
    )
