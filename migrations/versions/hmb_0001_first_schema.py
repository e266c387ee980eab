"""Create the first schema."""

import sqlalchemy as sa
from alembic import op

revision = "hmb_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "competitions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("eve", sa.Date(), nullable=True),
        sa.Column("format", sa.JSON(), nullable=False),
        sa.Column("settlements", sa.JSON(), nullable=False),
        sa.CheckConstraint("kind IN ('season', 'tournament')", name=op.f("ck_competitions_kind")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_competitions")),
        sa.UniqueConstraint("name_key", name=op.f("uq_competitions_name_key")),
    )
    op.create_table(
        "teams",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("franchise", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_teams")),
        sa.UniqueConstraint("code", "name", name=op.f("uq_teams_code_name")),
    )
    op.create_table(
        "changes",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.Column("before", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_changes_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", "step", name=op.f("pk_changes")),
    )
    op.create_table(
        "team_seasons",
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("team_id", sa.Integer(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.CheckConstraint("wins >= 0 AND losses >= 0", name=op.f("ck_team_seasons_record")),
        sa.ForeignKeyConstraint(["team_id"], ["teams.id"], name=op.f("fk_team_seasons_team_id")),
        sa.PrimaryKeyConstraint("origin", name=op.f("pk_team_seasons")),
        sa.UniqueConstraint("team_id", "season", name=op.f("uq_team_seasons_team_id_season")),
    )
    op.create_table(
        "entrants",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("conference", sa.String(), nullable=True),
        sa.Column("division", sa.String(), nullable=True),
        sa.Column("group_name", sa.String(), nullable=True),
        sa.Column("seed", sa.Integer(), nullable=True),
        sa.Column("roles", sa.String(), nullable=True),
        sa.Column("origin", sa.String(), nullable=True),
        sa.Column("withdrawn", sa.Integer(), nullable=False),
        sa.CheckConstraint("wins >= 0 AND losses >= 0 AND wins + losses > 0", name=op.f("ck_entrants_record")),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_entrants_competition_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["origin"], ["team_seasons.origin"], name=op.f("fk_entrants_origin")),
        sa.PrimaryKeyConstraint("competition_id", "position", name=op.f("pk_entrants")),
        sa.UniqueConstraint("competition_id", "code", name=op.f("uq_entrants_competition_id_code")),
        sa.UniqueConstraint("competition_id", "name", name=op.f("uq_entrants_competition_id_name")),
    )
    op.create_table(
        "box_scores",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("visitor", sa.Integer(), nullable=False),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("visitor_points", sa.Integer(), nullable=False),
        sa.Column("home_points", sa.Integer(), nullable=False),
        sa.Column("lines", sa.String(), nullable=True),
        sa.Column("rolls", sa.String(), nullable=True),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("own_host", sa.Boolean(), nullable=False),
        sa.CheckConstraint("status <> 'final' OR visitor_points <> home_points", name=op.f("ck_box_scores_no_tie")),
        sa.CheckConstraint("status IN ('final', 'begun', 'dropped')", name=op.f("ck_box_scores_status")),
        sa.CheckConstraint("number >= 1", name=op.f("ck_box_scores_number")),
        sa.CheckConstraint("visitor <> home", name=op.f("ck_box_scores_two_teams")),
        sa.CheckConstraint("visitor_points >= 0 AND home_points >= 0", name=op.f("ck_box_scores_points")),
        sa.ForeignKeyConstraint(
            ["competition_id", "home"],
            ["entrants.competition_id", "entrants.position"],
            name=op.f("fk_box_scores_competition_id_home"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["competition_id", "visitor"],
            ["entrants.competition_id", "entrants.position"],
            name=op.f("fk_box_scores_competition_id_visitor"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_box_scores_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", "number", name=op.f("pk_box_scores")),
    )
    op.create_table(
        "fixtures",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("visitor", sa.Integer(), nullable=False),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.CheckConstraint("number >= 1", name=op.f("ck_fixtures_number")),
        sa.CheckConstraint("visitor <> home", name=op.f("ck_fixtures_two_teams")),
        sa.ForeignKeyConstraint(
            ["competition_id", "home"],
            ["entrants.competition_id", "entrants.position"],
            name=op.f("fk_fixtures_competition_id_home"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["competition_id", "visitor"],
            ["entrants.competition_id", "entrants.position"],
            name=op.f("fk_fixtures_competition_id_visitor"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_fixtures_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", "number", name=op.f("pk_fixtures")),
    )
