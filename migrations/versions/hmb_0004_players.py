"""Each entrant's pace, three-point line, coach and cards. Real teams that are already entered gain theirs."""

import sqlalchemy as sa
from alembic import op

from league.competition.facts import Entrant
from league.history.players import brought_up_to_date
from league.store.checksums import of_record

revision = "hmb_0004"
down_revision = "hmb_0003"

_COLUMNS = ("pace", "three_point_line", "coach", "packed_cards")


def upgrade() -> None:
    op.add_column("entrants", sa.Column("pace", sa.Integer(), nullable=False, server_default="105"))
    op.add_column("entrants", sa.Column("three_point_line", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("entrants", sa.Column("coach", sa.String()))
    op.add_column("entrants", sa.Column("packed_cards", sa.String(), nullable=False, server_default=""))
    connection = op.get_bind()
    entrants, heads = (sa.Table(name, sa.MetaData(), autoload_with=connection) for name in ("entrants", "heads"))
    for key, checksum in connection.execute(sa.select(heads.c.competition_id, heads.c.checksum)).all():
        for row in connection.execute(sa.select(entrants).filter_by(competition_id=key)).mappings().all():
            old = {column: value for column, value in row.items() if column not in ("competition_id", *_COLUMNS)}
            real = brought_up_to_date(Entrant(id=0, code="", name="", wins=0, losses=0, origin=old["origin"]))
            gained = {column: getattr(real, column) for column in _COLUMNS}
            connection.execute(entrants.update().filter_by(competition_id=key, position=old["position"]), gained)
            # Moved by the difference, so that what was damaged still shows as damaged.
            if checksum is not None:
                checksum ^= of_record(old) ^ of_record(old | gained)
        connection.execute(heads.update().filter_by(competition_id=key), {"checksum": checksum})
