"""Add the colors that an owner chose for a team."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0017"
down_revision = "hmb_0016"


def upgrade() -> None:
    op.add_column("entrants", sa.Column("colors", sa.String()))
