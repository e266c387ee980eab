"""Add each entrant's pace, three-point line, coach and cards.

The real teams already stored get the first three here, and their cards in hmb_0013.
"""

import csv
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "hmb_0004"
down_revision = "hmb_0003"

_DEFAULTS = {"pace": 105, "three_point_line": True, "coach": None, "packed_cards": ""}
_ENTRANTS = sa.table("entrants", *map(sa.column, ("origin", *_DEFAULTS)))
_FIRST_SEASON_WITH_THREES = 1980


def upgrade() -> None:
    op.add_column("entrants", sa.Column("pace", sa.Integer(), nullable=False, server_default="105"))
    op.add_column("entrants", sa.Column("three_point_line", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("entrants", sa.Column("coach", sa.String()))
    op.add_column("entrants", sa.Column("packed_cards", sa.String(), nullable=False, server_default=""))
    connection = op.get_bind()
    for origin in set(connection.scalars(sa.select(_ENTRANTS.c.origin))) - {None}:
        connection.execute(sa.update(_ENTRANTS).filter_by(origin=origin).values(new_values(origin)))


def new_values(origin: str | None) -> dict[str, Any]:
    """Return the new columns of a team from hmb 1.0, whose real teams were all the NBA's. hmb_0010 calls this too."""
    team = _by_origin("team_seasons.csv").get(origin)
    if team is None:
        return _DEFAULTS
    return _DEFAULTS | {
        "pace": int(team["pace"]),
        "three_point_line": int(team["season"]) >= _FIRST_SEASON_WITH_THREES,
        "coach": _by_origin("coaches.csv").get(origin, {}).get("coach"),
    }


@cache
def _by_origin(file_name: str) -> dict[str | None, dict[str, str]]:
    return {f"{row['code']}-{row['season']}": row for row in _read(file_name)}


@cache
def _read(file_name: str) -> list[dict[str, str]]:
    seeds: Path = context.config.attributes["seeds"]
    return list(csv.DictReader((seeds / "nba" / file_name).read_text(encoding="utf-8").splitlines()))
