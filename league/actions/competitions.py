"""Adding, looking at, renaming and deleting whole competitions, and taking changes back."""

from collections.abc import Iterator
from contextlib import suppress

from league.actions.editing import Outcome, editing
from league.competition.facts import Competition
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import NoDatabaseError
from league.store import changes, competitions
from league.store.database import Database
from league.text import checked_name


def create(database: Database, competition: Competition) -> Situation:
    situation = resolve(competition)
    with database.writing(create=True) as connection:
        competitions.add(connection, competition)
    return situation


def check_name_is_free(database: Database, name: str) -> None:
    with suppress(NoDatabaseError), database.reading() as connection:
        competitions.check_name_is_free(connection, name)


def look(database: Database, name: str) -> Situation:
    with database.reading() as connection:
        competition = competitions.load(connection, competitions.find(connection, name))
    return resolve(competition)


def look_at_all(database: Database) -> Iterator[Situation]:
    with suppress(NoDatabaseError), database.reading() as connection:
        for key in competitions.names(connection):
            yield resolve(competitions.load(connection, key))


def names(database: Database) -> list[str]:
    with suppress(NoDatabaseError), database.reading() as connection:
        return list(competitions.names(connection).values())
    return []


def stored_name(database: Database, name: str) -> str:
    """As it is spelled in the database. Nothing else is read, so this works on a damaged competition."""
    with database.reading() as connection:
        return competitions.names(connection)[competitions.find(connection, name)]


def rename(database: Database, name: str, new_name: str) -> Outcome:
    new_name = checked_name(new_name, "competition")
    with editing(database, name) as edit:
        renamed = resolve(edit.competition._replace(name=new_name))
        return edit.save(renamed, f"renaming {edit.competition.name} to {new_name}")


def delete(database: Database, name: str) -> None:
    with database.writing() as connection:
        competitions.remove(connection, competitions.find(connection, name))


def undo(database: Database, name: str) -> tuple[Situation, str | None]:
    """Gives what was taken back, or None if there was nothing."""
    with editing(database, name) as edit:
        step, description = changes.latest(edit.connection, edit.key)
        if not step:
            return edit.situation, None
        earlier = changes.take_back(edit.connection, edit.key, step, edit.competition)
        competitions.save(edit.connection, edit.key, edit.competition, earlier)
    return resolve(earlier), description
