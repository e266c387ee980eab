"""Add dynasties: their seasons, each season's off-season and digest, and each entrant's franchise and owner."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0005"
down_revision = "hmb_0004"


def upgrade() -> None:
    op.add_column("competitions", sa.Column("off_season", sa.JSON(none_as_null=True)))
    op.add_column("entrants", sa.Column("franchise", sa.String()))
    op.add_column("entrants", sa.Column("owner", sa.String()))
    op.create_table(
        "dynasty_seasons",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("dynasty", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_dynasty_seasons_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", name=op.f("pk_dynasty_seasons")),
    )
    op.create_table(
        "digests",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_digests_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", name=op.f("pk_digests")),
    )
