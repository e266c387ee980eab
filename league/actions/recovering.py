"""Going back to a backup."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from engine.errors import HmbError, Way
from league.actions import outliving_links
from league.actions.backing_up import refuse_itself
from league.actions.checking import check_all, in_brief
from league.actions.frame import Access
from league.actions.summaries import listing
from league.errors import ChangedMeanwhileError, DamageError, FileError, NoDatabaseError, NotOurDatabaseError
from league.files import is_database, journals_of, scratch_file
from league.notices import Notice, notice
from league.store import competitions, heads, invites, log
from league.store.database import Database
from league.store.invites import Invite
from league.store.replacing import replace
from league.text import counted, printable

# Where the replaced database's last revision cannot be read, one that is surely beyond it.
_LEAP = 1_000_000_000


class Replaced(NamedTuple):
    kept: Path | None  # the file that holds what the database held before
    notices: tuple[Notice, ...]


def competitions_in(access: Access, path: Path) -> list[heads.Listed]:
    """What going back to this backup would bring, for asking first."""
    with _checked_copy(access.database, path, replay=False) as copy:
        return listing(Access(database=_opened(copy), actor=access.actor)).competitions


def recover(access: Access, path: Path, called: str = "") -> Replaced:
    """Go back to a backup, which is checked first and never changed. The log has it by its file's name, or `called`."""
    with _checked_copy(access.database, path, replay=True) as copy:
        with _opened(copy).writing() as connection:
            count = counted(len(competitions.names(connection)), "competition")
            links_then = outliving_links.take_out(connection)
        name = called or printable(path.name)
        kept = take_the_place(access, copy, f"going back to the backup {name}", path.parent)
    notices = [notice("done", f"Went back to {path}, with {count}."), *kept_aside(kept)]
    # Afterwards, so that neither a link revoked meanwhile nor a crash here lets anybody back in.
    if (links_now := _links_in(access.database, kept)) or links_then:
        with access.database.writing() as connection:
            notices += outliving_links.put_back(connection, links_then, links_now)
    return Replaced(kept, tuple(notices))


@contextmanager
def scratch_beside(database: Database) -> Iterator[Path]:
    """Where a database is made ready to take this one's place."""
    path = database.location.path
    with scratch_file(path.resolve().parent if path else Path(tempfile.gettempdir())) as scratch:
        yield scratch


def take_the_place(
    access: Access, newcomer: Path, description: str, folder: Path, seen: int | None = None
) -> Path | None:
    """Each of the newcomer's competitions gets a revision beyond any given out. Gives the file that was kept aside."""

    def log_it(last_revision: int | None) -> None:
        if seen is not None and last_revision not in (None, seen):
            raise ChangedMeanwhileError("Someone changed the league meanwhile, so nothing was replaced; try again.")
        with _opened(newcomer).writing() as connection:
            own = heads.last_revision(connection)
            heads.next_revision(connection, after=own + _LEAP if last_revision is None else last_revision)
            for listed in heads.summaries(connection):
                stored = competitions.read(connection, listed.key)
                same, summary = stored.competition, listed.summary
                log.append(connection, stored, same, "recovery", description, actor=access.actor, summary=summary)

    return replace(access.database, newcomer, log_it, folder)


def kept_aside(kept: Path | None) -> list[Notice]:
    return [notice("kept", f"What the database held before is kept as {kept}.")] if kept else []


@contextmanager
def _checked_copy(database: Database, path: Path, replay: bool) -> Iterator[Path]:
    """A copy of a backup, brought up to date."""
    try:
        if not path.is_file():
            raise FileError(f"There is no file {path}; check its name and folder.")
        refuse_itself(database, path, "give a backup of it")
        if not is_database(path):
            way_out = ("give a backup, or if it is an export, ", Way("restore", "restore it"), ".")
            raise FileError(f"{path} is not a backup, or its start is damaged; ", *way_out)
    except OSError as error:
        raise FileError(f"{path} cannot be read ({error.strerror}); check its permissions.") from None
    with scratch_beside(database) as copy:
        for file in (path, *journals_of(path)):
            shutil.copyfile(file, copy.with_name(copy.name + file.name.removeprefix(path.name)))
        try:
            with _opened(copy, label=str(path)).reading() as connection:
                damage = check_all(connection, replay=replay).damage
        except DamageError as error:
            damage = [error.what]
        except (NoDatabaseError, NotOurDatabaseError):
            raise FileError(
                f"{path} is damaged, or is another program's or a newer hmb's; choose another backup."
            ) from None
        if damage:
            cause = in_brief(damage, str(path))
            raise FileError(f"{path} is damaged ({cause}), so nothing was replaced; choose another backup.")
        yield copy


def _links_in(database: Database, kept: Path | None) -> list[Invite]:
    """From a copy, since a file that is kept aside must stay as it is. None, if they cannot be read."""
    if kept:
        with suppress(HmbError, OSError), scratch_beside(database) as copy:
            shutil.copyfile(kept, copy)
            with _opened(copy).reading() as connection:
                return invites.everyone(connection)
    return []


def _opened(scratch: Path, label: str | None = None) -> Database:
    return Database(scratch.absolute(), label=label, is_scratch=True)
