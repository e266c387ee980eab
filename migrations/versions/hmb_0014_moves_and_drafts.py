"""Add a competition's moves, draft and trade deadline, and what its moves have done to each team. All start empty."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0014"
down_revision = "hmb_0013"


def upgrade() -> None:
    op.add_column("competitions", sa.Column("moves", sa.JSON(none_as_null=True)))
    op.add_column("competitions", sa.Column("draft", sa.JSON(none_as_null=True)))
    op.add_column("competitions", sa.Column("trade_deadline", sa.Integer()))
    op.add_column("entrants", sa.Column("packed_effect", sa.String()))
