"""Add the host's name, the seats in live games, and the private links that stopped working without being revoked."""

import getpass
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "hmb_0008"
down_revision = "hmb_0007"

_CHANGES = sa.table("changes", *map(sa.column, ("actor", "kind", "description", "by_host", "checksum")))
_INVITES = sa.table("invites", sa.column("who"), sa.column("role"))
# How the log describes the only changes that a team's owner can make.
_PLAYS = ("rolling game ", "the rolls of game ", "scoring game ", "entering ")


def upgrade() -> None:
    op.create_table(
        "suspended_invites",
        sa.Column("key_hash", sa.String(), nullable=False),
        sa.Column("who", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key_hash", name=op.f("pk_suspended_invites")),
    )
    op.create_table(
        "host",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Integer(), nullable=False),
        sa.Column("who", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("arrived", sa.Double(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_seats_competition_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("competition_id", "game", "who", name=op.f("pk_seats")),
    )
    op.add_column("changes", sa.Column("by_host", sa.Boolean()))
    _mark_the_hosts_changes()


def _mark_the_hosts_changes() -> None:
    """Mark the log rows that hold the host's login name, so that it is never shown to a guest.

    The old rows do not say whether the host or a guest made them. A row counts as a guest's if its name is on a
    commissioner's link, or if it is a play by someone who has a link or seems to have had one. Every other row counts
    as the host's.
    """
    actor = _CHANGES.c.actor
    is_play = sa.and_(
        _CHANGES.c.kind.in_(("change", "continuation")),
        sa.or_(*(_CHANGES.c.description.startswith(one) for one in _PLAYS)),
    )
    is_linked = actor.in_(sa.select(_INVITES.c.who))
    is_commissioner = actor.in_(sa.select(_INVITES.c.who).where(_INVITES.c.role == "commissioner"))
    # A revoked link leaves only one sign: a name that did nothing but play, in a database that has been shared.
    did_more_than_play = sa.select(actor).where(actor.is_not(None), ~is_play).correlate(None)
    was_shared = sa.exists().select_from(sa.table("shared_server"))
    was_linked = sa.and_(was_shared, actor != _login_name(), actor.not_in(did_more_than_play))
    is_guests = sa.or_(is_commissioner, sa.and_(is_play, sa.or_(is_linked, was_linked)))
    # The mark adds one to a row's checksum, so a row that was damaged stays damaged.
    marked = {"by_host": sa.true(), "checksum": _CHANGES.c.checksum + 1}
    op.execute(sa.update(_CHANGES).where(actor.is_not(None), ~is_guests).values(marked))


def _login_name() -> str:
    with suppress(KeyError, OSError, ImportError):  # an account need not have a name
        return getpass.getuser()
    return ""
