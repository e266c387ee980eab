"""Add a competition's title, its followed teams and the notes on its games."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0003"
down_revision = "hmb_0002"


def upgrade() -> None:
    op.add_column("competitions", sa.Column("title", sa.String()))
    op.add_column("competitions", sa.Column("followed", sa.JSON(none_as_null=True)))
    op.add_column("competitions", sa.Column("notes", sa.JSON(none_as_null=True)))
