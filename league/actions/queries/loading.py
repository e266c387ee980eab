"""These actions load a competition, or look up its name."""

from collections.abc import Iterable
from contextlib import suppress

from league.actions.support.access import Access, Outcome
from league.errors import DamageError, NoDatabaseError, about
from league.real_leagues.leagues import league_of
from league.store import competitions


def look(access: Access, name: str) -> Outcome:
    with access.database.reading() as connection, about("competition"):
        stored = competitions.read_named(connection, name)
    return Outcome(situation=stored.situation, revision=stored.revision)


def names(access: Access) -> list[str]:
    with suppress(NoDatabaseError), access.database.reading() as connection:
        return list(competitions.names(connection).values())
    return []


def league_prefix(access: Access, league: str | None, years: Iterable[int]) -> str | None:
    """What to call real seasons before their years: their league's key, if another league has one of those names."""
    for name in {*map(str, years)}.intersection(names(access)):
        with suppress(DamageError):
            there = look(access, name).situation.competition
            if there.year and league_of(there.format.league) != league_of(league):
                return league_of(league).key
    return None


def stored_name(access: Access, name: str) -> str:
    """As it is spelled in the database. Nothing else is read, so this works on a damaged competition."""
    with access.database.reading() as connection, about("competition"):
        return competitions.names(connection)[competitions.find(connection, name)]


def has_had_revision(access: Access, name: str, revision: int) -> bool:
    """Check that a page which showed this revision showed this competition, and not one of another file."""
    with access.database.reading() as connection, about("competition"):
        return competitions.has_had_revision(connection, competitions.find(connection, name), revision)
