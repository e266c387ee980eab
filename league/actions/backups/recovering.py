"""Replace the database with a backup, either completely or not at all."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from engine.errors import WayOut
from league.actions.backups.backing_up import refuse_own_file
from league.actions.backups.checking import check_all, check_one, summarize_damage
from league.actions.queries.summaries import listing
from league.actions.support import links_in_backups
from league.actions.support.access import Access
from league.actions.support.links_in_backups import LinkChanges, Links
from league.errors import ChangedMeanwhileError, Damage, DamageError, FileError, NoDatabaseError, NotOurDatabaseError
from league.files import is_database, journals_of, scratch_file
from league.notices import Notice, notice
from league.store import competitions, heads, log
from league.store.backups.replacing import replace
from league.store.database import Database
from league.store.friends import invites, offers
from league.store.heads import ListedCompetition
from league.store.log import Action
from league.text import count_of, printable


class Replacement(NamedTuple):
    kept: Path | None  # the file that holds the old database
    notices: tuple[Notice, ...]


class Preview(NamedTuple):
    """Describes a backup, so that the user can confirm before it is used."""

    competitions: list[ListedCompetition]  # those without damage
    links: LinkChanges
    damage: str | None  # why the whole backup cannot be used


class _OldDatabase(NamedTuple):
    """Holds the revision and the links of a database that is about to be replaced."""

    revision: int | None  # None if it cannot be read
    links: Links


def preview(access: Access, path: Path, label: str = "") -> Preview:
    """Describe a backup without using it. Messages name it by `label`, or by its path if there is no label."""
    label = label or str(path)
    with open_backup(access.database, path, label) as backup:
        listed, links = listing(Access(database=backup, actor=access.actor)).competitions, []
        with backup.reading() as connection:
            damage = check_all(connection, replay=False).damage
            if damage:
                listed = [one for one in listed if not check_one(connection, one, replay=False).damage]
            else:
                links = invites.load_all(connection)
    if damage and not listed:
        raise damaged_backup_error(label, damage)
    changes = links_in_backups.changes(_read_old(access.database, access.database).links, links)
    return Preview(listed, changes, summarize_damage(damage) if damage else None)


def recover(access: Access, path: Path, log_name: str = "", seen: int | None = None) -> Replacement:
    """Replace the database with a backup, which is checked first and never changed.

    The log names the backup by `log_name`, or by its file name if that is empty.
    """
    with open_backup(access.database, path, str(path)) as backup:
        with backup.reading() as connection:
            checked = check_all(connection)
            in_backup = [] if checked.damage else invites.load_all(connection)
        if checked.damage:
            raise damaged_backup_error(str(path), checked.damage)
        link_notices: list[Notice] = []

        def update_links(connection: Connection, now: Links) -> None:
            links_in_backups.update_links(connection, now, in_backup)
            offers.remove_waiting(connection)
            link_notices[:] = links_in_backups.change_notices(links_in_backups.changes(now, in_backup))

        action = Action("recover", f"going back to the backup {log_name or printable(path.name)}")
        kept = swap_in(access, backup, action, path.parent, seen, update_links)
    done = notice("done", f"Went back to {path}, with {count_of(checked.competitions, 'league')}.")
    return Replacement(kept, (done, *old_file_notices(kept), *link_notices))


def swap_in(
    access: Access,
    new: Database,
    action: Action,
    folder: Path,
    seen: int | None,
    update_links: Callable[[Connection, Links], None] | None = None,
) -> Path | None:
    """Replace the database with a scratch database, and return the file that holds the old one.

    Everything is written to the scratch database first, so nothing can fail after the swap.
    """

    def prepare(old_file: Path | None) -> None:
        with _scratch_copy(access.database, old_file) as copy:
            old = _read_old(access.database, copy)
        if seen is not None and old.revision not in (None, seen):
            raise ChangedMeanwhileError("Someone changed the league meanwhile, so nothing was replaced; try again.")
        with new.writing() as connection:
            heads.next_revision(connection, after=old.revision or 0)
            if update_links:
                update_links(connection, old.links)
            for listed in heads.summaries(connection):
                stored = competitions.read(connection, listed.key)
                unchanged, summary = stored.competition, listed.summary
                log.append(connection, stored, unchanged, "recovery", action, actor=access.actor, summary=summary)

    assert new.location.path
    return replace(access.database, new.location.path, prepare, folder)


def old_file_notices(kept: Path | None) -> list[Notice]:
    return [notice("kept", f"What the database held before is kept as {kept}.")] if kept else []


@contextmanager
def scratch_beside(database: Database) -> Iterator[Path]:
    """Yield an empty temporary file in which to prepare this database's replacement."""
    path = database.location.path
    folder = path.resolve().parent if path else Path(tempfile.gettempdir())
    with scratch_file(folder, database.location.copy_mode) as scratch:
        yield scratch


@contextmanager
def open_backup(database: Database, path: Path, label: str) -> Iterator[Database]:
    """Open a scratch copy of a backup, upgraded to this version, so that the backup itself never changes."""
    try:
        if not path.is_file():
            raise FileError(f"There is no file {label}; check its name and folder.")
        refuse_own_file(database, path, "give a backup of it")
        if not is_database(path):
            way_out = ("give a backup, or if it is an export, ", WayOut("restore", "restore it"), ".")
            raise FileError(f"{label} is not a backup, or its start is damaged; ", *way_out)
    except OSError as error:
        raise FileError(f"{label} cannot be read ({error.strerror}); check its permissions.") from None
    with _scratch_copy(database, path, label) as backup:
        try:
            with backup.reading():
                pass
        except (NoDatabaseError, NotOurDatabaseError):
            raise FileError(
                f"{label} is damaged, or was made by another program or a newer hmb; choose another backup."
            ) from None
        except DamageError as error:
            raise damaged_backup_error(label, [error.damage]) from None
        yield backup


def damaged_backup_error(label: str, damage: list[Damage]) -> FileError:
    return FileError(f"{label} is damaged ({summarize_damage(damage)}), so nothing changed; choose another backup.")


@contextmanager
def _scratch_copy(database: Database, path: Path | None, label: str | None = None) -> Iterator[Database]:
    """Copy a file with its journals to a scratch database, which is empty if there is no file."""
    with scratch_beside(database) as copy:
        if path:
            for file in (path, *journals_of(path)):
                shutil.copyfile(file, copy.with_name(copy.name + file.name.removeprefix(path.name)))
        yield Database(copy.absolute(), label=label, is_scratch=True)


def _read_old(database: Database, source: Database) -> _OldDatabase:
    """Read the revision and links from `source`, which is the database or a copy of it.

    If it is corrupt, read the links from the list that is saved beside the backups.
    """
    with suppress(DamageError, NoDatabaseError, NotOurDatabaseError), source.reading() as connection:
        return _OldDatabase(heads.last_revision(connection), links_in_backups.read(connection))
    return _OldDatabase(None, links_in_backups.read_list(database))
