"""Add the offers of trades between owners."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0016"
down_revision = "hmb_0015"


def upgrade() -> None:
    op.create_table(
        "offers",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("sender", sa.Integer(), nullable=False),
        sa.Column("receiver", sa.Integer(), nullable=False),
        sa.Column("gives", sa.String(), nullable=False),
        sa.Column("gets", sa.String(), nullable=False),
        sa.Column("sender_links", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_offers_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", "number", name=op.f("pk_offers")),
    )
