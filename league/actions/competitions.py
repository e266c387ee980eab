"""Looking at, renaming and deleting whole competitions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from league.actions.editing import editing
from league.actions.frame import Access, Change, Outcome
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import NoDatabaseError, about
from league.notices import notice
from league.reports.views.json_views import status_json
from league.store import competitions, log
from league.text import checked_name


@dataclass(frozen=True, kw_only=True)
class RenameRequest(Change):
    new_name: str


def look(access: Access, name: str) -> Outcome:
    with access.database.reading() as connection, about("competition"):
        stored = competitions.read(connection, competitions.find(connection, name))
    return Outcome(situation=resolve(stored.competition), revision=stored.revision)


def look_at_all(access: Access) -> Iterator[Situation]:
    with suppress(NoDatabaseError), access.database.reading() as connection:
        for key in competitions.names(connection):
            yield resolve(competitions.read(connection, key).competition)


def names(access: Access) -> list[str]:
    with suppress(NoDatabaseError), access.database.reading() as connection:
        return list(competitions.names(connection).values())
    return []


def stored_name(access: Access, name: str) -> str:
    """As it is spelled in the database. Nothing else is read, so this works on a damaged competition."""
    with access.database.reading() as connection, about("competition"):
        return competitions.names(connection)[competitions.find(connection, name)]


def rename(access: Access, request: RenameRequest) -> Outcome:
    with editing(access, request) as edit, about("new_name"):
        old, new = edit.competition.name, checked_name(request.new_name, "competition")
        renamed = resolve(edit.competition._replace(name=new))
        return edit.save(renamed, f"renaming {old} to {new}", f"{old} is now called {new}.")


def delete(access: Access, name: str) -> None:
    with access.database.writing() as connection, about("competition"):
        competitions.remove(connection, competitions.find(connection, name))


def undo(access: Access, request: Change) -> Outcome:
    with editing(access, request) as edit:
        move = log.to_undo(edit.connection, edit.stored)
        if move is None:
            return edit.unchanged("There is nothing to undo")
        after = resolve(move.competition)
        saved = log.append(
            edit.connection,
            edit.stored,
            move.competition,
            "undo",
            move.description,
            actor=edit.actor,
            summary=status_json(after),
        )
    done = notice("done", f"Took back {move.description}.")
    return Outcome(situation=after, revision=saved.revision, changed=True, notices=(done,))
