"""A competition's changes: listing them, taking them back and making them again."""

from itertools import islice
from typing import Literal, NamedTuple

from league.actions.editing import Edit, editing
from league.actions.frame import Access, Change, Outcome
from league.actions.later_seasons import after_a_change
from league.competition.resolver import resolve
from league.errors import ChangedMeanwhileError, about
from league.notices import notice
from league.reports.views.summary import status_json
from league.store import competitions, log
from league.store.damage import as_damage


class Log(NamedTuple):
    competition: str
    revision: int
    entries: list[log.Entry]  # newest first
    to_undo: str | None  # the change that an undo would take back
    to_redo: str | None


def read_log(access: Access, name: str, most: int | None = None) -> Log:
    with access.database.reading() as connection, about("competition"):
        stored = competitions.read(connection, competitions.find(connection, name))
        back, forward = log.to_undo(connection, stored), log.to_redo(connection, stored)
        return Log(
            competition=stored.competition.name,
            revision=stored.revision,
            entries=list(islice(log.entries(connection, stored), most)),
            to_undo=back.description if back else None,
            to_redo=forward.description if forward else None,
        )


def undo(access: Access, request: Change) -> Outcome:
    with editing(access, request) as edit:
        return _make(edit, request, log.to_undo(edit.connection, edit.stored), "undo", "Took back")


def redo(access: Access, request: Change) -> Outcome:
    with editing(access, request) as edit:
        return _make(edit, request, log.to_redo(edit.connection, edit.stored), "redo", "Brought back")


def _make(edit: Edit, request: Change, move: log.Move | None, kind: Literal["undo", "redo"], done: str) -> Outcome:
    name = edit.competition.name
    # Any later change at all makes "the last change" another one than its user means.
    if request.seen not in (None, edit.revision):
        raise ChangedMeanwhileError(f"Someone changed {name} meanwhile, so nothing was stored; look at its log first.")
    if move is None:
        return edit.unchanged(f"There is nothing to {kind}")
    with as_damage(lambda: f"The log of '{name}'"):  # what the first release logged has had no checksum to guard it
        after = resolve(move.competition)
    saved = log.append(
        edit.connection,
        edit.stored,
        move.competition,
        kind,
        move.description,
        actor=edit.actor,
        summary=status_json(after),
    )
    notices = (
        notice("done", f"{done} {move.description}."),
        *after_a_change(edit.connection, edit.stored.key, edit.situation, after),
    )
    return Outcome(situation=after, revision=saved.revision, changed=True, notices=notices)
