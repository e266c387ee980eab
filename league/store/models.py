"""Define the schema: each competition's facts, log, cached summary and digest. Every change needs a migration.

The tables are typed without SQLAlchemy's ORM, whose import would add a quarter to every command's time.
"""

import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    MetaData,
    Named,
    Table,
    TypedColumns,
    UniqueConstraint,
    true,
)

# Every constraint has a name, or SQLite would lose it when a migration rebuilds its table.
SCHEMA = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


class OfCompetition(TypedColumns):
    competition_id: Named[int] = Column(ForeignKey("competitions.id", ondelete="CASCADE"), primary_key=True)


def _two_entrants() -> tuple[CheckConstraint | ForeignKeyConstraint, ...]:
    entrant = ["entrants.competition_id", "entrants.position"]
    sides = (
        ForeignKeyConstraint(["competition_id", side], entrant, ondelete="CASCADE") for side in ("visitor", "home")
    )
    return (*sides, CheckConstraint("visitor <> home", "two_teams"), CheckConstraint("number >= 1", "number"))


class CompetitionColumns(TypedColumns):
    id: Named[int] = Column(primary_key=True)
    name: Named[str]
    name_key: Named[str] = Column(unique=True)
    kind: Named[str]
    seed: Named[int] = Column(BigInteger)
    rules: Named[str]
    year: Named[int | None]
    regular_season_end: Named[datetime.date | None]
    format: Named[dict[str, Any]] = Column(JSON)
    settlements: Named[list[list[int]]] = Column(JSON)
    tiebreakers: Named[list[dict[str, Any]]] = Column(JSON, server_default="[]")
    title: Named[str | None]
    followed: Named[list[int] | None] = Column(JSON(none_as_null=True))
    notes: Named[list[tuple[int, str]] | None] = Column(JSON(none_as_null=True))  # with their games' numbers
    off_season: Named[dict[str, Any] | None] = Column(JSON(none_as_null=True))
    server_dice: Named[bool | None]
    absences: Named[str | None]  # empty for the nightly draw
    moves: Named[list[dict[str, Any]] | None] = Column(JSON(none_as_null=True))
    draft: Named[dict[str, Any] | None] = Column(JSON(none_as_null=True))
    trade_deadline: Named[int | None]
    first_dates: Named[list[tuple[int, str]] | None] = Column(JSON(none_as_null=True))  # with their games' numbers


COMPETITIONS = Table(
    "competitions", SCHEMA, CompetitionColumns, CheckConstraint("kind IN ('season', 'tournament')", "kind")
)


class EntrantColumns(OfCompetition):
    """Holds a team in one competition. It is a copy, so later changes to the real team's record do not affect it."""

    position: Named[int] = Column(primary_key=True)
    code: Named[str]
    name: Named[str]
    wins: Named[int]
    losses: Named[int]
    conference: Named[str | None]
    division: Named[str | None]
    group_name: Named[str | None]
    seed: Named[int | None]
    roles: Named[str | None]
    origin: Named[str | None]
    withdrawn: Named[int]
    pace: Named[int] = Column(server_default="105")
    three_point_line: Named[bool] = Column(server_default=true())
    coach: Named[str | None]
    packed_cards: Named[str] = Column(server_default="")  # JSON, parsed only when players are needed
    left_in: Named[int] = Column(server_default="0")
    franchise: Named[str | None]
    owner: Named[str | None]
    given_rating: Named[int | None]
    packed_versions: Named[str | None]  # JSON, also parsed only when needed
    # These three are empty for the default.
    game_minutes: Named[int | None]
    not_kept: Named[str | None]
    home_edge: Named[int | None]
    packed_effect: Named[str | None]  # JSON
    colors: Named[str | None]


ENTRANTS = Table(
    "entrants",
    SCHEMA,
    EntrantColumns,
    UniqueConstraint("competition_id", "code"),
    UniqueConstraint("competition_id", "name"),
    CheckConstraint("wins >= 0 AND losses >= 0 AND wins + losses > 0", "record"),
)


class DynastySeasonColumns(OfCompetition):
    """Holds a competition's place in a dynasty."""

    dynasty: Named[int]
    number: Named[int]
    checksum: Named[int] = Column(BigInteger)


DYNASTY_SEASONS = Table("dynasty_seasons", SCHEMA, DynastySeasonColumns)


class DigestColumns(OfCompetition):
    """Caches what a dynasty's history needs from a season. The checksum covers the head at which it was made."""

    checksum: Named[int] = Column(BigInteger)
    digest: Named[str]


DIGESTS = Table("digests", SCHEMA, DigestColumns)


class FixtureColumns(OfCompetition):
    """Holds one game of a schedule."""

    number: Named[int] = Column(primary_key=True)
    round: Named[int]
    date: Named[datetime.date | None]
    visitor: Named[int]
    home: Named[int]


FIXTURES = Table("fixtures", SCHEMA, FixtureColumns, *_two_entrants())


class BoxScoreColumns(OfCompetition):
    """Holds a game's result, or its rolls so far. It names its teams, so that it can never be applied to others."""

    number: Named[int] = Column(primary_key=True)
    visitor: Named[int]
    home: Named[int]
    status: Named[str]
    visitor_points: Named[int]
    home_points: Named[int]
    lines: Named[str | None]
    rolls: Named[str | None]
    date: Named[datetime.date | None]
    own_host: Named[bool]
    checksum: Named[int | None] = Column(BigInteger)
    # The visitor's and the home team's version, as "2 0", and then any injuries. It is null in place of "0 0".
    versions: Named[str | None]


BOX_SCORES = Table(
    "box_scores",
    SCHEMA,
    BoxScoreColumns,
    *_two_entrants(),
    CheckConstraint("status IN ('final', 'begun', 'dropped')", "status"),
    CheckConstraint("visitor_points >= 0 AND home_points >= 0", "points"),
    CheckConstraint("status <> 'final' OR visitor_points <> home_points", "no_tie"),
)


class HeadColumns(OfCompetition):
    """Holds the values that every change rewrites. The row is small, so that listing and polling read little."""

    revision: Named[int] = Column(BigInteger)
    steps: Named[int]  # the number of rows in its log
    checksum: Named[int | None] = Column(BigInteger)  # of everything except its results and log
    results_checksum: Named[int | None] = Column(BigInteger)
    summary: Named[str | None]
    summary_checksum: Named[int | None] = Column(BigInteger)


HEADS = Table("heads", SCHEMA, HeadColumns)


class CounterColumns(TypedColumns):
    """Holds the last revision given out. All competitions share it, so no revision is reused, even after a delete."""

    revision: Named[int] = Column(BigInteger, primary_key=True, autoincrement=False)


COUNTER = Table("counter", SCHEMA, CounterColumns)


class ChangeColumns(OfCompetition):
    """Holds one step of a competition's log, with the values that it replaced. Rows are only ever added."""

    step: Named[int] = Column(primary_key=True)
    description: Named[str]
    before: Named[dict[str, Any]] = Column(JSON)
    kind: Named[str]
    replaced_revision: Named[int] = Column(BigInteger)
    actor: Named[str | None]
    time: Named[datetime.datetime | None]  # in UTC
    checksum: Named[int | None] = Column(BigInteger)
    by_host: Named[bool | None]  # if true, `actor` is a login name, which no guest may see
    action: Named[str | None]  # a log.ActionName; null only where an old row's description named none
    game: Named[int | None]  # for an action on one game


CHANGES = Table(
    "changes",
    SCHEMA,
    ChangeColumns,
    CheckConstraint("kind IN ('change', 'continuation', 'undo', 'redo', 'recovery')", "kind"),
)


class InviteColumns(TypedColumns):
    """Holds a private link. Its key is not stored, and cannot be calculated from the hash."""

    key_hash: Named[str] = Column(primary_key=True)
    competition_id: Named[int] = Column(ForeignKey("competitions.id", ondelete="CASCADE"))
    who: Named[str]
    role: Named[str]
    team: Named[int | None]
    made: Named[str]
    checksum: Named[int] = Column(BigInteger)


INVITES = Table("invites", SCHEMA, InviteColumns)


class SuspendedInviteColumns(TypedColumns):
    """Holds a link that was lost through a delete or a recovery. Unlike a revoked link, a backup may restore it."""

    key_hash: Named[str] = Column(primary_key=True)
    who: Named[str]


SUSPENDED_INVITES = Table("suspended_invites", SCHEMA, SuspendedInviteColumns)


class SharedServerColumns(TypedColumns):
    """Holds the shared server's settings. It has one row once the database has been shared."""

    secret: Named[str]
    address: Named[str]


SHARED_SERVER = Table("shared_server", SCHEMA, SharedServerColumns)


class HostColumns(TypedColumns):
    """Holds the host's name. It has one row once the host has chosen one."""

    name: Named[str]
    checksum: Named[int] = Column(BigInteger)


HOST_NAME = Table("host", SCHEMA, HostColumns)


class SeatColumns(OfCompetition):
    """Holds someone who has a live game open. Their page keeps renewing the row, which otherwise expires in seconds."""

    game: Named[int] = Column(primary_key=True)
    who: Named[str] = Column(primary_key=True)
    team: Named[int]
    arrived: Named[float] = Column(Double)
    expires: Named[float] = Column(Double)


SEATS = Table("seats", SCHEMA, SeatColumns)


class DraftQueueColumns(OfCompetition):
    """Holds the players that a team's owner wants to pick. It is private, so it is in no log or export."""

    team: Named[int] = Column(primary_key=True)
    players: Named[str]  # their ids in order, with spaces between them
    checksum: Named[int] = Column(BigInteger)


DRAFT_QUEUES = Table("draft_queues", SCHEMA, DraftQueueColumns)


class OfferColumns(OfCompetition):
    """Holds an offer of a trade. It is private, so it is in no log or export."""

    number: Named[int] = Column(primary_key=True)
    sender: Named[int]
    receiver: Named[int]
    gives: Named[str]  # JSON, like `gets`; as text, so that one corrupt row leaves the others readable
    gets: Named[str]
    sender_links: Named[str]
    status: Named[str]
    reason: Named[str]
    checksum: Named[int] = Column(BigInteger)


OFFERS = Table("offers", SCHEMA, OfferColumns)
