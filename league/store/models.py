"""The schema: facts, their log, and a kept summary and digest of each competition. Alembic owns its changes."""

import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    CheckConstraint,
    ForeignKey,
    ForeignKeyConstraint,
    MetaData,
    UniqueConstraint,
    true,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    # Every constraint has a name, or SQLite would lose it when a migration rebuilds its table.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


def _competition_key() -> Mapped[int]:
    return mapped_column(ForeignKey("competitions.id", ondelete="CASCADE"), primary_key=True)


def _two_entrants() -> tuple[CheckConstraint | ForeignKeyConstraint, ...]:
    entrant = ["entrants.competition_id", "entrants.position"]
    sides = (
        ForeignKeyConstraint(["competition_id", side], entrant, ondelete="CASCADE") for side in ("visitor", "home")
    )
    return (*sides, CheckConstraint("visitor <> home", "two_teams"), CheckConstraint("number >= 1", "number"))


class TeamRow(Base):
    """A real team under one of its names. It is added from seeds/ when it is first needed."""

    __tablename__ = "teams"
    __table_args__ = (UniqueConstraint("code", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str]
    name: Mapped[str]
    franchise: Mapped[str]


class TeamSeasonRow(Base):
    """A real team's win total in one season."""

    __tablename__ = "team_seasons"
    __table_args__ = (UniqueConstraint("team_id", "season"), CheckConstraint("wins >= 0 AND losses >= 0", "record"))

    origin: Mapped[str] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    season: Mapped[int]
    wins: Mapped[int]
    losses: Mapped[int]


class CompetitionRow(Base):
    __tablename__ = "competitions"
    __table_args__ = (CheckConstraint("kind IN ('season', 'tournament')", "kind"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    seed: Mapped[int] = mapped_column(BigInteger)
    rules: Mapped[str]
    year: Mapped[int | None]
    regular_season_end: Mapped[datetime.date | None]
    format: Mapped[dict[str, Any]] = mapped_column(JSON)
    settlements: Mapped[list[list[int]]] = mapped_column(JSON)
    tiebreakers: Mapped[list[dict[str, Any]]] = mapped_column(JSON, server_default="[]")
    title: Mapped[str | None]
    followed: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    notes: Mapped[list[tuple[int, str]] | None] = mapped_column(JSON(none_as_null=True))  # with their games' numbers
    off_season: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class EntrantRow(Base):
    """A snapshot: later changes to the real team's record never reach it."""

    __tablename__ = "entrants"
    __table_args__ = (
        UniqueConstraint("competition_id", "code"),
        UniqueConstraint("competition_id", "name"),
        CheckConstraint("wins >= 0 AND losses >= 0 AND wins + losses > 0", "record"),
    )

    competition_id: Mapped[int] = _competition_key()
    position: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str]
    name: Mapped[str]
    wins: Mapped[int]
    losses: Mapped[int]
    conference: Mapped[str | None]
    division: Mapped[str | None]
    group_name: Mapped[str | None]
    seed: Mapped[int | None]
    roles: Mapped[str | None]
    origin: Mapped[str | None] = mapped_column(ForeignKey("team_seasons.origin"))
    withdrawn: Mapped[int]
    pace: Mapped[int] = mapped_column(server_default="105")
    three_point_line: Mapped[bool] = mapped_column(server_default=true())
    coach: Mapped[str | None]
    packed_cards: Mapped[str] = mapped_column(server_default="")  # JSON, left as text until a player is wanted
    left_in: Mapped[int] = mapped_column(server_default="0")
    franchise: Mapped[str | None]
    owner: Mapped[str | None]


class DynastySeasonRow(Base):
    """A competition's place in a dynasty."""

    __tablename__ = "dynasty_seasons"

    competition_id: Mapped[int] = _competition_key()
    dynasty: Mapped[int]
    number: Mapped[int]
    checksum: Mapped[int] = mapped_column(BigInteger)


class DigestRow(Base):
    """What a dynasty's history needs of a season. Its checksum covers the head at which it was made."""

    __tablename__ = "digests"

    competition_id: Mapped[int] = _competition_key()
    checksum: Mapped[int] = mapped_column(BigInteger)
    digest: Mapped[str]


class FixtureRow(Base):
    """One game of a schedule."""

    __tablename__ = "fixtures"
    __table_args__ = _two_entrants()

    competition_id: Mapped[int] = _competition_key()
    number: Mapped[int] = mapped_column(primary_key=True)
    round: Mapped[int]
    date: Mapped[datetime.date | None]
    visitor: Mapped[int]
    home: Mapped[int]


class BoxScoreRow(Base):
    """A game's result, or its rolls so far. It names its teams, so that it can never pass to others."""

    __tablename__ = "box_scores"
    __table_args__ = (
        *_two_entrants(),
        CheckConstraint("status IN ('final', 'begun', 'dropped')", "status"),
        CheckConstraint("visitor_points >= 0 AND home_points >= 0", "points"),
        CheckConstraint("status <> 'final' OR visitor_points <> home_points", "no_tie"),
    )

    competition_id: Mapped[int] = _competition_key()
    number: Mapped[int] = mapped_column(primary_key=True)
    visitor: Mapped[int]
    home: Mapped[int]
    status: Mapped[str]
    visitor_points: Mapped[int]
    home_points: Mapped[int]
    lines: Mapped[str | None]
    rolls: Mapped[str | None]
    date: Mapped[datetime.date | None]
    own_host: Mapped[bool]
    checksum: Mapped[int | None] = mapped_column(BigInteger)


class HeadRow(Base):
    """What every change to a competition rewrites. It is small, so that listing and polling read little."""

    __tablename__ = "heads"

    competition_id: Mapped[int] = _competition_key()
    revision: Mapped[int] = mapped_column(BigInteger)
    steps: Mapped[int]  # in its log
    checksum: Mapped[int | None] = mapped_column(BigInteger)  # of all but its results and log
    results_checksum: Mapped[int | None] = mapped_column(BigInteger)
    summary: Mapped[str | None]
    summary_checksum: Mapped[int | None] = mapped_column(BigInteger)


class CounterRow(Base):
    """The last revision given out. All competitions draw on it, so none is used twice, even after a delete."""

    __tablename__ = "counter"

    revision: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)


class ChangeRow(Base):
    """One step of a competition's log, with what it replaced. Rows are only ever added."""

    __tablename__ = "changes"
    __table_args__ = (CheckConstraint("kind IN ('change', 'continuation', 'undo', 'redo', 'recovery')", "kind"),)

    competition_id: Mapped[int] = _competition_key()
    step: Mapped[int] = mapped_column(primary_key=True)
    description: Mapped[str]
    before: Mapped[dict[str, Any]] = mapped_column(JSON)
    kind: Mapped[str]
    replaced_revision: Mapped[int] = mapped_column(BigInteger)
    actor: Mapped[str | None]
    time: Mapped[datetime.datetime | None]  # in UTC
    checksum: Mapped[int | None] = mapped_column(BigInteger)
