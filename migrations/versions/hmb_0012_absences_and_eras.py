"""Add a competition's absences and its moved games' first dates, and more facts of each team's era.

The columns start empty, which means what the last release did, and which changes no checksum.
"""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0012"
down_revision = "hmb_0011"


def upgrade() -> None:
    op.add_column("competitions", sa.Column("absences", sa.String()))
    op.add_column("competitions", sa.Column("first_dates", sa.JSON(none_as_null=True)))
    op.add_column("entrants", sa.Column("game_minutes", sa.Integer()))
    op.add_column("entrants", sa.Column("not_kept", sa.String()))
    op.add_column("entrants", sa.Column("home_edge", sa.Integer()))
