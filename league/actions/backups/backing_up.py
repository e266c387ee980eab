"""Write a backup of the database to a file."""

from pathlib import Path

from engine.errors import WayOut
from league.actions.backups.checking import check_all, summarize_damage
from league.actions.support.access import Access
from league.errors import DamageError, FileError
from league.files import atomic_file
from league.store.backups.copying import copy_to_file
from league.store.database import Database


def backup(access: Access, path: Path, force: bool = False) -> int:
    """Copy the database to a file, and return the number of competitions in it.

    The copy shows a single moment, and it is checked for damage before it gets its final name.
    """
    database = access.database
    with atomic_file(path, may_replace_database=True, mode=database.location.copy_mode) as scratch:
        with database.reading() as source:
            refuse_own_file(database, path, "give the backup another name")
            if path.exists() and not force:
                way_out = ("give the backup another name, or ", WayOut("force", "confirm"), " to replace it.")
                raise FileError(f"{path} already exists; ", *way_out, field="file")
            copy_to_file(source, scratch, str(path))
        with Database(scratch.absolute(), label=database.location.label).reading() as copy:
            checked = check_all(copy, replay=path.exists())
        if checked.damage:
            refusal = (
                f"No backup was written, as {database.location.label} is damaged ({summarize_damage(checked.damage)}); "
            )
            raise DamageError(refusal, *DamageError.WAYS_OUT, damage=checked.damage[0])
    return checked.competitions


def refuse_own_file(database: Database, path: Path, advice: str) -> None:
    """Refuse a path that is the database's own file."""
    own = database.location.path
    if own and own.exists() and path.exists() and path.samefile(own):
        raise FileError(f"{path} is the database itself; {advice}.")
