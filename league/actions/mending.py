"""Making a damaged database anew from all that can still be believed, for when there is no good backup."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from engine.errors import Way
from league.actions import outliving_links
from league.actions.checking import check, check_one
from league.actions.frame import Access
from league.actions.recovering import Replaced, kept_aside, scratch_beside, take_the_place
from league.actions.result_notices import games_text
from league.competition.resolver import resolve
from league.errors import DamageError, NameTakenError
from league.notices import Notice, notice, warning
from league.reports.views.summary import status_json
from league.store import competitions, dynasties, franchises, heads
from league.store.copying import copy_competition
from league.store.database import Database
from league.store.heads import Listed
from league.store.repair import copy_with_sound_schema
from league.store.salvage import salvage
from league.text import counted


def mend(access: Access, folder: Path = Path()) -> Replaced:
    """The damaged file is kept beside the new one; a server's database is kept in `folder`."""
    database = access.database
    with suppress(DamageError):
        if not check(access).damage:
            return Replaced(None, (notice("unchanged", "There is no damage, so nothing changed."),))
    try:
        with scratch_beside(database) as scratch:
            mended = Database(scratch.absolute(), is_scratch=True)
            with _readable(database) as source, mended.writing(create=True) as target:
                seen = heads.last_revision(source)
                notices = _rebuild(source, target)
            kept = take_the_place(access, mended, "mending the database", folder, seen)
    except DamageError:
        way_out = Way("recover", "go back to a backup")
        raise DamageError(f"{database.location.label} is too badly damaged to be mended; ", way_out, ".") from None
    return Replaced(kept, (notice("done", f"Mended {database.location.label}."), *notices, *kept_aside(kept)))


@contextmanager
def _readable(database: Database) -> Iterator[Connection]:
    with ExitStack() as stack:
        if database.location.path:
            copy = stack.enter_context(scratch_beside(database))
            copy_with_sound_schema(database.location, copy)
            database = Database(copy.absolute(), is_scratch=True)
        yield stack.enter_context(database.reading())


def _rebuild(source: Connection, target: Connection) -> list[Notice]:
    franchises.bring_up_to_date(target)
    listed = heads.summaries(source)
    sound = [one for one in listed if not check_one(source, one).damage]
    for one in sound:
        copy_competition(source, target, one.key)
    heads.next_revision(target, after=max([heads.last_revision(source), *(one.revision for one in sound)]))
    notices = [notice("whole", f"{counted(len(sound), 'competition')} had no damage.")] if sound else []
    notices += [_save(source, target, one) for one in listed if one not in sound]
    if not competitions.names(target):
        raise DamageError("Nothing could be saved.")
    dynasties.mend(source, target)
    return notices + outliving_links.carry_over(source, target)


def _save(source: Connection, target: Connection, listed: Listed) -> Notice:
    saved = salvage(source, listed.key)
    if saved is None:
        return warning("lost", f"{listed.name} could not be saved, as its teams, schedule or format cannot be read.")
    competition = saved.competition
    try:
        competitions.check_name_is_free(target, competition.name)
    except NameTakenError:
        competition = competition._replace(name=f"{competition.name[:60]} (mended {listed.key})")
    competitions.add(target, competition, status_json(resolve(competition)), listed.key)
    doubts = []
    if saved.lost:
        doubts.append(f"Enter {games_text(saved.lost)} again.")
    elif not saved.are_results_proved:
        doubts.append("Look over its results, as some may be missing.")
    if not saved.is_setup_proved:
        doubts.append("Look over its name, teams, players and schedule, as one of them may be wrong.")
    if not doubts:
        return notice("saved", f"{competition.name} is whole again, though its earlier changes cannot be undone.")
    kept = f"{competition.name} is saved with {counted(len(competition.results), 'result')}, but without its log."
    return warning("saved", " ".join([kept, *doubts]), games=tuple(saved.lost))
