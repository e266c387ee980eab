"""The backups that hmb makes and keeps by itself, in a folder beside the database."""

import datetime
from contextlib import suppress
from threading import Lock

from engine.errors import HmbError
from league.actions.backups import backing_up, recovering
from league.actions.backups.checking import check_all
from league.actions.queries import summaries
from league.actions.support import links_in_backups
from league.actions.support.access import Access
from league.errors import ChangedMeanwhileError, DamageError, NotFoundError, NotOurDatabaseError
from league.files import whole_file
from league.reports.views.management.backups import ListedBackup
from league.store import competitions, heads
from league.store.backups import backup_folder
from league.store.backups.backup_folder import Backup, Reason
from league.uploads import Upload

_one_at_a_time = Lock()


def kept(access: Access) -> list[ListedBackup]:
    """List the backups and the deleted competitions, newest first. This works even if the database is ruined."""
    found = []
    for backup, places in backup_folder.places(_all(access), _now()).items():
        if "uploaded" not in backup.reasons:
            with suppress(FileNotFoundError):  # it has just been pruned
                found.append(
                    ListedBackup(
                        key=backup.key,
                        time=backup.time,
                        places=places or list(backup.reasons),
                        competitions=backup_folder.competitions_in(backup),
                        size=backup.path.stat().st_size,
                        path=backup.path,
                        is_back="deleted" in backup.reasons and _is_back(access, backup),
                    )
                )
    return found


def find(access: Access, key: str) -> Backup:
    if found := next((one for one in _all(access) if one.key == key), None):
        return found
    raise NotFoundError("That backup is no longer kept; choose another.")


def back_up(access: Access, reason: Reason, now: datetime.datetime | None = None) -> tuple[Backup, bool]:
    """Make sure that a checked backup has the league as it is now. Return it, and whether it had to be made."""
    with _one_at_a_time:
        backup, is_new = _back_up(access, reason, now or _now())
        backup_folder.prune(access.database.location.backup_folder, now or _now())
    return backup, is_new


def back_up_if_due(access: Access, now: datetime.datetime) -> Backup | None:
    """Make the day's backup, unless today has one or the league is unchanged since the last."""
    daily = [one for one in _all(access) if "daily" in one.reasons]
    if any(one.day == now.astimezone().date() for one in daily) or not summaries.listing(access).competitions:
        return None
    if summaries.revision(access) in {one.revision for one in daily}:
        return None
    return back_up(access, "daily", now)[0]


def back_up_latest(access: Access, now: datetime.datetime, unless_within: datetime.timedelta) -> None:
    """Back up what has been played since the last backup, unless that one was made within the given time."""
    backups = [one for one in _all(access) if one.is_of_everything and one.time <= now]
    if (backups and now - backups[0].time < unless_within) or not summaries.listing(access).competitions:
        return
    if summaries.revision(access) not in {one.revision for one in backups}:
        back_up(access, "latest", now)


def back_up_before_play(access: Access, now: datetime.datetime) -> None:
    """Make the day's backup where no server runs to make it: before play goes on in a league from an earlier day."""
    midnight = now.astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
    try:
        with access.database.reading() as connection:
            is_from_an_earlier_day = heads.has_change_before(connection, midnight)
    except HmbError:  # the play itself is about to meet the same error, and report it
        return
    if is_from_an_earlier_day:
        back_up_if_due(access, now)


def take_in(access: Access, upload: Upload) -> Backup:
    """Check a backup that came from elsewhere, and hold it until the next one comes."""
    location = access.database.location
    with _one_at_a_time:
        backup = backup_folder.planned(location.backup_folder, "uploaded", 0, _now())
        with whole_file(backup.path, mode=location.copy_mode) as scratch:
            scratch.write_bytes(upload.content)
            recovering.preview(access, scratch, upload.name)
        backup_folder.prune(location.backup_folder, _now())
    return backup


def go_back(access: Access, backup: Backup, seen: int | None = None) -> recovering.Replaced:
    """Go back to a kept backup. What it replaces becomes the newest backup, if it is sound enough to make one."""
    with _one_at_a_time:
        with suppress(DamageError, NotOurDatabaseError):
            if seen not in (None, summaries.revision(access)):
                raise ChangedMeanwhileError("Something was played or changed meanwhile, so nothing was replaced.")
            if summaries.listing(access).competitions:
                _back_up(access, "before-going-back", _now())
        path = find(access, backup.key).path  # it has a new name if it has just gained a reason
        replaced = recovering.recover(access, path, described(backup), seen)
        backup_folder.prune(access.database.location.backup_folder, _now())
    return replaced


def described(backup: Backup) -> str:
    """Name a backup for the log, in words that follow "the backup"."""
    return "from a file" if "uploaded" in backup.reasons else f"of {backup.time.astimezone():%b %d, %Y, %H:%M}"


def _back_up(access: Access, reason: Reason, now: datetime.datetime) -> tuple[Backup, bool]:
    database, revision = access.database, summaries.revision(access)
    with suppress(HmbError), database.writing() as connection:  # a read-only database can still be backed up
        links_in_backups.save_list(database, connection)
    for same in _all(access):
        if same.is_of_everything and same.revision == revision and same.time <= now and _is_sound(access, same):
            with suppress(OSError):  # Windows cannot rename a file that is being downloaded
                return backup_folder.add_reason(same, reason), False
    backup = backup_folder.planned(database.location.backup_folder, reason, revision, now)
    backing_up.backup(access, backup.path)
    return backup, True


def _is_back(access: Access, deleted: Backup) -> bool:
    with suppress(HmbError), access.database.reading() as connection:
        keys = competitions.names(connection)
        return any(competitions.has_had_revision(connection, key, deleted.revision) for key in keys)
    return False


def _is_sound(access: Access, backup: Backup) -> bool:
    with (
        suppress(HmbError),
        recovering.opened_backup(access.database, backup.path, backup.key) as copy,
        copy.reading() as connection,
    ):
        return heads.last_revision(connection) == backup.revision and not check_all(connection, replay=False).damage
    return False


def _all(access: Access) -> list[Backup]:
    return backup_folder.listed(access.database.location.backup_folder)


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)
