"""The last few backups of a database, made unasked and kept in a folder of their own."""

import datetime
import re
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple
from zlib import crc32

from league import limits
from league.actions import backing_up, recovering, summaries
from league.actions.frame import Access
from league.errors import ChangedMeanwhileError, DamageError, FileError, NotFoundError
from league.files import whole_file
from league.store.database import Database
from league.uploads import Upload

Reason = Literal["daily", "asked", "before-delete", "before-going-back", "uploaded"]

_NAME = re.compile(r"([0-9]{8}T[0-9]{12})Z-([a-z-]+)-([0-9]+)\.db")
_TIME = "%Y%m%dT%H%M%S%f"
_A_DAY = datetime.timedelta(days=1)
_one_at_a_time = Lock()


class KeptBackup(NamedTuple):
    key: str  # by which a user asks for it
    time: datetime.datetime
    reason: str
    revision: int  # the database's, when it was made
    size: int
    path: Path


def folder_of(database: Database) -> Path:
    """Beside a file. A server's backups are files too, in the working folder."""
    place = database.location
    if place.path:
        return place.path.absolute().with_name(f"{place.path.name}-backups")
    address = place.url.set(username=None, password=None).difference_update_query(["password"])
    return Path(f"hmb-backups-{crc32(str(address).encode()):08x}").absolute()


def kept(access: Access) -> list[KeptBackup]:
    """The newest first. A file that was uploaded to go back to is not one of them."""
    return [one for one in _all(access.database) if one.reason != "uploaded"]


def find(access: Access, key: str) -> KeptBackup:
    if found := next((one for one in _all(access.database) if one.key == key), None):
        return found
    raise NotFoundError(f"That backup is no longer kept, as only the last {limits.KEPT_BACKUPS} are; choose another.")


def back_up(access: Access, reason: Reason) -> KeptBackup:
    """Older ones go only when this one has been checked."""
    with _one_at_a_time:
        made = _back_up(access, reason)
        _prune(kept(access), limits.KEPT_BACKUPS)
        return made


def back_up_if_due(access: Access, now: datetime.datetime) -> KeptBackup | None:
    """Once a day. Nothing new is no reason to push an older backup out."""
    if not summaries.listing(access).competitions:
        return None
    earlier = kept(access)
    if earlier and earlier[0].revision == summaries.revision(access):
        return None
    if any(one.reason == "daily" and abs(now - one.time) < _A_DAY for one in earlier):
        return None
    return back_up(access, "daily")


def take_in(access: Access, upload: Upload) -> KeptBackup:
    """Check a backup that came from elsewhere, and hold it until the next one comes."""
    with _one_at_a_time:
        path = _new_path(access.database, "uploaded", 0)
        with whole_file(path) as scratch:
            scratch.write_bytes(upload.content)
        try:
            recovering.competitions_in(access, path)
        except FileError as error:
            path.unlink()
            parts = (one.replace(str(path), upload.name) if isinstance(one, str) else one for one in error.parts)
            raise FileError(*parts) from None
        _prune([one for one in _all(access.database) if one.reason == "uploaded" and one.path != path], 0)
        return _at(access.database, path)


def go_back(access: Access, backup: KeptBackup, seen: int | None = None) -> recovering.Replaced:
    """What it replaces becomes the newest backup, if it is sound enough to make one."""
    with _one_at_a_time:
        with suppress(DamageError):
            if seen not in (None, summaries.revision(access)):
                raise ChangedMeanwhileError("Something was played or changed meanwhile, so nothing was replaced.")
            if summaries.listing(access).competitions:
                _back_up(access, "before-going-back")
        called = "from a file" if backup.reason == "uploaded" else f"of {backup.time.astimezone():%b %d, %Y, %H:%M}"
        replaced = recovering.recover(access, backup.path, called)
        _prune(kept(access), limits.KEPT_BACKUPS)
        return replaced


def _back_up(access: Access, reason: Reason) -> KeptBackup:
    path = _new_path(access.database, reason, summaries.revision(access))
    backing_up.backup(access, path)
    return _at(access.database, path)


def _new_path(database: Database, reason: Reason, revision: int) -> Path:
    """Later than all the others, even if the clock has been put back."""
    after = [one.time + datetime.timedelta(microseconds=1) for one in _all(database)]
    time = max([datetime.datetime.now(datetime.UTC), *after])
    return folder_of(database) / f"{time:{_TIME}}Z-{reason}-{revision}.db"


def _at(database: Database, path: Path) -> KeptBackup:
    return next(one for one in _all(database) if one.path == path)


def _all(database: Database) -> list[KeptBackup]:
    found = []
    for path in folder_of(database).glob("*.db"):
        if match := _NAME.fullmatch(path.name):
            key, reason, revision = match.groups()
            with suppress(OSError, ValueError):  # it has just been pruned, or is not ours after all
                time = datetime.datetime.strptime(key, _TIME).replace(tzinfo=datetime.UTC)
                size = path.stat().st_size
                found.append(
                    KeptBackup(key=key, time=time, reason=reason, revision=int(revision), size=size, path=path)
                )
    return sorted(found, reverse=True)


def _prune(newest_first: list[KeptBackup], most: int) -> None:
    for old in newest_first[most:]:
        with suppress(OSError):  # it is being downloaded, and will go next time
            old.path.unlink()
