"""Add revisions, the author and time of each log row, cached summaries and checksums.

Checksums and summaries are left empty here. The running version of hmb calculates them.
"""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0002"
down_revision = "hmb_0001"


def upgrade() -> None:
    op.alter_column("competitions", "eve", new_column_name="regular_season_end")
    op.add_column("competitions", sa.Column("tiebreakers", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("entrants", sa.Column("left_in", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("box_scores", sa.Column("checksum", sa.BigInteger()))
    op.create_table(
        "heads",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("checksum", sa.BigInteger()),
        sa.Column("results_checksum", sa.BigInteger()),
        sa.Column("summary", sa.String()),
        sa.Column("summary_checksum", sa.BigInteger()),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_heads_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", name=op.f("pk_heads")),
    )
    op.create_table(
        "counter",
        sa.Column("revision", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("revision", name=op.f("pk_counter")),
    )
    op.add_column("changes", sa.Column("kind", sa.String()))
    op.add_column("changes", sa.Column("replaced_revision", sa.BigInteger()))
    op.add_column("changes", sa.Column("actor", sa.String()))
    op.add_column("changes", sa.Column("time", sa.DateTime()))
    op.add_column("changes", sa.Column("checksum", sa.BigInteger()))
    _number_the_revisions(op.get_bind())
    with op.batch_alter_table("changes") as changes:
        changes.alter_column("kind", nullable=False)
        changes.alter_column("replaced_revision", nullable=False)
        changes.create_check_constraint(
            op.f("ck_changes_kind"), "kind IN ('change', 'continuation', 'undo', 'redo', 'recovery')"
        )


def _number_the_revisions(connection: sa.Connection) -> None:
    """Give each competition a range of revision numbers: one for its start, and one for each change."""
    connection.execute(sa.text("UPDATE changes SET kind = 'change', replaced_revision = 0"))
    last = 0
    for key in connection.execute(sa.text("SELECT id FROM competitions ORDER BY id")).scalars().all():
        numbering = sa.text("UPDATE changes SET replaced_revision = :last + step WHERE competition_id = :key")
        steps = connection.execute(numbering, {"last": last, "key": key}).rowcount
        last += steps + 1
        head = sa.text("INSERT INTO heads (competition_id, revision, steps) VALUES (:key, :revision, :steps)")
        connection.execute(head, {"key": key, "revision": last, "steps": steps})
    connection.execute(sa.text("INSERT INTO counter (revision) VALUES (:last)"), {"last": last})
