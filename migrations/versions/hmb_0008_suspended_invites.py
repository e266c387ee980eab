"""Remember the private links that stopped working without being revoked."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0008"
down_revision = "hmb_0007"


def upgrade() -> None:
    op.create_table(
        "suspended_invites",
        sa.Column("key_hash", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key_hash", name=op.f("pk_suspended_invites")),
    )
