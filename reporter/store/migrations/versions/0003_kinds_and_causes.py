"""An edition has a kind, so that two can share a date, and its reason has a cause."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    with op.batch_alter_table("editions") as editions:
        editions.add_column(sa.Column("kind", sa.Text(), server_default="daily", nullable=False))
        editions.add_column(sa.Column("cause", sa.Text(), nullable=True))
        editions.drop_constraint(op.f("uq_editions_briefing_date"), type_="unique")
        editions.create_unique_constraint(
            op.f("uq_editions_briefing_kind_date"), ["briefing", "kind", "date"]
        )
    op.execute(
        """
        UPDATE editions SET cause = CASE
            WHEN reason = 'nothing new' THEN 'nothing_new'
            WHEN reason LIKE 'no source answered%' THEN 'outage'
            WHEN reason LIKE 'the model failed%' THEN 'model_failed'
            WHEN reason LIKE 'the gate %' THEN 'gate_cut'
            ELSE 'run_failed'
        END WHERE reason <> ''
        """
    )
