"""The folder of automatic backups: how its files are named, and which of them are kept.

Each reason for a backup has places of its own, so no number of deletes or button presses pushes out a daily backup.
Places go by count and not by age, so a long pause or a wrong clock empties none of them.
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
from league.store.damage import NONSENSE
from league.store.heads import Listed

Reason = Literal["daily", "latest", "asked", "before-going-back", "deleted", "uploaded"]

_NAME = re.compile(r"([0-9]{8}T[0-9]{12})Z-([a-z+-]+)-([0-9]+)\.db")
_TIME = "%Y%m%dT%H%M%S%f"


class Backup(NamedTuple):
    time: datetime.datetime
    reasons: tuple[str, ...]  # one file serves for several while the league is unchanged
    revision: int  # the database's when it was made, or a deleted competition's own
    path: Path

    @property
    def key(self) -> str:
        """Return the name by which a page asks for it."""
        return f"{self.time:{_TIME}}"

    @property
    def day(self) -> datetime.date:
        return self.time.astimezone().date()

    @property
    def is_of_everything(self) -> bool:
        return not {"deleted", "uploaded"} & set(self.reasons)


def listed(folder: Path) -> list[Backup]:
    """List the backups in a folder, newest first. Files with other names are not ours, and are never touched."""
    found = []
    for path in folder.glob("*.db"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                time = datetime.datetime.strptime(match[1], _TIME).replace(tzinfo=datetime.UTC)
                found.append(Backup(time, tuple(match[2].split("+")), int(match[3]), path))
    return sorted(found, reverse=True)


def competitions_in(backup: Backup) -> list[Listed]:
    """List a backup's competitions without checking or upgrading it. A file that cannot be read gives none."""
    engine = sqlite_engine(lambda: open_file(backup.path, read_only=True))
    with suppress(DBAPIError, sqlite3.Error, *NONSENSE), engine.connect() as connection:
        return heads.summaries(connection, by_any_version=True)
    return []


def planned(folder: Path, reason: Reason, revision: int, now: datetime.datetime) -> Backup:
    """Name a new backup, without writing it."""
    time, taken = now.astimezone(datetime.UTC), {one.time for one in listed(folder)}
    while time in taken:
        time += datetime.timedelta(microseconds=1)
    return _named(folder, time, (reason,), revision)


def add_reason(backup: Backup, reason: Reason) -> Backup:
    """Let a backup hold one more place, instead of making a copy that would be the same."""
    if reason in backup.reasons:
        return backup
    renamed = _named(backup.path.parent, backup.time, (*backup.reasons, reason), backup.revision)
    backup.path.rename(renamed.path)
    return renamed


def places(backups: Sequence[Backup], now: datetime.datetime) -> dict[Backup, list[str]]:
    """Work out which places each backup holds. One that holds none is not needed. `backups` are newest first."""
    past = [one for one in backups if one.time <= now]

    def made_for(reason: Reason) -> list[Backup]:
        return [one for one in past if reason in one.reasons]

    daily = made_for("daily")
    days = list(dict.fromkeys(one.day for one in daily))[: limits.DAILY_BACKUPS]
    holders = {
        "daily": [one for one in daily if one.day in days],
        "weekly": _first_of_each(daily, "%G-%V")[: limits.WEEKLY_BACKUPS],
        "monthly": _first_of_each(daily, "%Y-%m")[: limits.MONTHLY_BACKUPS],
        "latest": made_for("latest")[:1],
        "asked": made_for("asked")[: limits.OTHER_BACKUPS],
        "before-going-back": made_for("before-going-back")[: limits.OTHER_BACKUPS],
        "uploaded": made_for("uploaded")[:1],
    }

    def held_by(backup: Backup) -> list[str]:
        # A date in the future shows a wrong clock, then or now. Such a backup stays, and takes no other's place.
        # The copy of a deleted competition has no limit at all.
        if backup.time > now or not holders.keys() & backup.reasons:
            return list(backup.reasons)
        return [place for place, kept in holders.items() if backup in kept]

    return {one: held_by(one) for one in backups}


def prune(folder: Path, now: datetime.datetime) -> None:
    """Remove the backups that hold no place."""
    for backup, held in places(listed(folder), now).items():
        if not held:
            with suppress(OSError):  # it is being downloaded, and will go next time
                backup.path.unlink()


def _first_of_each(newest_first: Sequence[Backup], period: str) -> list[Backup]:
    """Pick the earliest backup of each week or month, which `period` names in the codes of strftime."""
    return list({one.day.strftime(period): one for one in newest_first}.values())


def _named(folder: Path, time: datetime.datetime, reasons: tuple[str, ...], revision: int) -> Backup:
    return Backup(time, reasons, revision, folder / f"{time:{_TIME}}Z-{'+'.join(reasons)}-{revision}.db")
