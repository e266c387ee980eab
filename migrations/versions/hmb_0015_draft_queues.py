"""Add the queues of players that owners want to pick in a draft."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0015"
down_revision = "hmb_0014"


def upgrade() -> None:
    op.create_table(
        "draft_queues",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("players", sa.String(), nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_draft_queues_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", "team", name=op.f("pk_draft_queues")),
    )
