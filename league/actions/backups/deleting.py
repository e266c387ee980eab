"""Delete a competition, after saving a copy from which it can be restored."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from engine.errors import HmbError
from league.actions.backups.checking import check_one
from league.actions.support import guest_limits, links_in_backups
from league.actions.support.access import Access
from league.actions.support.later_seasons import later_season_notices
from league.errors import ChangedMeanwhileError, errors_for_field
from league.files import atomic_file
from league.notices import Notice, notice
from league.store import competitions, dynasties, heads
from league.store.backups import backup_folder, replacing
from league.store.backups.backup_folder import Backup
from league.store.backups.copying import add_competition
from league.store.database import Database
from league.store.friends import invites, suspended_invites
from league.store.heads import ListedCompetition


class Deletion(NamedTuple):
    copy: Backup | None  # None if it was damaged, or no copy was wanted
    notices: list[Notice]


def delete(access: Access, name: str, seen: int | None = None, *, keep_copy: bool = True) -> Deletion:
    """Delete a competition. If its copy cannot be written, or it changes meanwhile, it is not deleted."""
    guest_limits.check_host(access.invite, "delete a league")
    database, copy, damaged_copy = access.database, None, None
    with database.reading() as connection, errors_for_field("competition"):
        key = competitions.find(connection, name)
        listed = next(one for one in heads.summaries(connection) if one.key == key)
        revision = heads.revision_of(connection, name)
        if seen not in (None, revision):
            raise _changed_meanwhile_error(name)
        if keep_copy and check_one(connection, listed, replay=False).damage:
            damaged_copy = replacing.old_copy_path(database.location, database.location.backup_folder)
            replacing.save_old_copy(connection, database.location, damaged_copy)
        elif keep_copy:
            copy = _save_copy(database, connection, listed)
    try:
        notices = _remove(database, name, revision)
    except HmbError:
        with suppress(HmbError), database.reading() as connection:
            if copy and listed.key in competitions.names(connection):  # the delete failed, so remove the copy
                copy.path.unlink()
        raise
    return Deletion(copy, [*notices, *_damaged_copy_notices(damaged_copy)])


def _save_copy(database: Database, source: Connection, listed: ListedCompetition) -> Backup:
    """Write a database that has only this competition, with its log, its links and its place in a dynasty."""
    location, now = database.location, datetime.datetime.now(datetime.UTC)
    copy = backup_folder.plan_backup(location.backup_folder, "deleted", listed.revision, now)
    with (
        atomic_file(copy.path, mode=location.copy_mode) as scratch,
        Database(scratch, label=str(copy.path), is_scratch=True).writing(create=True) as target,
    ):
        key = add_competition(source, target, competitions.read(source, listed.key), listed.name)
        heads.save_summary(target, listed._replace(key=key))
        heads.next_revision(target, after=listed.revision)
        for member in dynasties.seasons_with(source, listed.key):
            if member.key == listed.key and member.dynasty:
                dynasties.add(target, member._replace(key=key))
        for link in invites.load_all(source):
            if link.competition_id == listed.key:
                invites.add(target, link._replace(competition_id=key))
    return copy


def _remove(database: Database, name: str, revision: int) -> list[Notice]:
    with database.writing() as connection, errors_for_field("competition"):
        if heads.revision_of(connection, name) != revision:
            raise _changed_meanwhile_error(name)
        key = competitions.find(connection, name)
        notices = later_season_notices(connection, key, "The history now leaves that season out")
        if notices:  # its later seasons stay, but links made in this season stop working for them
            holders = (one.who for one in invites.load_all(connection) if one.competition_id == key)
            notices += links_in_backups.stopped_working_notices(
                holders, "they were made in that season; invite those people again"
            )
        not_revoked = suspended_invites.not_revoked(connection)
        competitions.remove(connection, key)
        suspended_invites.suspend_missing(connection, not_revoked)
    return notices


def _damaged_copy_notices(path: Path | None) -> list[Notice]:
    return [notice("kept", f"It was damaged, so a copy of the whole database is kept as {path}.")] if path else []


def _changed_meanwhile_error(name: str) -> ChangedMeanwhileError:
    return ChangedMeanwhileError(f"Someone changed {name} meanwhile, so it was not deleted; look at it again first.")
