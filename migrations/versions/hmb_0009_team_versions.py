"""Store each team's earlier versions, and record in each result which versions played the game.

Every stored team becomes its own first version. The new columns are empty for those, so no checksum changes.
"""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0009"
down_revision = "hmb_0008"


def upgrade() -> None:
    op.add_column("entrants", sa.Column("given_rating", sa.Integer()))
    op.add_column("entrants", sa.Column("packed_versions", sa.String()))
    op.add_column("box_scores", sa.Column("versions", sa.String()))
