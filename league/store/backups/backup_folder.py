"""Name the files in the folder of automatic backups, and decide which of them to keep.

Each reason for a backup has its own retention slots, so deletes and manual backups can never push out a daily backup.
Slots are limited by count and not by age, so a long pause or a wrong clock deletes nothing.
"""

import datetime
import re
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from sqlalchemy.exc import DBAPIError

from league import limits
from league.store import heads
from league.store.connections import open_file, sqlite_engine
from league.store.damage import CORRUPT_DATA_ERRORS
from league.store.heads import ListedCompetition

Reason = Literal["daily", "latest", "asked", "before-going-back", "deleted", "uploaded"]

_NAME = re.compile(r"([0-9]{8}T[0-9]{12})Z-([a-z+-]+)-([0-9]+)\.db")
_TIME = "%Y%m%dT%H%M%S%f"


class Backup(NamedTuple):
    time: datetime.datetime
    reasons: tuple[str, ...]  # one file can have several, if the database did not change between them
    revision: int  # of the database at that time, or of the competition if this is the copy of a deleted one
    path: Path

    @property
    def key(self) -> str:
        """Return the id by which a web page refers to this backup."""
        return f"{self.time:{_TIME}}"

    @property
    def day(self) -> datetime.date:
        return self.time.astimezone().date()

    @property
    def is_whole_database(self) -> bool:
        """Check that this is a backup of the whole database, and not a deleted competition or an upload."""
        return not {"deleted", "uploaded"} & set(self.reasons)


def list_backups(folder: Path) -> list[Backup]:
    """List the backups in a folder, newest first. Files with other names are not ours, and are never touched."""
    found = []
    for path in folder.glob("*.db"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                time = datetime.datetime.strptime(match[1], _TIME).replace(tzinfo=datetime.UTC)
                found.append(Backup(time, tuple(match[2].split("+")), int(match[3]), path))
    return sorted(found, reverse=True)


def competitions_in(backup: Backup) -> list[ListedCompetition]:
    """List a backup's competitions without checking or upgrading it. A file that cannot be read gives none."""
    engine = sqlite_engine(lambda: open_file(backup.path, read_only=True))
    with suppress(DBAPIError, sqlite3.Error, *CORRUPT_DATA_ERRORS), engine.connect() as connection:
        return heads.summaries(connection, by_any_version=True)
    return []


def plan_backup(folder: Path, reason: Reason, revision: int, now: datetime.datetime) -> Backup:
    """Name a new backup, without writing it."""
    time, taken = now.astimezone(datetime.UTC), {one.time for one in list_backups(folder)}
    while time in taken:
        time += datetime.timedelta(microseconds=1)
    return _backup_at(folder, time, (reason,), revision)


def add_reason(backup: Backup, reason: Reason) -> Backup:
    """Add a reason to an existing backup by renaming it, instead of making an identical copy."""
    if reason in backup.reasons:
        return backup
    renamed = _backup_at(backup.path.parent, backup.time, (*backup.reasons, reason), backup.revision)
    backup.path.rename(renamed.path)
    return renamed


def retention_slots(backups: Sequence[Backup], now: datetime.datetime) -> dict[Backup, list[str]]:
    """Return the retention slots that each backup fills. One that fills none can be deleted. Pass the newest first."""
    past = [one for one in backups if one.time <= now]

    def made_for(reason: Reason) -> list[Backup]:
        return [one for one in past if reason in one.reasons]

    daily = made_for("daily")
    days = list(dict.fromkeys(one.day for one in daily))[: limits.DAILY_BACKUPS]
    by_slot = {
        "daily": [one for one in daily if one.day in days],
        "weekly": _first_of_each(daily, "%G-%V")[: limits.WEEKLY_BACKUPS],
        "monthly": _first_of_each(daily, "%Y-%m")[: limits.MONTHLY_BACKUPS],
        "latest": made_for("latest")[:1],
        "asked": made_for("asked")[: limits.OTHER_BACKUPS],
        "before-going-back": made_for("before-going-back")[: limits.OTHER_BACKUPS],
        "uploaded": made_for("uploaded")[:1],
    }

    def slots_of(backup: Backup) -> list[str]:
        # A date in the future means that the clock was or is wrong. Such a backup is kept, and takes no other's slot.
        # The copy of a deleted competition is always kept.
        if backup.time > now or not by_slot.keys() & backup.reasons:
            return list(backup.reasons)
        return [slot for slot, kept in by_slot.items() if backup in kept]

    return {one: slots_of(one) for one in backups}


def prune(folder: Path, now: datetime.datetime) -> None:
    """Delete the backups that fill no retention slot."""
    for backup, slots in retention_slots(list_backups(folder), now).items():
        if not slots:
            with suppress(OSError):  # it may be open for a download, and will be deleted next time
                backup.path.unlink()


def _first_of_each(newest_first: Sequence[Backup], period: str) -> list[Backup]:
    """Return the earliest backup of each week or month. `period` is the strftime format that identifies one."""
    return list({one.day.strftime(period): one for one in newest_first}.values())


def _backup_at(folder: Path, time: datetime.datetime, reasons: tuple[str, ...], revision: int) -> Backup:
    return Backup(time, reasons, revision, folder / f"{time:{_TIME}}Z-{'+'.join(reasons)}-{revision}.db")
