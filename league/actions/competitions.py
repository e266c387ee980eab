"""Looking at, renaming and deleting whole competitions."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from league.actions.frame import Access, Change, Outcome
from league.actions.later_seasons import what_stays
from league.competition.resolver import resolve
from league.errors import ChangedMeanwhileError, DamageError, NoDatabaseError, about
from league.notices import Notice
from league.store import competitions, heads, invites
from league.text import checked_name


@dataclass(frozen=True, kw_only=True)
class RenameRequest(Change):
    new_name: str


def look(access: Access, name: str) -> Outcome:
    with access.database.reading() as connection, about("competition"):
        stored = competitions.read_named(connection, name)
    return Outcome(situation=resolve(stored.competition), revision=stored.revision)


def names(access: Access) -> list[str]:
    with suppress(NoDatabaseError), access.database.reading() as connection:
        return list(competitions.names(connection).values())
    return []


def league_prefix(access: Access, league: str | None, years: Iterable[int]) -> str | None:
    """What to call real seasons before their years: their league's key, if another league has one of those names."""
    from league.history.leagues import league_of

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


def rename(access: Access, request: RenameRequest) -> Outcome:
    from league.actions import guests  # neither of which a command that only looks need load
    from league.actions.editing import editing

    guests.check_host(access.invite, "change a short name")  # a name that is taken would tell of another competition
    with editing(access, request) as edit, about("new_name"):
        old, new = edit.competition.name, checked_name(request.new_name, "competition")
        renamed = resolve(edit.competition._replace(name=new))
        return edit.save(renamed, f"renaming {old} to {new}", f"{old} is now called {new}.")


def delete(access: Access, name: str, seen: int | None = None) -> list[Notice]:
    from league.actions import guests, outliving_links

    guests.check_host(access.invite, "delete a competition")
    with access.database.writing() as connection, about("competition"):
        if seen is not None and seen != heads.revision_of(connection, name):
            raise ChangedMeanwhileError(f"Someone changed {name} meanwhile, so it is kept; look at it again first.")
        key = competitions.find(connection, name)
        notices = what_stays(connection, key, "The history now leaves that season out")
        ending = {one for one in invites.everyone(connection) if one.competition_id == key}
        if notices:  # its later seasons stay, and their guests will be missed
            notices += outliving_links.no_longer_work(ending, "they began with that season")
        competitions.remove(connection, key)
    return notices
