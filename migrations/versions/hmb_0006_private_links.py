"""Add private links, and the settings that a shared server needs from one run to the next."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0006"
down_revision = "hmb_0005"


def upgrade() -> None:
    op.create_table(
        "invites",
        sa.Column("key_hash", sa.String(), nullable=False),
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("who", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("team", sa.Integer()),
        sa.Column("made", sa.String(), nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_invites_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("key_hash", name=op.f("pk_invites")),
    )
    op.create_table(
        "shared_server",
        sa.Column("secret", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
    )
