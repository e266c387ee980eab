"""Add the setting that makes a competition require the server's dice."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0007"
down_revision = "hmb_0006"


def upgrade() -> None:
    op.add_column("competitions", sa.Column("server_dice", sa.Boolean()))
