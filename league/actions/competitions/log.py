"""A competition's changes: listing them, taking them back and making them again."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from league.actions.editing import Edit, editing
from league.actions.support import guest_limits
from league.actions.support.access import Access, Change, Outcome
from league.competition.display_names import is_same_name
from league.competition.naming import nearest
from league.errors import ChangedMeanwhileError, NotFoundError, about
from league.store import activity, competitions, log
from league.store.activity import Author


class Log(NamedTuple):
    competition: str
    revision: int
    entries: list[log.Entry]  # newest first
    to_undo: str | None  # the change that an undo would take back
    to_redo: str | None
    people: list[str]  # all who have changed anything
    person: str | None  # the one whose entries these are


def read_log(access: Access, name: str, most: int | None = None, by: str | None = None) -> Log:
    with access.database.reading() as connection, about("competition"):
        stored = competitions.read_named(connection, name)
        back, forward = log.to_undo(connection, stored), log.to_redo(connection, stored)
        authors = [] if most == 0 else activity.authors(connection, stored)
        person = None if by is None else _find_author(access, authors, by, stored.competition.name)
        if person:
            entries = log.entries_by(connection, stored, None if person.by_host else person.actor)
        else:
            entries = log.entries(connection, stored)
        if access.invite:  # the host's login name goes no further, whatever shows the log
            entries = (entry._replace(actor=entry.who) for entry in entries)
        return Log(
            competition=stored.competition.name,
            revision=stored.revision,
            entries=list(islice(_with_rolls_folded(entries), most)),
            to_undo=back.action.description if back else None,
            to_redo=forward.action.description if forward else None,
            people=list(dict.fromkeys(one.who for one in authors)),
            person=person.who if person else None,
        )


def _find_author(access: Access, authors: list[Author], typed: str, competition: str) -> Author:
    """Find someone by the name that the log shows. The host alone may also give a login name."""
    fits = [one for one in authors if one.who == typed] or [one for one in authors if is_same_name(one.who, typed)]
    if not fits and access.invite is None:
        fits = [one for one in authors if is_same_name(one.actor or "", typed)]
    if fits:
        return fits[0]
    near = nearest(typed, [one.who for one in authors])
    advice = f"did you mean '{near}'?" if near else "its whole log shows who has."
    raise NotFoundError(f"Nobody called '{typed}' has changed {competition}; {advice}", field="by")


def _with_rolls_folded(entries: Iterable[log.Entry]) -> Iterator[log.Entry]:
    """Games rolled at the same time take turns in the log. Each person's rolls in each are told once, at the last."""
    told: set[tuple[int | None, str | None]] = set()
    for entry in entries:
        if entry.kind != "change" or entry.action != "roll":
            told.clear()
            yield entry
        elif (entry.game, entry.who) not in told:
            told.add((entry.game, entry.who))
            yield entry


def undo(access: Access, request: Change) -> Outcome:
    with editing(access, request) as edit:
        return _make(access, edit, request, log.to_undo(edit.connection, edit.stored), "undo", "Took back")


def redo(access: Access, request: Change) -> Outcome:
    with editing(access, request) as edit:
        return _make(access, edit, request, log.to_redo(edit.connection, edit.stored), "redo", "Brought back")


def _make(
    access: Access, edit: Edit, request: Change, move: log.Move | None, kind: Literal["undo", "redo"], done: str
) -> Outcome:
    name = edit.competition.name
    # Any later change at all makes "the last change" another one than its user means.
    if request.seen not in (None, edit.revision):
        raise ChangedMeanwhileError(f"Someone changed {name} meanwhile, so nothing was stored; look at its log first.")
    if move is None:
        return edit.unchanged(f"There is nothing to {kind}")
    if move.competition.name != name:
        guest_limits.check_host(access.invite, f"{kind} the change of a short name")
    return edit.retrace(move, kind, f"{done} {move.action.description}.")
