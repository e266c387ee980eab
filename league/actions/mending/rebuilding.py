"""Build a new database from the rows of a damaged one that pass their checks, and report what was lost."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, func, select

from engine.errors import WayOut
from league.actions.backups.checking import check, check_one
from league.actions.backups.recovering import Replacement, old_file_notices, scratch_beside, swap_in
from league.actions.mending.salvage import Salvaged, salvage
from league.actions.support.access import Access
from league.actions.support.result_notices import games_text
from league.competition.resolver import resolve
from league.errors import DamageError, NameTakenError
from league.notices import Notice, notice, warning
from league.reports.views.management.summary import status_json
from league.store import checksums, competitions, dynasties, heads
from league.store.backups.copying import copy_competition
from league.store.damage import as_damage
from league.store.database import Database
from league.store.friends import draft_queues, host, invites, offers, shared_server, suspended_invites
from league.store.heads import ListedCompetition
from league.store.log import Action
from league.store.models import INVITES
from league.store.repair import copy_with_repaired_schema
from league.text import count_of, join_few


def mend(access: Access, folder: Path = Path()) -> Replacement:
    """Replace a damaged database. The old file is kept beside the new one, or for a server in `folder`."""
    database = access.database
    with suppress(DamageError):
        if not check(access).damage:
            return Replacement(None, (notice("unchanged", "There is no damage, so nothing changed."),))
    try:
        with scratch_beside(database) as scratch:
            mended = Database(scratch.absolute(), is_scratch=True)
            with _open_damaged(database) as source, mended.writing(create=True) as target:
                seen = heads.last_revision(source)
                notices = _rebuild(source, target)
            kept = swap_in(access, mended, Action("mend", "repairing the database"), folder, seen)
    except DamageError:
        way_out = WayOut("recover", "go back to a backup")
        raise DamageError(f"{database.location.label} is too badly damaged to be repaired; ", way_out, ".") from None
    return Replacement(
        kept, (notice("done", f"Repaired {database.location.label}."), *notices, *old_file_notices(kept))
    )


@contextmanager
def _open_damaged(database: Database) -> Iterator[Connection]:
    """Open a damaged database for reading. A file is read through a copy whose schema has been repaired."""
    with ExitStack() as stack:
        if database.location.path:
            copy = stack.enter_context(scratch_beside(database))
            copy_with_repaired_schema(database.location, copy)
            database = Database(copy.absolute(), is_scratch=True)
        yield stack.enter_context(database.reading())


def _rebuild(source: Connection, target: Connection) -> list[Notice]:
    """Copy everything that can be saved from `source` to `target`, and return notices about it."""
    listed = heads.summaries(source)
    undamaged = [one for one in listed if not check_one(source, one).damage]
    for one in undamaged:
        copy_competition(source, target, one.key)
    heads.next_revision(target, after=max([heads.last_revision(source), *(one.revision for one in undamaged)]))
    notices = [notice("whole", f"{count_of(len(undamaged), 'league')} had no damage.")] if undamaged else []
    notices += [_save_competition(source, target, one) for one in listed if one not in undamaged]
    if not competitions.names(target):
        raise DamageError("Nothing could be saved.")
    with suppress(DamageError):
        shared_server.copy(source, target)
    with suppress(DamageError):
        host.set_name(target, host.name(source))
    for key in competitions.names(target):
        with suppress(DamageError):
            draft_queues.copy(source, target, key, key)
        with suppress(DamageError):
            for offer in offers.load(source, key):
                offers.save(target, key, offer)
    return [*notices, *_save_dynasties(source, target), *_save_links(source, target)]


def _save_competition(source: Connection, target: Connection, listed: ListedCompetition) -> Notice:
    saved = salvage(source, listed.key)
    if saved is None:
        return warning("lost", f"{listed.name} could not be saved, as its teams, schedule or format cannot be read.")
    competition = saved.competition
    try:
        competitions.check_name_is_free(target, competition.name)
    except NameTakenError:
        competition = competition._replace(name=f"{competition.name[:60]} (repaired {listed.key})")
    competitions.add(target, competition, status_json(resolve(competition)), listed.key)
    if losses := list(_loss_sentences(saved)):
        summary = (
            f"{competition.name} is saved with {count_of(len(competition.results), 'result')}, but without its log."
        )
        return warning("saved", " ".join([summary, *losses]), games=tuple(saved.lost_games))
    return notice("saved", f"{competition.name} is complete again, though its earlier changes cannot be undone.")


def _loss_sentences(saved: Salvaged) -> Iterator[str]:
    """Yield a sentence for each thing that was lost or could not be verified."""
    if saved.lost_games:
        yield f"Enter {games_text(saved.lost_games)} again."
    if saved.may_lack_results:
        yield "Check its results, as some may be missing."
    if saved.games_without_rolls:
        yield f"The rolls of {games_text(saved.games_without_rolls)} did not fit the teams; only the scores are kept."
    if saved.stripped_teams:
        teams = join_few(saved.stripped_teams)
        yield f"The players, ratings, era or real season of {teams} could not be read, and are gone."
    if saved.lost_picks and saved.competition.draft:
        yield f"Its draft goes on from pick {len(saved.competition.draft.picks) + 1}, which could not be read."
    elif saved.lost_picks:
        yield "The record of its draft could not be read, and is gone. The teams keep the cards that they had."
    if saved.lost_absences:
        yield "Who missed which games could not be read, so its box scores may have changed."
    if not saved.is_setup_verified:
        yield "Check its name, teams, players and schedule, as one of them may be wrong."


def _save_dynasties(source: Connection, target: Connection) -> list[Notice]:
    """Copy each season's place in its dynasty. A season whose place is corrupt becomes a competition of its own."""
    try:
        with as_damage():
            found = dynasties.unverified_rows(source)
    except DamageError:
        return [
            warning("dynasties", "The list of dynasties cannot be read; any seasons that they had are now separate.")
        ]
    unplaced = competitions.names(target)
    corrupt = []
    for member, checksum in found:
        if checksums.of_row(member) != checksum:
            corrupt.append(member.key)
        elif unplaced.pop(member.key, None):
            dynasties.add(target, member)
    seasons = join_few([unplaced.get(key, "a season") for key in corrupt])
    lost = f"The place of {seasons} in its dynasty could not be read, so that dynasty's history leaves it out."
    return [warning("dynasties", lost)] if corrupt else []


def _save_links(source: Connection, target: Connection) -> list[Notice]:
    """Copy the private links that verify. Competitions have the same keys in both databases."""
    try:
        with as_damage():
            verified = set(invites.load_all(source))
            corrupt = source.execute(select(func.count()).select_from(INVITES)).scalar_one() - len(verified)
    except DamageError:
        return [warning("links", "The private links cannot be read; if there were any, make them again.")]
    saved = competitions.names(target)
    for link in verified:
        if link.competition_id in saved:
            invites.add(target, link)
    with suppress(DamageError):
        suspended_invites.suspend_missing(target, suspended_invites.not_revoked(source))
    lost = f"{count_of(corrupt, 'private link')} could not be read; make a new link for anyone who cannot get in."
    return [warning("links", lost)] if corrupt > 0 else []
