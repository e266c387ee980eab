"""List a competition's changes, undo them and redo them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from league.actions.editing import Edit, editing
from league.actions.support import guest_limits
from league.actions.support.access import Access, Change, Outcome
from league.competition.display_names import is_same_name
from league.competition.naming import nearest_name
from league.errors import ChangedMeanwhileError, NotFoundError, errors_for_field
from league.store import activity, competitions, log
from league.store.activity import Author


class Log(NamedTuple):
    competition: str
    revision: int
    entries: list[log.LogEntry]  # newest first
    to_undo: str | None  # the change that an undo would take back
    to_redo: str | None
    people: list[str]  # everyone who has changed the competition
    person: str | None  # set if the entries are only this person's


def read_log(access: Access, name: str, most: int | None = None, by: str | None = None) -> Log:
    """Return a competition's log, limited to the newest `most` entries and to the person `by` if they are given."""
    with access.database.reading() as connection, errors_for_field("competition"):
        stored = competitions.read_named(connection, name)
        undo_move, redo_move = log.to_undo(connection, stored), log.to_redo(connection, stored)
        authors = [] if most == 0 else activity.authors(connection, stored)
        person = None if by is None else _find_author(access, authors, by, stored.competition.name)
        if person:
            entries = log.entries_by(connection, stored, None if person.by_host else person.actor)
        else:
            entries = log.entries(connection, stored)
        if access.invite:  # hide the host's login name here, so that no page can show it to a guest
            entries = (entry._replace(actor=entry.who) for entry in entries)
        return Log(
            competition=stored.competition.name,
            revision=stored.revision,
            entries=list(islice(_fold_rolls(entries), most)),
            to_undo=undo_move.action.description if undo_move else None,
            to_redo=redo_move.action.description if redo_move else None,
            people=list(dict.fromkeys(one.who for one in authors)),
            person=person.who if person else None,
        )


def _find_author(access: Access, authors: list[Author], typed: str, competition: str) -> Author:
    """Find someone by the name that the log shows. Only the host may also give a login name."""
    matches = [one for one in authors if one.who == typed] or [one for one in authors if is_same_name(one.who, typed)]
    if not matches and access.invite is None:
        matches = [one for one in authors if is_same_name(one.actor or "", typed)]
    if matches:
        return matches[0]
    near = nearest_name(typed, [one.who for one in authors])
    advice = f"did you mean '{near}'?" if near else "see the whole log for the names."
    raise NotFoundError(f"Nobody called '{typed}' has changed {competition}; {advice}", field="by")


def _fold_rolls(entries: Iterable[log.LogEntry]) -> Iterator[log.LogEntry]:
    """Yield the entries, keeping only each person's latest roll in each game within a run of rolls.

    Games that are rolled at the same time alternate in the log, so the repeats need not be next to each other.
    """
    shown: set[tuple[int | None, str | None]] = set()
    for entry in entries:
        if entry.kind != "change" or entry.action != "roll":
            shown.clear()
            yield entry
        elif (entry.game, entry.who) not in shown:
            shown.add((entry.game, entry.who))
            yield entry


def undo(access: Access, request: Change) -> Outcome:
    with editing(access, request) as edit:
        return _undo_or_redo(access, edit, request, log.to_undo(edit.connection, edit.stored), "undo", "Took back")


def redo(access: Access, request: Change) -> Outcome:
    with editing(access, request) as edit:
        return _undo_or_redo(access, edit, request, log.to_redo(edit.connection, edit.stored), "redo", "Brought back")


def _undo_or_redo(
    access: Access, edit: Edit, request: Change, move: log.UndoStep | None, kind: Literal["undo", "redo"], verb: str
) -> Outcome:
    name = edit.competition.name
    # After any later change, "the last change" is no longer the one that the user meant.
    if request.seen not in (None, edit.revision):
        raise ChangedMeanwhileError(f"Someone changed {name} meanwhile, so nothing was saved; look at its log first.")
    if move is None:
        return edit.unchanged(f"There is nothing to {kind}")
    if move.competition.name != name:
        guest_limits.check_host(access.invite, f"{kind} the change of a short name")
    return edit.apply_undo(move, kind, f"{verb} {move.action.description}.")
