"""Make, list and use the backups that hmb stores in a folder beside the database."""

import datetime
from contextlib import suppress
from threading import Lock

from engine.errors import HmbError
from league.actions.backups import backing_up, recovering
from league.actions.backups.checking import check_all
from league.actions.queries import summaries
from league.actions.support import links_in_backups
from league.actions.support.access import Access
from league.errors import ChangedMeanwhileError, DamageError, FileError, NotFoundError, NotOurDatabaseError
from league.files import SQLITE_HEADER, atomic_file, copy_database, scratch_file
from league.reports.views.management.backups import ListedBackup
from league.store import competitions, heads
from league.store.backups import backup_folder
from league.store.backups.backup_folder import Backup, Reason
from league.store.backups.replacing import old_copy_path
from league.uploads import Upload

_backup_lock = Lock()


def list_backups(access: Access) -> list[ListedBackup]:
    """List the backups and the deleted competitions, newest first. This works even if the database is corrupt."""
    found = []
    for backup, places in backup_folder.retention_slots(_all_backups(access), _now()).items():
        if "uploaded" not in backup.reasons:
            with suppress(FileNotFoundError):  # it has just been pruned
                found.append(
                    ListedBackup(
                        key=backup.key,
                        time=backup.time,
                        reasons=places or list(backup.reasons),
                        competitions=backup_folder.competitions_in(backup),
                        size=backup.path.stat().st_size,
                        path=backup.path,
                        is_back="deleted" in backup.reasons and _was_restored(access, backup),
                    )
                )
    return found


def find(access: Access, key: str) -> Backup:
    """Return the backup with this key, or raise NotFoundError."""
    if found := next((one for one in _all_backups(access) if one.key == key), None):
        return found
    raise NotFoundError("That backup is no longer kept; choose another.")


def back_up(access: Access, reason: Reason, now: datetime.datetime | None = None) -> tuple[Backup, bool]:
    """Make sure that a verified backup of the current database exists. Return it, and whether it is new."""
    with _backup_lock:
        backup, is_new = _back_up(access, reason, now or _now())
        backup_folder.prune(access.database.location.backup_folder, now or _now())
    return backup, is_new


def back_up_if_due(access: Access, now: datetime.datetime) -> Backup | None:
    """Make today's backup, unless there is one already or nothing has changed since an earlier daily backup."""
    daily = [one for one in _all_backups(access) if "daily" in one.reasons]
    if any(one.day == now.astimezone().date() for one in daily) or not summaries.listing(access).competitions:
        return None
    if summaries.revision(access) in {one.revision for one in daily}:
        return None
    return back_up(access, "daily", now)[0]


def back_up_latest(access: Access, now: datetime.datetime, unless_within: datetime.timedelta) -> None:
    """Back up what has been played since the last backup, unless that one was made within the given time."""
    backups = [one for one in _all_backups(access) if one.is_whole_database and one.time <= now]
    if (backups and now - backups[0].time < unless_within) or not summaries.listing(access).competitions:
        return
    if summaries.revision(access) not in {one.revision for one in backups}:
        back_up(access, "latest", now)


def back_up_before_play(access: Access, now: datetime.datetime) -> None:
    """Make today's backup before a command plays games, if the database has changes from an earlier day.

    This is for users of the terminal. A running server makes the daily backup by itself.
    """
    midnight = now.astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
    try:
        with access.database.reading() as connection:
            is_from_an_earlier_day = heads.has_change_before(connection, midnight)
    except HmbError:  # the command is about to get the same error, and will report it
        return
    if is_from_an_earlier_day:
        back_up_if_due(access, now)


def accept_upload(access: Access, upload: Upload) -> Backup:
    """Check an uploaded backup, and store it until the next one is uploaded."""
    location = access.database.location
    with _backup_lock:
        backup = backup_folder.plan_backup(location.backup_folder, "uploaded", 0, _now())
        with atomic_file(backup.path, mode=location.copy_mode) as scratch:
            scratch.write_bytes(upload.content)
            recovering.preview(access, scratch, upload.name)
        backup_folder.prune(location.backup_folder, _now())
    return backup


def revert_to(access: Access, backup: Backup, seen: int | None = None) -> recovering.Replacement:
    """Replace the database with one of its automatic backups.

    The current database is backed up first, unless it is too damaged for that.
    """
    with _backup_lock:
        with suppress(DamageError, NotOurDatabaseError):
            if seen not in (None, summaries.revision(access)):
                raise ChangedMeanwhileError("Something was played or changed meanwhile, so nothing was replaced.")
            if summaries.listing(access).competitions:
                _back_up(access, "before-going-back", _now())
        path = find(access, backup.key).path  # adding a reason to a backup renames its file
        replaced = recovering.recover(access, path, name_for_log(backup), seen)
        backup_folder.prune(access.database.location.backup_folder, _now())
    return replaced


def adopt(access: Access, upload: Upload) -> None:
    """Make a file the database, byte for byte, after checking it and backing up what it replaces.

    Only the web edition may do this, since no other program can have its database open.
    """
    path = access.database.location.path
    assert path
    if not upload.content.startswith(SQLITE_HEADER):
        raise FileError(f"{upload.name} is not a file of hmb's leagues; choose the one whose name ends in .db.")
    with scratch_file(path.parent) as scratch:
        scratch.write_bytes(upload.content)
        if damage := recovering.preview(access, scratch, upload.name).damage:
            raise FileError(f"{upload.name} is damaged ({damage}); restore the rest of it under Backups.")
        try:
            if summaries.listing(access).competitions:
                back_up(access, "before-going-back")
        except (DamageError, NotOurDatabaseError):
            copy_database(
                path, old_copy_path(access.database.location, path.parent), access.database.location.copy_mode
            )
        scratch.replace(path)


def name_for_log(backup: Backup) -> str:
    """Return the words that follow "the backup" in the log."""
    return "from a file" if "uploaded" in backup.reasons else f"of {backup.time.astimezone():%b %d, %Y, %H:%M}"


def _back_up(access: Access, reason: Reason, now: datetime.datetime) -> tuple[Backup, bool]:
    """Add the reason to an intact backup of this revision, or make a new backup if there is none."""
    database, revision = access.database, summaries.revision(access)
    with suppress(HmbError), database.writing() as connection:  # a read-only database can still be backed up
        links_in_backups.save_list(database, connection)
    for existing in _all_backups(access):
        is_current = existing.is_whole_database and existing.revision == revision and existing.time <= now
        if is_current and _is_intact(access, existing):
            with suppress(OSError):  # Windows cannot rename a file that is being downloaded
                return backup_folder.add_reason(existing, reason), False
    backup = backup_folder.plan_backup(database.location.backup_folder, reason, revision, now)
    backing_up.backup(access, backup.path)
    return backup, True


def _was_restored(access: Access, deleted: Backup) -> bool:
    """Check whether a deleted competition has been restored."""
    with suppress(HmbError), access.database.reading() as connection:
        keys = competitions.names(connection)
        return any(competitions.has_had_revision(connection, key, deleted.revision) for key in keys)
    return False


def _is_intact(access: Access, backup: Backup) -> bool:
    with (
        suppress(HmbError),
        recovering.open_backup(access.database, backup.path, backup.key) as copy,
        copy.reading() as connection,
    ):
        return heads.last_revision(connection) == backup.revision and not check_all(connection, replay=False).damage
    return False


def _all_backups(access: Access) -> list[Backup]:
    return backup_folder.list_backups(access.database.location.backup_folder)


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)
