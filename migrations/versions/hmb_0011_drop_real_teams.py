"""Drop the two tables of real teams, which only copied seeds/. Every entrant has its own name and record."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0011"
down_revision = "hmb_0010"


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        _rebuild_entrants(connection)
    else:
        op.drop_constraint(op.f("fk_entrants_origin"), "entrants", type_="foreignkey")
    op.drop_table("team_seasons")
    op.drop_table("teams")


def _rebuild_entrants(connection: sa.Connection) -> None:
    """Copy the table without its foreign key to `team_seasons`, since SQLite cannot drop a constraint."""
    if connection.exec_driver_sql("PRAGMA foreign_keys").scalar():
        raise RuntimeError("Foreign keys are on, so dropping the old table would delete every game.")
    columns = ", ".join(_create_new_table().columns.keys())
    # A row that breaks a constraint is corrupt. It is left out, or no competition in the file could be opened.
    op.execute(f"INSERT OR IGNORE INTO new_entrants (rowid, {columns}) SELECT rowid, {columns} FROM entrants")
    # Its competition then fails its checksum. A competition from hmb 1.0 has none yet, so it gets a wrong one.
    op.execute(
        "UPDATE heads SET checksum = 0 WHERE checksum IS NULL AND competition_id IN "
        "(SELECT competition_id FROM entrants NOT INDEXED WHERE rowid NOT IN (SELECT rowid FROM new_entrants))"
    )
    op.drop_table("entrants")
    op.rename_table("new_entrants", "entrants")


def _create_new_table() -> sa.Table:
    return op.create_table(
        "new_entrants",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("conference", sa.String()),
        sa.Column("division", sa.String()),
        sa.Column("group_name", sa.String()),
        sa.Column("seed", sa.Integer()),
        sa.Column("roles", sa.String()),
        sa.Column("origin", sa.String()),
        sa.Column("withdrawn", sa.Integer(), nullable=False),
        sa.Column("left_in", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("pace", sa.Integer(), nullable=False, server_default="105"),
        sa.Column("three_point_line", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("coach", sa.String()),
        sa.Column("packed_cards", sa.String(), nullable=False, server_default=""),
        sa.Column("franchise", sa.String()),
        sa.Column("owner", sa.String()),
        sa.Column("given_rating", sa.Integer()),
        sa.Column("packed_versions", sa.String()),
        sa.CheckConstraint("wins >= 0 AND losses >= 0 AND wins + losses > 0", name=op.f("ck_entrants_record")),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_entrants_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", "position", name=op.f("pk_entrants")),
        sa.UniqueConstraint("competition_id", "code", name=op.f("uq_entrants_competition_id_code")),
        sa.UniqueConstraint("competition_id", "name", name=op.f("uq_entrants_competition_id_name")),
    )
