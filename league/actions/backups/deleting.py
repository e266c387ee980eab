"""Deleting a competition, after keeping a copy from which it can be brought back."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from engine.errors import HmbError
from league.actions.backups.checking import check_one
from league.actions.support import guest_limits, links_in_backups
from league.actions.support.access import Access
from league.actions.support.later_seasons import what_stays
from league.errors import ChangedMeanwhileError, about
from league.files import whole_file
from league.notices import Notice, notice
from league.store import competitions, dynasties, heads
from league.store.backups import backup_folder, replacing
from league.store.backups.backup_folder import Backup
from league.store.backups.copying import add_competition
from league.store.database import Database
from league.store.friends import invites, suspended_invites
from league.store.heads import Listed


class Deleted(NamedTuple):
    copy: Backup | None  # None if it was damaged, or no copy was wanted
    notices: list[Notice]


def delete(access: Access, name: str, seen: int | None = None, *, keep_copy: bool = True) -> Deleted:
    """Delete a competition. If its copy cannot be written, or it changes meanwhile, it is not deleted."""
    guest_limits.check_host(access.invite, "delete a competition")
    database, copy, aside = access.database, None, None
    with database.reading() as connection, about("competition"):
        key = competitions.find(connection, name)
        listed = next(one for one in heads.summaries(connection) if one.key == key)
        revision = heads.revision_of(connection, name)
        if seen not in (None, revision):
            raise _changed_meanwhile(name)
        if keep_copy and check_one(connection, listed, replay=False).damage:
            aside = replacing.aside_path(database.location, database.location.backup_folder)
            replacing.copy_aside(connection, database.location, aside)
        elif keep_copy:
            copy = _keep_copy(database, connection, listed)
    try:
        notices = _remove(database, name, revision)
    except HmbError:
        with suppress(HmbError), database.reading() as connection:
            if copy and listed.key in competitions.names(connection):  # so it was not deleted after all
                copy.path.unlink()
        raise
    return Deleted(copy, [*notices, *_told_of(aside)])


def _keep_copy(database: Database, source: Connection, listed: Listed) -> Backup:
    """Write a database that has this competition alone, with its log, its links and its place in a dynasty."""
    location, now = database.location, datetime.datetime.now(datetime.UTC)
    copy = backup_folder.planned(location.backup_folder, "deleted", listed.revision, now)
    with (
        whole_file(copy.path, mode=location.copy_mode) as scratch,
        Database(scratch, label=str(copy.path), is_scratch=True).writing(create=True) as target,
    ):
        key = add_competition(source, target, competitions.read(source, listed.key), listed.name)
        heads.keep_summary(target, listed._replace(key=key))
        heads.next_revision(target, after=listed.revision)
        for member in dynasties.seasons_with(source, listed.key):
            if member.key == listed.key and member.dynasty:
                dynasties.add(target, member._replace(key=key))
        for link in invites.everyone(source):
            if link.competition_id == listed.key:
                invites.add(target, link._replace(competition_id=key))
    return copy


def _remove(database: Database, name: str, revision: int) -> list[Notice]:
    with database.writing() as connection, about("competition"):
        if heads.revision_of(connection, name) != revision:
            raise _changed_meanwhile(name)
        key = competitions.find(connection, name)
        notices = what_stays(connection, key, "The history now leaves that season out")
        if notices:  # its later seasons stay, and their guests will be missed
            holders = (one.who for one in invites.everyone(connection) if one.competition_id == key)
            notices += links_in_backups.no_longer_work(holders, "they began with that season; invite anew")
        not_revoked = suspended_invites.not_revoked(connection)
        competitions.remove(connection, key)
        suspended_invites.remember(connection, not_revoked)
    return notices


def _told_of(aside: Path | None) -> list[Notice]:
    return [notice("kept", f"It was damaged, so the whole database as it was is kept as {aside}.")] if aside else []


def _changed_meanwhile(name: str) -> ChangedMeanwhileError:
    return ChangedMeanwhileError(f"Someone changed {name} meanwhile, so it is kept; look at it again first.")
