"""Load a competition, or look up its name."""

from collections.abc import Iterable
from contextlib import suppress

from league.actions.support.access import Access, Outcome
from league.errors import DamageError, NoDatabaseError, errors_for_field
from league.real_leagues.leagues import league_of
from league.store import competitions


def load(access: Access, name: str) -> Outcome:
    """Load a competition, and return its situation and revision."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, name)
    return Outcome(situation=stored.situation, revision=stored.revision)


def names(access: Access) -> list[str]:
    """List the names of all the competitions. The list is empty if there is no database yet."""
    with suppress(NoDatabaseError), access.database.reading() as connection:
        return list(competitions.names(connection).values())
    return []


def league_prefix(access: Access, league: str | None, years: Iterable[int]) -> str | None:
    """Return a prefix for the names of real seasons, or None if their years alone will do.

    The prefix is the league's key. It is needed when another league's season is stored under one of those years.
    """
    for name in {*map(str, years)}.intersection(names(access)):
        with suppress(DamageError):
            existing = load(access, name).situation.competition
            if existing.year and league_of(existing.format.league) != league_of(league):
                return league_of(league).key
    return None


def stored_name(access: Access, name: str) -> str:
    """Return a competition's name as the database spells it. This works even if the competition is damaged."""
    with access.database.reading() as connection, errors_for_field("competition"):
        return competitions.names(connection)[competitions.find(connection, name)]


def has_had_revision(access: Access, name: str, revision: int) -> bool:
    """Check that a revision belongs to this competition, and not to one in another database file."""
    with access.database.reading() as connection, errors_for_field("competition"):
        return competitions.has_had_revision(connection, competitions.find(connection, name), revision)
